package settings

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Unregistered returns the events that a rule set needs, but for which none of
// the scope's settings files runs hookmux. FileChanged is among them while a
// file that a rule names is not watched.
func Unregistered(sc scope.Scope, set *rule.Set) rule.Events {
	missing, watched := set.Needs(), Watched(set)
	for _, path := range Paths(sc) {
		f, err := Read(sc, path)
		if err != nil {
			continue
		}
		for _, h := range f.Handlers() {
			if !missing.Has(h.Kind()) || !h.Serves(sc) {
				continue
			}
			names := strings.Split(h.Matcher, "|")
			if h.Event != event.FileChanged || !slices.ContainsFunc(watched, func(name string) bool { return !slices.Contains(names, name) }) {
				missing &^= rule.Only(h.Kind())
			}
		}
	}
	return missing
}

// Serves reports whether the host, given this handler, runs the scope's rules.
func (h Handler) Serves(sc scope.Scope) bool {
	return h.Fault == "" && h.Dispatches() && strings.Contains(h.Line(), " --user") == sc.User
}

// Watched lists the files that the set's FileChanged rules name. The host
// watches only what a matcher spells out.
func Watched(set *rule.Set) []string {
	var names []string
	kind, _ := event.Lookup(event.FileChanged)
	for i := range set.Rules {
		if r := &set.Rules[i]; r.Mode != rule.Off && r.On.Has(kind) && r.Matcher.Source != "" {
			names = append(names, strings.Split(r.Matcher.Source, "|")...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
