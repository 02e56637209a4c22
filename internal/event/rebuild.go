package event

import (
	"path/filepath"

	"github.com/tidwall/gjson"
)

// Rebuild returns the event of a past session, in the project at root. The
// sketch's JSON must be valid: unlike Parse, it does not check.
//
// A Response on PreToolUse stays out of the payload. It tells Changes what a
// file held before a Write, which a live hook reads from the disk.
func (s *Sketch) Rebuild(root string) *Event {
	e := &Event{Kind: &Kind{}, Raw: s.Payload(root)}
	e.decode(e.Raw)
	if e.Name == PreToolUse {
		e.response = gjson.Parse(s.Response)
	}
	return e
}

// Outline is Rebuild for a caller that will use neither Raw, Field, Duration
// nor WithInput. For most tool calls it writes no payload, which is most of the work.
func (s *Sketch) Outline(root string) *Event {
	if s.Event != PreToolUse && s.Event != PostToolUse || s.Input == "" || s.Path != "" || len(s.More) > 0 || !filepath.IsAbs(s.Cwd) {
		return s.Rebuild(root)
	}
	e := &Event{
		Session: s.Session, PromptID: s.PromptID, Agent: s.Agent, AgentType: s.AgentType, Cwd: s.Cwd, PermissionMode: s.PermissionMode,
		Tool: s.Tool, ToolUseID: s.ToolUseID, Input: s.Input, subject: s.Tool, response: gjson.Parse(s.Response),
	}
	e.Kind, _ = Lookup(s.Event)
	e.readInput()
	return e
}
