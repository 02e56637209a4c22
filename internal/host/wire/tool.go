package wire

import (
	"cmp"

	"hookmux/internal/event"
	"hookmux/internal/sys/paths"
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

// Label implements event.Details.
func (p *Payload) Label() string {
	e := &p.Event
	if e.Command != "" {
		return e.Command
	}
	if p.Patch != nil {
		return p.patchLabel()
	}
	return cmp.Or(p.Arg(cmp.Or(p.Tool.Label, "url")).Str, e.Path)
}

// Succeeded implements event.Details.
func (p *Payload) Succeeded() bool {
	success := p.Response.Get("success")
	return !p.Event.Failed() && (!success.Exists() || success.Bool())
}

// Narrow adds to a search the globs that choose its files.
func (p *Payload) Narrow(globs ...string) {
	e := &p.Event
	for _, glob := range globs {
		if glob == "" || glob[0] == '!' {
			continue
		}
		path := paths.Form(glob)
		if !paths.IsAbs(path) {
			path = paths.Join(cmp.Or(e.Path, e.Cwd), path)
		}
		e.Files = append(e.Files, event.File{Path: path, Access: event.Reads, Glob: true})
	}
}
