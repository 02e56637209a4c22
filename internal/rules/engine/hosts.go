package engine

import (
	"slices"
	"strings"

	"hookmux/internal/event"
)

// Hosts is all that the engine knows of the hosts, beyond what an event says
// itself. Rules are written once for every host, so most answers cover them all.
type Hosts interface {
	// Names lists the values that an event's Host can have.
	Names() []string
	// Fields lists the top-level members that an event's payload can have.
	Fields(kind *event.Kind) []string
	// Tool describes a tool. One that no host has is of the class Other.
	Tool(name string) event.ToolType
	// ToolsOf lists the tools of some classes.
	ToolsOf(classes ...event.Class) []string
	// ProjectVariable names the variable in which e's host keeps the project's root, or is "".
	ProjectVariable(e *event.Event) string
	// UserDir is the folder of the user's own rule file.
	UserDir(env func(name string) string, home string) string
}

// HasField reports whether an event's payload can have the start of a dotted path.
func HasField(hosts Hosts, kind *event.Kind, path string) bool {
	first, _, _ := strings.Cut(path, ".")
	return slices.Contains(hosts.Fields(kind), first)
}
