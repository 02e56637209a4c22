// Package wire owns the part of the hook protocol that the hosts share: the
// members that all their payloads have, and how a table describes a tool.
//
// Start at Table, in which a host lists its events and tools. Payload turns the host's JSON
// into an event by that table, and sketch.go goes the other way. The pieces from which a
// host reads a script's answer are in ending.go.
package wire

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/sys/paths"
)

// Payload is an event that is being described. A host embeds it, and adds what
// is its own to make an event.Details.
type Payload struct {
	Took  time.Duration // of a call that was rebuilt with no Raw
	Event event.Event
	Home  string // what ~ stands for
	Body  string // the JSON, without a byte-order mark
	Name  string // the host's name for the event

	Tool     Tool
	Response gjson.Result
	Patch    []event.Change // nil unless the call is a patch
	synonyms []Synonym
	inputAt  int // where the tool's input starts in Body
}

// Decode reads the shared members of a payload. Describe comes next.
func (p *Payload) Decode(raw string) {
	e := &p.Event
	e.Raw = raw
	p.Body = strings.TrimSpace(strings.TrimPrefix(raw, "\uFEFF"))
	if !strings.HasPrefix(p.Body, "{") {
		return
	}
	gjson.Parse(p.Body).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "hook_event_name":
			p.Name = value.Str
		case "session_id":
			e.Session = value.Str
		case "prompt_id", "turn_id":
			e.PromptID = cmp.Or(e.PromptID, value.Str)
		case "agent_id":
			e.Agent = value.Str
		case "agent_type":
			e.AgentType = value.Str
		case "cwd":
			e.Cwd = value.Str
		case "permission_mode":
			e.PermissionMode = value.Str
		case "tool_name":
			e.Tool = value.Str
		case "tool_use_id":
			e.ToolUseID = value.Str
		case "tool_input":
			e.Input, p.inputAt = value.Raw, value.Index
		case "tool_response":
			p.Response = value
		case "prompt":
			e.Prompt = value.Str
		case "last_assistant_message":
			e.Reply = value.Str
		case "stop_hook_active":
			e.Continued = value.Bool()
		}
		return true
	})
}

// Check says why a described payload cannot be judged, if it cannot.
func (p *Payload) Check() error {
	e := &p.Event
	switch {
	case p.Body == "":
		return errors.New("the payload is empty")
	case p.Body[0] != '{':
		return errors.New("the payload is not a JSON object")
	case len(e.Raw) > event.MaxPayload:
		return fmt.Errorf("%w: the payload is over %d MB", event.ErrLimit, event.MaxPayload>>20)
	case event.TooDeep(p.Body):
		return fmt.Errorf("%w: the payload nests deeper than %d levels", event.ErrLimit, event.MaxNesting)
	case !gjson.Valid(p.Body):
		return errors.New("the payload is not valid JSON, or is cut short")
	case e.Name == "":
		return errors.New("the payload names no event")
	case !e.Is(event.HasTool):
		return nil
	case e.Tool == "" || !strings.HasPrefix(e.Input, "{"):
		return errors.New("the payload lacks the tool's name or input")
	case e.Class == event.Shell && p.Arg("command").Type != gjson.String:
		return errors.New("the payload lacks the command")
	case p.OnFile() && e.Path == "":
		return errors.New("the payload names no file")
	}
	return nil
}

// Get returns a top-level member of the payload.
func (p *Payload) Get(name string) gjson.Result { return gjson.Get(p.Body, name) }

// Arg returns a member of the tool's input.
func (p *Payload) Arg(name string) gjson.Result { return gjson.Get(p.Event.Input, name) }

// Replaced returns the payload with another input for its tool.
func (p *Payload) Replaced(input string) string {
	return p.Body[:p.inputAt] + input + p.Body[p.inputAt+len(p.Event.Input):] + "\n"
}

// Absolute returns the file that a path names in the event's directory, or "" for "".
func (p *Payload) Absolute(path string) string {
	if path == "" {
		return ""
	}
	return paths.From(p.Event.Cwd, path)
}

// Expanded is Absolute for a tool that trims its path and expands ~.
func (p *Payload) Expanded(path string) string {
	path = paths.Form(Trim(path))
	if p.Home != "" && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = p.Home + path[1:]
	}
	return p.Absolute(path)
}

// Trim removes what JavaScript takes for white space.
func Trim(s string) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(s), "\uFEFF"))
}

// Duration implements event.Details.
func (p *Payload) Duration() time.Duration {
	return p.Took + time.Duration(p.Get("duration_ms").Int())*time.Millisecond
}

// Strings returns every string in a JSON value, one a line, but those below the named members.
func Strings(value gjson.Result, except ...string) string {
	var out strings.Builder
	var collect func(key, value gjson.Result) bool
	collect = func(key, value gjson.Result) bool {
		switch {
		case slices.Contains(except, key.Str):
		case value.Type == gjson.JSON:
			value.ForEach(collect)
		case value.Str != "":
			if out.Len() > 0 {
				out.WriteByte('\n')
			}
			out.WriteString(value.Str)
		}
		return true
	}
	collect(gjson.Result{}, value)
	return out.String()
}
