package wire

import (
	"cmp"
	"path/filepath"
	"strings"

	"hookmux/internal/event"
)

// Tool is one row of a host's table of tools. The columns after its type name
// members of its input.
type Tool struct {
	Name string
	event.ToolType
	Path     string
	Content  string // a whole file's new text
	Old, New string // an edit's
	Label    string // what a call is about, if not its command or path
}

// Find returns the row for a tool.
func Find(tools []Tool, name string) (tool Tool, known bool) {
	for i := range tools {
		if tools[i].Name == name {
			return tools[i], true
		}
	}
	return Tool{Name: name}, false
}

// Narrow adds to a search the globs that choose its files.
func (p *Payload) Narrow(globs ...string) {
	e := &p.Event
	for _, glob := range globs {
		if glob == "" || glob[0] == '!' {
			continue
		}
		path := filepath.Join(cmp.Or(e.Path, e.Cwd), glob)
		e.Files = append(e.Files, event.File{Path: path, Access: event.Reads, Glob: true})
	}
}

// Input returns the input of a sketched call of the tool, made in cwd.
func (t *Tool) Input(s *event.Sketch, cwd string) string {
	input := cmp.Or(s.Input, "{}")
	set := func(name, value string, given bool) {
		if given {
			input = event.SetField(input, name, event.Quote(value))
		}
	}
	edits := s.Old != "" || s.New != ""
	set("command", s.Command, s.Command != "")
	set(cmp.Or(t.Content, "content"), s.Content, s.Content != "" || t.Content != "" && s.Input == "")
	set(cmp.Or(t.Old, "old_string"), s.Old, s.Old != "" || edits && t.Old != "")
	set(cmp.Or(t.New, "new_string"), s.New, edits)
	path := s.Path
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, "~/") {
		path = filepath.Join(cwd, path)
	}
	set(t.Path, filepath.Clean(path), s.Path != "")
	return input
}
