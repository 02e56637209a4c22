package register

import (
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Empty reports whether there is no entry.
func (r Registration) Empty() bool { return len(r.entries) == 0 }

// Loaded is Read with the entries that a guest takes from the default host's settings.
func Loaded(h host.Host, sc scope.Scope) Registration {
	r := Read(h, sc)
	if _, isGuest := host.AsGuest(h); !isGuest || sc.User {
		return r
	}
	for _, theirs := range Read(host.Default(), sc).entries {
		entry := h.Settings().Handler(theirs.Event, theirs.Command)
		entry.Matcher = theirs.Matcher
		m, err := rule.ParseMatcher(entry.Selector())
		for _, tool := range h.Table().Tools {
			if err == nil && m.Source != "" && hostSelects(h, m, tool) {
				entry.Matcher += "|" + tool.Name
			}
		}
		r.entries = append(r.entries, entry)
	}
	return r
}
