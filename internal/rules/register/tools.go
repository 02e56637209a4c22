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

// toolMatcher returns, in a host's syntax and names, a matcher that selects each tool that one of the rules' does.
func toolMatcher(h host.Host, matchers []rule.Matcher) string {
	var names, patterns []string
	for _, m := range matchers {
		switch {
		case m.Source == "":
			return ""
		case m.Regex.Source != "":
			patterns = append(patterns, m.Source)
		}
		for _, name := range m.Names() {
			if name != "" && (h == host.Default() || !isOthers(h, name)) {
				names = append(names, name)
			}
		}
		for _, tool := range h.Table().Tools {
			if selects(m, tool) {
				names = append(names, tool.Name)
			}
		}
	}
	slices.Sort(names)
	slices.Sort(patterns)
	list := strings.Join(slices.Compact(names), "|")
	if patterns == nil && !h.Settings().Unanchored && settings.IsNameList(list) {
		return list
	}
	if names != nil || patterns == nil {
		patterns = append(patterns, "^("+list+")$")
	}
	return strings.Join(slices.Compact(patterns), "|")
}

// isOthers reports whether a name is that of a tool of the default host's, which h has under another name or lacks.
func isOthers(h host.Host, name string) bool {
	kind, _ := event.Lookup(event.PreToolUse)
	_, own := h.Table().Tool(name)
	return !own && slices.Contains(host.Default().Settings().Subjects(kind), name)
}
