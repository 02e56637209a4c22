package wire

import (
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/sys/paths"
)

// Row is what one host does with one of the rules' events.
type Row struct {
	Kind    string      // the rules' name for it
	Name    string      // the host's, if that is another
	Subject string      // the member that a matcher tests
	Fields  string      // its own members, separated by spaces
	Lacks   event.Trait // the answers that the host ignores
}

// Table is a host's events and tools.
type Table struct {
	Events []Row
	Common string // the members of every payload, separated by spaces
	Tools  []Tool
	// Synonyms holds for all of Tools.
	Synonyms []Synonym
	Quirks   event.Quirk
	// NamesParents says that a subagent's event has for its session only the one that started
	// it, which can be another subagent.
	NamesParents bool
	// GuestVariable is set for the hooks of a host.Guest, and Completes marks a host.Completer.
	// They spare the other hosts' calls a type assertion, whose first use costs page faults.
	GuestVariable string
	Completes     bool
}

// Kind returns the event that the host calls name.
func (t *Table) Kind(name string) (kind *event.Kind, known bool) {
	for i := range t.Events {
		if row := &t.Events[i]; row.HostName() == name {
			return event.Lookup(row.Kind)
		}
	}
	return &event.Kind{Name: name}, false
}

// Row returns the row of an event, and whether the host has it.
func (t *Table) Row(kind *event.Kind) (row Row, fires bool) {
	for i := range t.Events {
		if t.Events[i].Kind == kind.Name {
			return t.Events[i], true
		}
	}
	return Row{Kind: kind.Name}, false
}

// HostName is the host's name for the event.
func (r *Row) HostName() string {
	if r.Name != "" {
		return r.Name
	}
	return r.Kind
}

// Fields lists the top-level members that an event's payload can have.
func (t *Table) Fields(kind *event.Kind) []string {
	row, fires := t.Row(kind)
	if !fires {
		return nil
	}
	return strings.Fields(row.Fields + " " + t.Common)
}

// Tool returns the row for a tool. One that has none is of the class Other.
func (t *Table) Tool(name string) (tool Tool, known bool) {
	for i := range t.Tools {
		if t.Tools[i].Name == name {
			return t.Tools[i], true
		}
	}
	return Tool{Name: name}, false
}

// Describe fills in what a host's table says of a decoded payload.
func (p *Payload) Describe(host string, t *Table, details event.Details) {
	e := &p.Event
	e.Host = host
	e.Cwd = paths.Form(e.Cwd)
	e.Quirks = t.Quirks
	e.Details = details
	e.Kind, _ = t.Kind(p.Name)
	row, _ := t.Row(e.Kind)
	e.Lacks = row.Lacks
	if e.Tool != "" {
		tool, known := t.Tool(e.Tool)
		p.Tool = tool
		e.ToolType = tool.ToolType
		if known {
			p.synonyms = t.Synonyms
		}
	}
	if e.Class == event.Shell {
		e.Command = p.Arg("command").Str
	}
	switch {
	case e.Subject == event.ToolName:
		e.Topic = e.Tool
	case row.Subject != "":
		e.Topic = p.Get(row.Subject).Str
	}
	startsOrEnds := e.Name == event.SessionStart || e.Name == event.SessionEnd
	e.Cleared = startsOrEnds && e.Topic == "clear"
}

// Fail makes a finished tool call one that ended in an error, for a host that
// has one event for both.
func (p *Payload) Fail() { p.Event.Kind, _ = event.Lookup(event.PostToolUseFailure) }
