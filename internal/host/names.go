package host

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
)

// Under every host, rules call tools and other subjects by Claude Code's names.
// Another host's table gives its own tools those names as aliases.

// RuleSubjects lists what a rule's matcher can meet on an event, as far as that is known.
func RuleSubjects(kind *event.Kind) []string { return claude.Host{}.Settings().Subjects(kind) }

// LacksTool reports whether a name is one by which rules know a tool, and the
// host has that tool under another name or not at all.
func LacksTool(h Host, name string) bool {
	if _, own := h.Table().Tool(name); own || h.Name() == claude.Name {
		return false
	}
	kind, _ := event.Lookup(event.PreToolUse)
	return slices.Contains(RuleSubjects(kind), name)
}

// RuleName returns the name by which rules know one of a host's tools.
func RuleName(h Host, name string) string {
	if tool, _ := h.Table().Tool(name); h.Name() != claude.Name && len(tool.Aliases) > 0 {
		return tool.Aliases[0]
	}
	return name
}
