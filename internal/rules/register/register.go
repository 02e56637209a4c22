// Package register says what a rule set asks of a host's settings: which events
// must reach hookmux, and which hooks its scripts stand for.
package register

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Kinds returns the rules' events for which a host's event stands.
func Kinds(e settings.Event) (kinds rule.Events) {
	for _, kind := range e.Kinds() {
		kinds |= rule.Only(kind)
	}
	return kinds
}

// Needs returns the events that a host has and must pass on for a rule set to work.
func Needs(h host.Host, set *rule.Set) rule.Events {
	var fired rule.Events
	for _, e := range h.Settings().AllEvents() {
		fired |= Kinds(e)
	}
	return under(h, set).Needs() & fired
}

// under returns a set without the rules that are for other hosts.
func under(h host.Host, set *rule.Set) *rule.Set {
	foreign := func(r rule.Rule) bool { return !r.RunsUnder(h.Name()) }
	return &rule.Set{Rules: slices.DeleteFunc(slices.Clone(set.Rules), foreign), Drains: set.Drains}
}

// Missing returns the events that a rule set needs, but for which none of
// the scope's settings files runs hookmux. FileChanged is among them while a
// file that a rule names is not watched.
func Missing(h host.Host, sc scope.Scope, set *rule.Set) rule.Events {
	layout := h.Settings()
	missing, watched := Needs(h, set), Watched(set)
	for _, f := range layout.Files(sc, layout.Places(sc)) {
		for _, entry := range f.Handlers() {
			if missing&Kinds(entry.On()) == 0 || !entry.Serves(sc) {
				continue
			}
			names := strings.Split(entry.Matcher, "|")
			unwatched := func(name string) bool { return !slices.Contains(names, name) }
			if entry.Event != event.FileChanged || !slices.ContainsFunc(watched, unwatched) {
				missing &^= Kinds(entry.On())
			}
		}
	}
	return missing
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
