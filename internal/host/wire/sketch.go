package wire

import (
	"cmp"
	"strconv"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/sys/paths"
)

// Dir is the directory in which a sketched event happens.
func Dir(s *event.Sketch, root string) string {
	if paths.IsAbs(s.Cwd) {
		return s.Cwd
	}
	return paths.Join(root, s.Cwd)
}

// Envelope starts the payload of a sketch with the members that all hosts have.
func (t *Table) Envelope(s *event.Sketch, root string) (o event.Object) {
	kind, _ := event.Lookup(s.Event)
	row, _ := t.Row(kind)
	o.Text("session_id", s.Session)
	o.Text("transcript_path", s.Transcript)
	o.Text("cwd", Dir(s, root))
	o.Text("permission_mode", s.PermissionMode)
	o.Text("agent_id", s.Agent)
	o.Text("agent_type", s.AgentType)
	o.Text("hook_event_name", row.HostName())
	if kind.Is(event.HasPrompt) {
		o.JSON("prompt", event.Quote(s.Prompt))
	}
	if kind.Is(event.EndsTurn) {
		o.JSON("stop_hook_active", strconv.FormatBool(s.Continued))
	}
	return o
}

// Seal ends the payload of a sketch.
func (t *Table) Seal(o event.Object, s *event.Sketch) string {
	kind, _ := event.Lookup(s.Event)
	payload := o.String()
	if row, _ := t.Row(kind); row.Subject != "" && s.Topic != "" {
		payload = event.SetField(payload, row.Subject, event.Quote(s.Topic))
	}
	for _, m := range s.More {
		payload = event.SetField(payload, m.Name, m.Value)
	}
	return payload + "\n"
}

// Own returns the host's tool for a name that may be only an alias of it.
func (t *Table) Own(name string) Tool {
	if tool, known := t.Tool(name); known {
		return tool
	}
	for _, tool := range t.Tools {
		if len(tool.Aliases) > 0 && tool.Aliases[0] == name {
			return tool
		}
	}
	return Tool{Name: name}
}

// Input returns the input of a sketched call of the tool, made in cwd.
func (t *Tool) Input(s *event.Sketch, cwd string) string {
	input := cmp.Or(s.Input, "{}")
	set := func(name, value string, given bool) {
		if given {
			input = event.SetField(input, name, event.Quote(value))
		}
	}
	// A sketch with no input of its own gets all that the tool requires.
	edits := s.Old != "" || s.New != "" || (t.New != "" && s.Input == "")
	set("command", s.Command, s.Command != "")
	set(cmp.Or(t.Content, "content"), s.Content, s.Content != "" || (t.Content != "" && s.Input == ""))
	set(cmp.Or(t.Old, "old_string"), s.Old, s.Old != "" || (edits && t.Old != ""))
	set(cmp.Or(t.New, "new_string"), s.New, edits)
	path := s.Path
	if !paths.IsAbs(path) && !strings.HasPrefix(path, "~/") {
		path = paths.Join(cwd, path)
	}
	set(cmp.Or(t.Path, "file_path"), paths.Clean(path), s.Path != "")
	return input
}
