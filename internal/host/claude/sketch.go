package claude

import (
	"cmp"
	"strconv"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
)

// Payload implements host.Protocol.
func (Host) Payload(s *event.Sketch, root string) string {
	kind, _ := event.Lookup(s.Event)
	o := table.Envelope(s, root)
	o.Text("prompt_id", s.PromptID)
	if kind.Is(event.HasFile) {
		o.Text("file_path", s.Path)
	}
	if kind.Is(event.HasTool) {
		tool, _ := table.Tool(s.Tool)
		o.Text("tool_name", s.Tool)
		o.JSON("tool_input", tool.Input(s, wire.Dir(s, root)))
		o.Text("tool_use_id", s.ToolUseID)
	}
	if kind.Is(event.HasOutput) {
		addResult(&o, s)
	}
	o.Text("last_assistant_message", s.Reply)
	return table.Seal(o, s)
}

func addResult(o *event.Object, s *event.Sketch) {
	if s.Event == event.PostToolUseFailure {
		o.Text("error", cmp.Or(s.Output, "Exit code 1"))
	} else {
		result := `{"stdout":` + event.Quote(s.Output)
		if s.Tool == event.Bash { // scripts count on these
			result += `,"stderr":"","interrupted":false`
		}
		o.JSON("tool_response", cmp.Or(s.Response, result+"}"))
	}
	o.JSON("duration_ms", strconv.FormatInt(s.Duration.Milliseconds(), 10))
}

// Rebuild returns the event of a past session, in the project at root. The
// sketch's JSON must be valid: unlike Parse, it does not check.
//
// A Response on PreToolUse stays out of the payload. It tells Changes what a
// file held before a Write, which a live hook reads from the disk.
func Rebuild(s *event.Sketch, root, home string) *event.Event {
	p := decode(Host{}.Payload(s, root), home)
	if p.Name == event.PreToolUse {
		p.Response = gjson.Parse(s.Response)
	}
	return &p.Event
}

// Outline is Rebuild for a caller that will use neither Raw nor WithInput, and Field only
// below tool_input. For most tool calls it writes no payload, which is most of the work.
func Outline(s *event.Sketch, root, home string) *event.Event {
	isCall := s.Event == event.PreToolUse || s.Event == event.PostToolUse
	isWhole := s.Input != "" && s.Path == "" && len(s.More) == 0 && paths.IsAbs(s.Cwd)
	if !isCall || !isWhole {
		return Rebuild(s, root, home)
	}
	p := &payload{}
	p.Name = s.Event
	p.Home = home
	p.Body = `{"tool_input":` + s.Input + "}"
	p.Took = s.Duration
	p.Response = gjson.Parse(s.Response)
	p.Event = event.Event{
		Session: s.Session, PromptID: s.PromptID, Agent: s.Agent, AgentType: s.AgentType,
		Cwd: s.Cwd, PermissionMode: s.PermissionMode,
		Call: event.Call{Tool: s.Tool, ToolUseID: s.ToolUseID, Input: s.Input},
	}
	p.describe()
	return &p.Event
}
