package register

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/host/wire"
	"hookmux/internal/rules/rule"
)

// selects reports whether a rule with a matcher judges a tool's calls.
func selects(m rule.Matcher, tool wire.Tool) bool {
	return m.Exactly(tool.Name) || slices.ContainsFunc(tool.Aliases, m.Exactly)
}

// hostSelects reports whether the host starts a hook with a matcher on a tool's calls.
func hostSelects(h host.Host, m rule.Matcher, tool wire.Tool) bool {
	known := strings.Fields(h.Settings().Aliases)
	return m.Exactly(tool.Name) || slices.ContainsFunc(tool.Aliases, func(alias string) bool {
		return slices.Contains(known, alias) && m.Exactly(alias)
	})
}

// selection is some of the subjects of an event, by the host's names.
type selection struct {
	all             bool
	names, patterns []string
}

// add takes in the tools that a rule's matcher selects.
func (s *selection) add(h host.Host, m rule.Matcher) {
	s.all = s.all || m.Source == ""
	if m.Regex.Source != "" {
		s.patterns = append(s.patterns, m.Source)
	}
	for _, name := range m.Names() {
		if name != "" && !host.LacksTool(h, name) {
			s.names = append(s.names, name)
		}
	}
	for _, tool := range h.Table().Tools {
		if selects(m, tool) {
			s.names = append(s.names, tool.Name)
		}
	}
}

// addShells takes in every tool that runs a command.
func (s *selection) addShells(h host.Host) {
	for _, tool := range h.Table().Tools {
		if tool.Class == event.Shell {
			s.names = append(s.names, tool.Name)
		}
	}
}

// addRenamed takes in every MCP tool, if a matcher may select one by a name that the host
// does not use.
func (s *selection) addRenamed(h host.Host, m rule.Matcher) {
	mayNameOne := m.Regex.Source != "" || strings.Contains(m.Source, "mcp__")
	if every := h.Settings().MCPTools; every != "" && mayNameOne {
		s.patterns = append(s.patterns, every)
	}
}

// matcher writes the selection in a host's syntax.
func (s selection) matcher(h host.Host, e settings.Event) string {
	list := strings.Join(slices.Compact(slices.Sorted(slices.Values(s.names))), "|")
	patterns := slices.Compact(slices.Sorted(slices.Values(s.patterns)))
	switch {
	case s.all:
		return ""
	case !e.Kind().Is(event.HasTool), patterns == nil && list != "" && !h.Settings().Unanchored:
		return list
	case list != "" || patterns == nil:
		patterns = append(patterns, "^("+list+")$")
	}
	return strings.Join(patterns, "|")
}

// coveredBy reports whether some entries for one event pass on all of the selection.
func (s selection) coveredBy(h host.Host, entries []settings.Handler) bool {
	kind := entries[0].Kind()
	if !kind.Is(event.HasTool) && kind.Name != event.FileChanged {
		return true
	}
	for _, entry := range entries {
		m, err := rule.ParseMatcher(entry.Selector())
		if kind.Is(event.HasTool) && (err != nil || m.Source == "") {
			return true // one that we cannot read is its author's business
		}
		s.patterns = slices.DeleteFunc(s.patterns, func(p string) bool {
			return strings.Contains(entry.Matcher, p)
		})
		s.names = slices.DeleteFunc(s.names, func(name string) bool {
			if !kind.Is(event.HasTool) {
				return slices.Contains(strings.Split(entry.Matcher, "|"), name)
			}
			tool, _ := h.Table().Tool(name)
			return m.Exactly(name) || (kind.Is(event.BeforeCall) && hostSelects(h, m, tool))
		})
	}
	return len(s.names)+len(s.patterns) == 0 && (!s.all || kind.CountsAs() != nil)
}
