package engine

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/rules/template"
	"hookmux/internal/sys/paths"
)

// Placeholders lists the names that a rule's text and commands can hold in
// braces, beside the fields of the payload.
func Placeholders() []string {
	return strings.Fields(`file path name dir command program tool event branch root cwd session
		match count prompt reply rule now today`)
}

// Situation returns the one in which the rule's conditions held. After a rewrite,
// its event can be the rewritten one.
func (m *Match) Situation() *Situation { return m.hit.Situation }

// Lookup returns the placeholders of a rule whose conditions held. {file} and
// {dir} are relative to from, or to the worktree's root if that is "".
func (r *Result) Lookup(from string) template.Lookup {
	ev := r.hit
	id := r.Rule.ID
	return func(name string) (template.Value, bool) {
		if name == "rule" {
			return template.Value{Words: []string{id}}, true
		}
		if path, ok := ev.pathValue(name, from); ok {
			if path == "" {
				return template.Value{}, true
			}
			return template.Value{Words: []string{path}, Paths: true}, true
		}
		text, ok := ev.textValue(name)
		isCode := name == "command" || name == "tool_input.command"
		return template.Value{Words: []string{text}, Code: isCode}, ok
	}
}

// path is the file that the rule is about.
func (ev *evaluation) path() string {
	if path := cmp.Or(ev.file, ev.Event.Path); path != "" {
		return path
	}
	if written := ev.Written(); len(written) > 0 {
		return written[0]
	}
	return ""
}

func (ev *evaluation) pathValue(name, from string) (string, bool) {
	switch name {
	case "root":
		return ev.Root(), true
	case "cwd":
		return ev.Cwd(), true
	case "path", "file", "dir", "name":
	default:
		return "", false
	}
	path := ev.path()
	if path == "" || name == "path" {
		return path, true
	}
	if rel, ok := paths.Below(cmp.Or(from, ev.rootOf(path)), path); ok {
		path = rel
	}
	switch name {
	case "dir":
		return paths.Dir(path), true
	case "name":
		return paths.Base(path), true
	}
	return path, true
}

func (ev *evaluation) textValue(name string) (string, bool) {
	e := ev.Event
	switch name {
	case "command":
		return e.Command, true
	case "program":
		if ev.program == nil {
			return "", true
		}
		if ev.query {
			return e.Tool, true
		}
		return ev.program.Program, true
	case "tool":
		return e.Tool, true
	case "event":
		return e.Name, true
	case "branch":
		if ev.branch == "" && ev.world.Machine != nil {
			ev.branch, _ = ev.branchFor(ev.Cwd(), nil, nil)
		}
		return ev.branch, true
	case "session":
		return e.Session, true
	case "now":
		return ev.world.Now.Format(time.RFC3339), true
	case "today":
		return ev.world.Now.Format(time.DateOnly), true
	case "match":
		return ev.match, true
	case "count":
		return strconv.Itoa(ev.count), true
	case "prompt":
		return e.Prompt, true
	case "reply":
		return e.Reply, true
	}
	if !HasField(ev.world.Hosts, e.Kind, name) {
		return "", false
	}
	value, _ := e.Field(name)
	return value, true
}
