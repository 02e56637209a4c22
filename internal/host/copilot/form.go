package copilot

import (
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// The host spells its payloads in several ways. This file brings them into the usual form,
// which the other hosts send, and a tool's input back into the host's.

// fileMembers are those of a file tool's input.
var fileMembers = [...]wire.Synonym{
	{Usual: "file_path", Own: "path"}, {Usual: "content", Own: "file_text"},
	{Usual: "old_string", Own: "old_str"}, {Usual: "new_string", Own: "new_str"},
}

// usualForm returns a decoded payload in the usual form, or "" if it has that already.
func (p *payload) usualForm() string {
	e := &p.Event
	onFile := e.Tool == event.ReadTool || e.Tool == event.WriteTool || e.Tool == event.EditTool
	camelCase := p.Name == "" || p.Name == notification
	switch {
	case !camelCase && !onFile, event.TooDeep(p.Body), !gjson.Valid(p.Body):
		return "" // and no edit may mend one that was cut short
	case camelCase:
		return p.fromCamelCase()
	case e.Tool == event.EditTool && strings.HasPrefix(e.Input, `"`):
		return withCall(p.Body, patchTool, `{"command":`+e.Input+"}")
	}
	return p.Replaced(usualInput(e.Input))
}

// fromCamelCase reads the three events that come in camel case however they were registered.
func (p *payload) fromCamelCase() string {
	name := subagentStart
	body := p.Body
	switch {
	case p.Get("hookName").Str == "permissionRequest":
		name = event.PermissionRequest
		body = withCall(body, p.requestedTool(), p.Get("toolInput").Raw)
	case p.Name == notification:
		name = notification
	case !p.Get("agentName").Exists():
		return ""
	}
	if session := p.Get("sessionId"); session.Exists() {
		body = event.SetField(body, "session_id", session.Raw)
	}
	return event.SetField(body, "hook_event_name", event.Quote(name))
}

// requestedTool names the tool of a request for permission, which says only what kind it is.
func (p *payload) requestedTool() string {
	switch kind := p.Get("toolName").Str; kind {
	case "bash":
		return event.Bash
	case "edit":
		return event.EditTool
	default:
		return kind
	}
}

func withCall(body, tool, input string) string {
	return event.SetField(event.SetField(body, "tool_name", event.Quote(tool)), "tool_input", input)
}

func usualInput(input string) string {
	for _, m := range fileMembers {
		input = renamed(input, m.Own, m.Usual)
	}
	return input
}

func ownInput(input string) string {
	for _, m := range fileMembers {
		input = renamed(input, m.Usual, m.Own)
	}
	return input
}

// renamed gives an object's member another name, in place of any that has it.
func renamed(object, from, to string) string {
	value := wire.Member(gjson.Parse(object), from)
	if !value.Exists() {
		return object
	}
	return event.SetField(event.SetField(object, to, value.Raw), from, "")
}
