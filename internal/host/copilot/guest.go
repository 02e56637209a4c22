package copilot

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

// Sent implements host.Guest. The variable alone is inherited by an agent that this one starts.
func (Host) Sent(e *event.Event) bool {
	return e.ToolUseID == "" && gjson.Get(e.Raw, "timestamp").Exists()
}

// Stamp implements host.Guest.
func (Host) Stamp(e *event.Event) string {
	sent, _ := e.Field("timestamp")
	if sent == "" {
		return ""
	}
	return strings.Join([]string{sent, e.Name, e.Agent, e.Tool}, " ")
}

// Translate implements host.Guest.
func (Host) Translate(e *event.Event) (payloads []string) {
	p, ours := e.Details.(*payload)
	if !ours {
		return nil
	}
	body := p.translateEnvelope()
	if !e.Is(event.HasTool) {
		return []string{body + "\n"}
	}
	if e.Tool != patchTool {
		return []string{withCall(body, p.translateTool(), p.translateInput()) + "\n"}
	}
	for _, change := range p.Patch {
		var input event.Object
		input.Text("file_path", change.Path)
		tool := event.EditTool
		if change.Old == "" && change.New != "" {
			tool = event.WriteTool
			input.Text("content", change.New)
		} else {
			input.AnyText("old_string", change.Old)
			input.AnyText("new_string", change.New)
		}
		payloads = append(payloads, withCall(body, tool, input.String())+"\n")
	}
	return payloads
}

// translateEnvelope returns the payload with all but its call as Claude Code has it.
func (p *payload) translateEnvelope() string {
	e := &p.Event
	body := p.Body
	set := func(name, value string) { body = event.SetField(body, name, event.Quote(value)) }
	set("hook_event_name", e.Name)
	set("session_id", e.Session)
	switch {
	case e.Failed():
		set("error", p.Output())
	case e.Is(event.HasOutput):
		var response event.Object
		if e.Class == event.Shell {
			response.AnyText("stdout", p.Output())
			response.AnyText("stderr", "")
		} else {
			response.Text("filePath", e.Path)
			response.AnyText("content", p.Output())
		}
		body = event.SetField(body, "tool_response", response.String())
	case e.Is(event.HasReply):
		set(replyMember, e.Reply)
	case e.Name == event.SessionStart:
		set("source", e.Topic)
	}
	return event.SetField(body, "tool_result", "")
}

func (p *payload) translateTool() string {
	e := &p.Event
	if e.Class != event.Other || len(e.Aliases) == 0 || e.Tool == "Agent" {
		return e.Tool
	}
	return e.Aliases[len(e.Aliases)-1] // a server's name has hyphens more often than a tool's
}

func (p *payload) translateInput() string {
	e := &p.Event
	switch {
	case p.OnFile():
		return event.SetField(e.Input, "file_path", event.Quote(e.Path))
	case p.Tool.Path != "":
		return event.SetField(e.Input, "path", event.Quote(cmp.Or(e.Path, e.Cwd)))
	case e.Tool == "Agent":
		return event.SetField(e.Input, "subagent_type", p.Arg("agent_type").Raw)
	}
	return e.Input
}
