package claude

import (
	"cmp"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

// Copilot CLI and Cursor load Claude Code's settings on their own, and send
// payloads with other names. This file reads those that they document.

// otherNames holds Copilot's names for the members of a tool's input.
var otherNames = [...][2]string{
	{"file_path", "path"}, {"content", "file_text"}, {"old_string", "old_str"}, {"new_string", "new_str"},
}

// cursorEvents holds Cursor's names that are not merely spelt with a small letter.
var cursorEvents = [...][2]string{{"beforeSubmitPrompt", event.UserPromptSubmit}}

func otherName(pairs [][2]string, name string) string {
	for _, pair := range pairs {
		if pair[0] == name {
			return pair[1]
		}
	}
	return ""
}

// translate puts a decoded payload of a guest into Claude Code's terms, and
// reports whether it is one.
func (p *payload) translate() (guest bool) {
	e := &p.Event
	if !p.Response.Exists() && strings.HasPrefix(p.Name, event.PostToolUse) {
		p.Response = p.Get("tool_result")
	}
	if p.Name == "" || p.Name[0] < 'a' || p.Name[0] > 'z' {
		return os.Getenv("COPILOT_CLI") != "" && e.ToolUseID == "" && p.Get("timestamp").Exists()
	}
	p.Name = cmp.Or(otherName(cursorEvents[:], p.Name), strings.ToUpper(p.Name[:1])+p.Name[1:])
	e.Session = cmp.Or(e.Session, p.Get("conversation_id").Str)
	e.Cwd = cmp.Or(e.Cwd, p.Get("workspace_roots.0").Str)
	e.Cwd = cmp.Or(p.Absolute(cmp.Or(p.Arg("cwd").Str, p.Arg("working_directory").Str)), e.Cwd)
	return true
}

// arg returns a member of a file tool's input under either name.
func (p *payload) arg(name string) gjson.Result {
	value := p.Arg(name)
	if other := otherName(otherNames[:], name); other != "" && !value.Exists() && p.Event.Class != event.Other {
		return p.Arg(other)
	}
	return value
}

// guestAliases lets a rule for Edit take Cursor's Write, which stands for both.
func guestAliases(e *event.Event) []string {
	if e.Tool == event.WriteTool {
		return []string{event.EditTool}
	}
	return e.Aliases
}
