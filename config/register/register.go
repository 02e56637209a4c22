// Package register says what a rule set asks of a host's settings, and what those
// settings give it. It writes nothing.
//
// Start at Needs, the events that must reach hookmux, and at Read, which finds those that
// do. Script turns a script back into the hooks that it stands for, and Limits lists what
// a host cannot do of a set.
package register

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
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
	needs := rulesFor(h, set).Needs()
	if set.Draining() && h.Table().Quirks&event.UnreportedEnds != 0 {
		before, _ := event.Lookup(event.PreToolUse)
		needs |= rule.Only(before)
	}
	return needs & fired
}

// rulesFor returns a set without the rules and scripts that are for other hosts.
func rulesFor(h host.Host, set *rule.Set) *rule.Set {
	foreignRule := func(r rule.Rule) bool { return !isFor(h, &r.Trigger) }
	foreignScript := func(s rule.Script) bool { return !host.Runs(h, s.Hosts) || !isFor(h, &s.Trigger) }
	return &rule.Set{
		Rules:   slices.DeleteFunc(slices.Clone(set.Rules), foreignRule),
		Scripts: slices.DeleteFunc(slices.Clone(set.Scripts), foreignScript),
		Drains:  set.Drains,
	}
}
