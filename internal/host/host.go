// Package host is the one door to the agents that hookmux serves. Each has a
// folder below this one, and nothing elsewhere knows its JSON, its variables or
// its settings.
//
// Start at Host: its Protocol is what a host and its hooks say to each other, and its
// Wiring is how it is told to run them. What only some hosts have, such as skills,
// transcripts or a plugin, is a further interface in a file of that name. Code gets its
// Host from a flag or from an event (Of), and passes it on.
//
// A new host is a folder that implements Host with the parts in wire and settings, and a
// line in All. The scenarios in testdata/hosts then run every verb under it.
package host

import (
	"os"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
	"hookmux/internal/host/codex"
	"hookmux/internal/host/copilot"
	"hookmux/internal/host/gemini"
	"hookmux/internal/host/opencode"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// All lists the hosts, the default first.
var All = [...]Host{
	claude.Host{},
	codex.Host{},
	gemini.Host{},
	copilot.Host{},
	opencode.Host{},
}

// Default is the host of a registration, a script or an example that names none.
func Default() Host { return All[0] }

// Host is one agent's client.
type Host interface {
	// Name is how flags, rules and the trace call it.
	Name() string
	Protocol
	Wiring
}

// Protocol is what a host and its hooks say to each other.
type Protocol interface {
	// Table lists its events, with the answers that it ignores, and its tools.
	Table() *wire.Table
	// Project is the directory in which the client was started, or "" if it does not say.
	Project() string

	// Parse describes a payload. With an error it still returns what could be
	// read, which is often enough to name the event and the session.
	Parse(raw, home string) (*event.Event, error)
	// Payload returns the line that the host would send in the project at root.
	Payload(s *event.Sketch, root string) string
	// Encode returns an answer that fits e as a line of JSON, or nil if there is nothing to say.
	Encode(a *event.Answer, e *event.Event) []byte

	// Start says how the host starts a script: a shell line or, if direct, a
	// program with its arguments.
	Start(words []string, direct bool, e *event.Event, project string) wire.Process
	// ScriptTimeout is the time that it gives a script with no timeout of its own.
	ScriptTimeout(kind *event.Kind) time.Duration
	// Recast returns a call as a script gets it whose matcher or event fits only
	// by an alias, or nil if such a script is not to run. A script can refuse
	// a call that was changed for it, but neither allow nor rewrite it.
	Recast(e *event.Event) *event.Event
	// Detaches reports whether a script's first output asks not to be waited for.
	Detaches(stdout string) bool
	// Read returns the answer that the host would take from a script's ending.
	// The error is a failure of the script's own; the answer then holds what
	// follows from it. At a stop it may hold context, which Encode leaves out.
	Read(n *event.Ending, e *event.Event) (event.Answer, error)
}

// Names lists the hosts' names, the default first.
func Names() []string {
	names := make([]string, len(All))
	for i, h := range All {
		names[i] = h.Name()
	}
	return names
}

// Named returns the host with a name.
func Named(name string) (h Host, known bool) {
	for _, h := range All {
		if h.Name() == name {
			return h, true
		}
	}
	return Default(), false
}

// Of returns the host that described an event.
func Of(e *event.Event) Host {
	h, _ := Named(e.Host)
	if t, translated := e.Details.(translation); translated {
		return lender{h, t.original}
	}
	return h
}

// Sender returns the host that sent what h took for e. A client that imports the
// default host's settings keeps their commands, and its events give it away.
func Sender(h Host, e *event.Event) Host {
	if h != Default() {
		return h
	}
	for _, other := range All {
		if os.Getenv(other.Table().GuestVariable) == "" {
			continue
		}
		if guest, ok := AsGuest(other); ok && guest.Sent(e) {
			return other
		}
	}
	if e.Traits != 0 {
		return h
	}
	for _, other := range All {
		if _, known := other.Table().Kind(e.Name); known {
			return other
		}
	}
	return h
}

// Client says where things are under a host. The user's rules are in one place under all.
func Client(h Host) scope.Client {
	return scope.Client{Project: h.Project(), UserDir: UserDir(os.Getenv, paths.Home())}
}

// UserDir is the folder of the user's own rule file.
func UserDir(env func(name string) string, home string) string {
	return claude.Host{}.UserDir(env, home)
}

// Guarded returns globs for every host's settings files, and for their folders.
func Guarded() (files, folders []string) {
	for _, h := range All {
		for _, glob := range h.Settings().Guarded {
			files = append(files, glob)
			if folder := glob[:strings.LastIndexByte(glob, '/')]; folder != "**" {
				folders = append(folders, folder)
			}
		}
	}
	return files, slices.Compact(folders)
}

// Stage returns the event that a sketch's host would send for it.
func Stage(s *event.Sketch, root, home string) (*event.Event, error) {
	h, _ := Named(s.Host)
	return h.Parse(h.Payload(s, root), home)
}

// Fields lists the top-level members that an event's payload can have under some host.
func Fields(kind *event.Kind) (names []string) {
	for _, h := range All {
		for _, name := range h.Table().Fields(kind) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Tool describes a tool by its name, under whichever host has it.
func Tool(name string) wire.Tool {
	for _, h := range All {
		if tool, known := h.Table().Tool(name); known {
			return tool
		}
	}
	return wire.Tool{Name: name}
}

// ToolsOf lists the names by which a matcher takes the tools of some classes.
func ToolsOf(classes ...event.Class) (names []string) {
	for _, class := range classes {
		for _, h := range All {
			for _, tool := range h.Table().Tools {
				if tool.Class == class {
					names = append(names, tool.Name)
				}
			}
		}
	}
	return names
}
