//go:build unix

package rig

import (
	"cmp"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/tidwall/gjson"
)

// copilot drives Copilot CLI in its offline mode, in which it speaks the Chat Completions API.
type copilot struct{}

// copilotCalls numbers the calls, whose ids must not repeat in a resumed session.
var copilotCalls atomic.Int64

func (copilot) variable() string { return "HOOKMUX_COPILOT" }

// play takes the client's plain output, since its JSON leaves out what hooks tell the user.
func (copilot) play(l *launcher, scenario Scenario, s *Session) error {
	l.env = []string{
		"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=" + l.url,
		"COPILOT_MODEL=" + cmp.Or(scenario.Model, "claude-sonnet-4.5"),
		"COPILOT_CACHE_HOME=" + filepath.Dir(l.program) + "/unpacked", // or each home gets 235 MB
	}
	for i, prompt := range scenario.Prompts {
		args := []string{"--allow-all-tools", "--prompt=" + prompt}
		if i > 0 {
			args = append(args, "--continue")
		}
		shown, err := l.command(slices.Concat(args, scenario.Args)...).Output()
		s.Shown += string(shown)
		if err != nil {
			return err
		}
	}
	return nil
}

// serve tells the conversation from the client's own errands by its having tools.
func (copilot) serve(w http.ResponseWriter, _ *http.Request, body string, next func() Reply) {
	reply := Say("ok")
	if gjson.Get(body, "tools.0").Exists() {
		reply = next()
	}
	choice := object{"index": 0, "finish_reason": "stop"}
	said := object{"role": "assistant", "content": ""}
	var calls []object
	for _, b := range reply {
		if b.tool == "" {
			said["content"] = b.text
			continue
		}
		calls = append(calls, copilotCall(inCopilot(b), len(calls)))
		said["tool_calls"] = calls
		choice["finish_reason"] = "tool_calls"
	}
	response := object{
		"id": "chat", "model": gjson.Get(body, "model").Str, "choices": []object{choice},
		"usage": object{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
	}
	if !gjson.Get(body, "stream").Bool() {
		choice["message"] = said
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, encode(response))
		return
	}
	choice["delta"] = said
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", encode(response))
}

func copilotCall(b block, index int) object {
	call := object{"index": index, "id": "call_" + strconv.FormatInt(copilotCalls.Add(1), 10)}
	if b.tool == patchTool {
		call["type"] = "custom"
		call["custom"] = object{"name": b.tool, "input": b.text}
		return call
	}
	call["type"] = "function"
	call["function"] = object{"name": b.tool, "arguments": encode(b.input)}
	return call
}

// inCopilot translates a call.
func inCopilot(b block) block {
	path := b.arg("file_path")
	switch b.tool {
	case "Bash":
		return block{tool: "bash", input: Input{"command": b.arg("command"), "description": "Run it"}}
	case "Read":
		return block{tool: "view", input: Input{"path": path}}
	case "Write":
		return block{tool: "create", input: Input{"path": path, "file_text": b.arg("content")}}
	case "Edit":
		input := Input{"path": path, "old_str": b.arg("old_string"), "new_str": b.arg("new_string")}
		return block{tool: "edit", input: input}
	}
	return b
}

func (copilot) conversation(body string) (messages []message) {
	for _, m := range gjson.Get(body, "messages").Array() {
		if role := m.Get("role").Str; role != "system" || messages != nil {
			messages = append(messages, message{byModel: role == "assistant", text: flatten(m.Get("content"))})
		}
	}
	return messages
}
