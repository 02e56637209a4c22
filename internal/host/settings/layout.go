// Package settings reads a host's settings files, and edits their hooks by
// splicing bytes, so that everything else in a file survives as it was.
//
// Start at Layout, which each host's package fills in with all that differs between hosts.
// It reads a File, whose hooks are Handlers. line.go writes and recognises the handler that
// starts hookmux, and a Survey collects what a host finds wrong with the files it loads.
package settings

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Layout is where a host keeps its hooks, and how it reads and runs them.
type Layout struct {
	Title   string // the host's name for people
	Program string // its client on PATH
	Flag    string // how hookmux's verbs choose it, with a space before; "" for the default

	Dir    func(scope.Scope) string // holds the scope's files
	Shared string
	Local  string // a project's file that is not for git; "" if it has none
	// Guarded holds globs for the files that decide whether hooks run, as rules spell
	// them. One can start with {$NAME}, the folder that a variable names.
	Guarded []string
	TOML    string // a further file with hooks, which hookmux reads but never writes; "" if there is none
	// Bridge is the program with which Shared starts, if the host loads only plugins.
	Bridge *string

	RootOnly        bool   // a client that is started below the project's root loads none of its files
	Comments        bool   // its JSON may have them
	ByteOrderMark   bool   // and a byte-order mark
	OptionalMembers bool   // a null or absent matcher or list of hooks is none, but an event is never null
	Keys            string // the only top-level keys that it takes, separated by spaces; "" for any
	Options         string // the keys of "hooks" that are no events

	Table  *wire.Table // has its events; nil if they are the rows of event.Kinds
	Events []Event     // those that the table lacks, or of which there is more to say
	Types  []Type
	// Set reads a member of a handler other than its type and command, and reports whether
	// it knows the key.
	Set func(h *Handler, key string, value gjson.Result) (known bool)
	// Members is the reverse of Set.
	Members func(h Handler) []event.Member
	// Fatal reports whether a flaw below an event makes the host ignore the whole file.
	Fatal func(event string) bool

	// Subjects lists what an event's matcher can meet, as far as that is known.
	Subjects func(*event.Kind) []string
	// Variables returns what a file adds to the environment of hooks, as NAME=value.
	Variables func(*File) []string
	// Plugin names the file that enables hookmux's plugin, or returns "". It is nil if the
	// host has no such plugin.
	Plugin func([]*File) string
	// Bundles lists what brings hooks of its own to a scope, given the files that the host
	// loads. It is nil if hookmux knows of nothing that does.
	Bundles func(l *Layout, sc scope.Scope, loaded []*File) []Bundle
	// ProjectVariable tells a hook where the project is. It is "" if none does.
	ProjectVariable string
	QuotesProject   bool   // the host pastes it into a line, in quotes
	FollowsCwd      bool   // a hook starts wherever the agent has gone
	Shell           string // that runs a hook's line
	LoginShell      bool   // the account's own shell, which may be zsh, takes the place of Shell
	PowerShell      bool   // that takes its place on Windows, unless Git Bash does
	Refusal         string // what a hook prints to give the reason %s, if the host shows no stderr
	Aliases         string // the other names of tools by which its own matchers select them
	MCPTools        string // a matcher for all tools of MCP servers, if it names them otherwise than rules do
	ReadsByCommand  bool   // it has no tool to read a text file
	Unanchored      bool   // even a plain word in a matcher for tools is a regular expression
	RunsDuplicates  bool   // a command that is registered twice runs twice
	Positional      bool   // it knows a hook by its place in the file, so that must not shift

	// Condition reads a handler's "if". It is nil if the host has none.
	Condition func(text string) (c Condition, reproducible bool)

	Releases Releases
}

// Condition says whether the host starts a hook with an "if" on a call.
type Condition interface{ Fits(e *event.Event) Fit }

// Fit is how a call meets a Condition.
type Fit uint8

// The fits.
const (
	Misses Fit = iota
	Fits
	// MayFit starts the hook, which can then refuse the call but neither allow nor rewrite it.
	MayFit
)

// Type is a value of a handler's "type".
type Type struct {
	Name  string
	Needs string  // a key that it must have
	Since Version // before this client it voids the file
}

// Event is one of a host's events.
type Event struct {
	Name      string
	On        string        // the rows of event.Kinds that it stands for, separated by spaces
	Limit     time.Duration // the longest timeout that the host grants; 0 is any
	Costly    bool          // registered only when a rule uses it, whatever its rows say
	Unmatched bool          // the host ignores matchers, whatever its rows say
}

// Kinds returns the events under which rules know this one.
func (e Event) Kinds() (kinds []*event.Kind) {
	for name := range strings.FieldsSeq(e.On) {
		kind, _ := event.Lookup(name)
		kinds = append(kinds, kind)
	}
	return kinds
}

// Kind returns the first of Kinds. If there is none it has no traits.
func (e Event) Kind() *event.Kind {
	first, _, _ := strings.Cut(e.On, " ")
	kind, _ := event.Lookup(first)
	return kind
}

// Ceiling is the timeout that hookmux registers.
func (e Event) Ceiling() time.Duration {
	if e.Limit > 0 {
		return e.Limit
	}
	return e.Kind().Ceiling()
}

// AllEvents lists the host's events.
func (l *Layout) AllEvents() (events []Event) {
	if l.Table == nil {
		for i := range event.Kinds {
			events = append(events, Event{Name: event.Kinds[i].Name, On: event.Kinds[i].Name})
		}
		return events
	}
	for _, row := range l.Table.Events {
		if e, _ := l.Event(row.HostName()); !slices.Contains(events, e) {
			events = append(events, e)
		}
	}
	for _, extra := range l.Events {
		if e, _ := l.Event(extra.Name); e.On == "" {
			events = append(events, e)
		}
	}
	return events
}

// Event returns the event that the host calls name. Without a layout, names are those of rules.
func (l *Layout) Event(name string) (e Event, known bool) {
	if l == nil || l.Table == nil {
		_, known = event.Lookup(name)
		return Event{Name: name, On: name}, known
	}
	e.Name = name
	if i := slices.IndexFunc(l.Events, func(e Event) bool { return e.Name == name }); i >= 0 {
		e = l.Events[i]
		known = true
	}
	for _, row := range l.Table.Events {
		if row.HostName() == name {
			e.On = strings.TrimSpace(e.On + " " + row.Kind)
			known = true
		}
	}
	return e, known
}

// Place is where a settings file is, or would be.
type Place struct {
	Path  string
	User  bool
	Local bool
	TOML  bool
}

// Place returns the place of the scope's shared file, or of a project's local one.
func (l *Layout) Place(sc scope.Scope, local bool) Place {
	name := l.Shared
	if local {
		name = l.Local
	}
	return Place{Path: paths.Join(l.Dir(sc), name), User: sc.User, Local: local}
}

// Places lists where the scope's files are, in the host's order: a later one wins.
func (l *Layout) Places(sc scope.Scope) []Place {
	places := []Place{l.Place(sc, false)}
	if l.Local != "" && !sc.User {
		places = append(places, l.Place(sc, true))
	}
	if l.TOML != "" {
		places = append(places, Place{Path: paths.Join(l.Dir(sc), l.TOML), User: sc.User, TOML: true})
	}
	return places
}

// Loaded is Places with the user's files, which the host loads beside a project's.
func (l *Layout) Loaded(sc scope.Scope) []Place {
	if sc.User {
		return l.Places(sc)
	}
	return slices.Concat(l.Places(sc.Other(true)), l.Places(sc))
}

// Files reads the places, and leaves out those that the host could not read either.
func (l *Layout) Files(sc scope.Scope, places []Place) (files []*File) {
	for _, place := range places {
		if f, err := l.Read(sc, place); err == nil {
			files = append(files, f)
		}
	}
	return files
}

// Environment returns, as NAME=value, what the settings add to a hook's
// environment in a scope. Of two with one name the later counts.
func (l *Layout) Environment(sc scope.Scope) (env []string) {
	for _, f := range l.Files(sc, l.Loaded(sc)) {
		env = append(env, f.Variables()...)
	}
	return env
}
