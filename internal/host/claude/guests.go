package claude

import (
	"cmp"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Cursor loads Claude Code's settings on its own, and sends payloads with other names.
// This file reads those that it documents.

// synonyms holds its names for the members of a tool's input.
var synonyms = [...]wire.Synonym{{Usual: "file_path", Own: "path"}}

// cursorPrompt is Cursor's one event whose name is not merely spelt with a small letter.
const cursorPrompt = "beforeSubmitPrompt"

// translate puts a decoded payload of a guest into Claude Code's terms, and
// reports whether it is one.
func (p *payload) translate() (guest bool) {
	e := &p.Event
	if p.Name == "" || p.Name[0] < 'a' || p.Name[0] > 'z' {
		return false
	}
	if p.Name == cursorPrompt {
		p.Name = event.UserPromptSubmit
	}
	p.Name = strings.ToUpper(p.Name[:1]) + p.Name[1:]
	e.Session = cmp.Or(e.Session, p.Get("conversation_id").Str)
	e.Cwd = cmp.Or(e.Cwd, p.Get("workspace_roots.0").Str)
	e.Cwd = cmp.Or(p.Absolute(cmp.Or(p.Arg("cwd").Str, p.Arg("working_directory").Str)), e.Cwd)
	return true
}

// describeGuest fills in what Claude Code's table gets wrong for a guest.
func (p *payload) describeGuest() {
	e := &p.Event
	e.Lacks = event.CanAsk // it is not known to put an ask to the user
	switch e.Tool {
	case event.WriteTool: // Cursor's stands for Edit too
		e.Aliases = []string{event.EditTool}
	case "Delete":
		e.ToolType = event.ToolType{
			Class: event.Write, Aliases: []string{event.EditTool, event.WriteTool},
		}
		e.Path = ""
		e.Files = nil
		e.Touch(p.Expanded(cmp.Or(p.Arg("file_path").Str, p.Arg("path").Str)), event.Deletes)
	}
}

// describeGuestSearch adds the places that a search names in other ways. It need
// name none, so one that is overlooked would not show as a missing field.
func (p *payload) describeGuestSearch() {
	for _, path := range append(p.Arg("paths").Array(), p.Arg("file_path")) {
		p.Event.Touch(p.Expanded(path.Str), event.Reads)
	}
}
