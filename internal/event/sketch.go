package event

import (
	"cmp"
	"path/filepath"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

// Sketch describes an event that the host did not send: an example, a probe, or
// a moment in a transcript. Empty fields are left out of the payload.
type Sketch struct {
	Event          string
	Session        string
	PromptID       string
	Agent          string
	AgentType      string
	Transcript     string
	PermissionMode string
	Cwd            string // may be relative to the root given to Payload

	Tool      string
	ToolUseID string
	Input     string // tool_input, as a JSON object
	Path      string // the tool's path; may be relative to Cwd
	Response  string // tool_response, as JSON
	Error     string
	Duration  time.Duration

	Prompt    string
	Reply     string
	Continued bool // stop_hook_active

	More []Member // other top-level fields; they win over the above
}

// Payload returns the line that the host would send in the project at root.
func (s *Sketch) Payload(root string) string {
	kind, _ := Lookup(s.Event)
	cwd := s.Cwd
	if !filepath.IsAbs(cwd) {
		cwd = filepath.Join(root, cwd)
	}
	var o object
	o.text("session_id", s.Session)
	o.text("transcript_path", s.Transcript)
	o.text("cwd", cwd)
	o.text("prompt_id", s.PromptID)
	o.text("permission_mode", s.PermissionMode)
	o.text("agent_id", s.Agent)
	o.text("agent_type", s.AgentType)
	o.text("hook_event_name", s.Event)
	if kind.Is(HasTool) {
		input := cmp.Or(s.Input, "{}")
		if s.Path != "" {
			path := (&Event{Cwd: cwd}).absolute(s.Path)
			input = SetField(input, PathField(s.Tool), Quote(path))
		}
		o.text("tool_name", s.Tool)
		o.json("tool_input", input)
		o.text("tool_use_id", s.ToolUseID)
	}
	if kind.Is(HasOutput) {
		o.json("tool_response", s.Response)
		o.text("error", s.Error)
		o.json("duration_ms", strconv.FormatInt(s.Duration.Milliseconds(), 10))
	}
	if kind.Is(HasPrompt) {
		o.json("prompt", Quote(s.Prompt))
	}
	if kind.Is(EndsTurn) {
		o.json("stop_hook_active", strconv.FormatBool(s.Continued))
	}
	o.text("last_assistant_message", s.Reply)

	payload := o.String()
	for _, m := range s.More {
		payload = SetField(payload, m.Name, m.Value)
	}
	return payload + "\n"
}

// BashInput returns the tool_input of a Bash call.
func BashInput(command string) string {
	return `{"command":` + Quote(command) + "}"
}

// InputField returns a member of a tool's input, as text.
func InputField(input, name string) string { return gjson.Get(input, gjson.Escape(name)).String() }
