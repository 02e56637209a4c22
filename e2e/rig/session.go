//go:build unix

package rig

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Session is what one run of the client did.
type Session struct {
	ID       string
	Requests []Request            // of the main thread, in order
	Agents   map[string][]Request // of each subagent in Scenario.Agents
	Output   []gjson.Result       // the client's lines of JSON
	Stderr   string
	Shown    string // what Copilot CLI printed for the user
}

// Answers returns Claude's texts on the main thread, as the user reads them.
func (s *Session) Answers() []string {
	var answers []string
	for _, message := range s.Output {
		if message.Get("type").Str == "assistant" && message.Get("parent_tool_use_id").Str == "" {
			for _, text := range message.Get(`message.content.#(type=="text")#.text`).Array() {
				answers = append(answers, text.Str)
			}
		}
	}
	return answers
}

// Notices returns what Claude Code told the user on its own account, such as a hook's
// systemMessage.
func (s *Session) Notices() string {
	var notices []string
	for _, message := range s.Output {
		if message.Get("type").Str == "system" && message.Get("content").Exists() {
			notices = append(notices, flatten(message))
		}
	}
	return strings.Join(notices, "\n")
}

// Request is one call to the model.
type Request struct {
	Time time.Time
	Body string // JSON

	driver driver
}

// message is one step of a conversation.
type message struct {
	byModel bool
	text    string
}

// Text returns the whole conversation that the model was given, less the system prompt.
func (r Request) Text() string { return join(r.driver.conversation(r.Body)) }

// News returns what was added to the conversation since the model last spoke:
// a prompt, tool results, and what hooks said.
func (r Request) News() string {
	messages := r.driver.conversation(r.Body)
	for i, m := range slices.Backward(messages) {
		if m.byModel {
			return join(messages[i+1:])
		}
	}
	return join(messages)
}

func join(messages []message) string {
	texts := make([]string, len(messages))
	for i, m := range messages {
		texts[i] = m.text
	}
	return strings.Join(texts, "\n")
}

// flatten joins the text of messages and of their content blocks.
func flatten(values ...gjson.Result) string {
	var parts []string
	for _, value := range values {
		switch {
		case value.IsArray():
			parts = append(parts, flatten(value.Array()...))
		case value.Get("content").Exists() && value.IsObject():
			parts = append(parts, flatten(value.Get("content")))
		case value.IsObject():
			parts = append(parts, value.Get("text").Str)
		default:
			parts = append(parts, value.Str)
		}
	}
	return strings.Join(parts, "\n")
}
