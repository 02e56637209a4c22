package config

import (
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

// entry is a rule, a script or a drain entry. The three share one space of ids.
type entry struct {
	id     string
	at     yamldoc.Position
	rule   *rule.Rule
	script *rule.Script
	drain  *rule.Drain
}

func entriesOf(set *rule.Set) (entries []entry) {
	for i := range set.Rules {
		entries = append(entries, entry{id: set.Rules[i].ID, rule: &set.Rules[i]})
	}
	for i := range set.Scripts {
		entries = append(entries, entry{id: set.Scripts[i].ID, script: &set.Scripts[i]})
	}
	for i := range set.Drains {
		entries = append(entries, entry{id: set.Drains[i].ID, drain: &set.Drains[i]})
	}
	return entries
}

func (e entry) addTo(set *rule.Set) {
	if t := e.trigger(); t != nil {
		t.Locked = t.Source.LockedBy != ""
	}
	switch {
	case e.rule != nil:
		set.Rules = append(set.Rules, *e.rule)
	case e.script != nil:
		set.Scripts = append(set.Scripts, *e.script)
	default:
		set.Drains = append(set.Drains, *e.drain)
	}
}

// trigger is nil for a drain entry.
func (e entry) trigger() *rule.Trigger {
	switch {
	case e.rule != nil:
		return &e.rule.Trigger
	case e.script != nil:
		return &e.script.Trigger
	}
	return nil
}

func (e entry) source() *rule.Source {
	if e.drain != nil {
		return e.drain.Source
	}
	return e.trigger().Source
}

func (e entry) rev() string {
	if e.drain != nil {
		return e.drain.Rev
	}
	return e.trigger().Rev
}

func (e entry) mode() rule.Mode {
	if e.drain != nil {
		return e.drain.Mode
	}
	return e.trigger().Mode
}

// same reports whether two entries do the same.
func (e entry) same(other entry) bool { return e.rev() == other.rev() && e.mode() == other.mode() }

func (e entry) events() rule.Events {
	if e.drain == nil {
		return e.trigger().On
	}
	stop, _ := event.Lookup(event.Stop)
	return rule.Only(stop)
}

func (e entry) allows() bool { return e.rule != nil && e.rule.Action(rule.Allow) != nil }

func (e entry) asks() bool { return e.rule != nil && e.rule.Action(rule.Ask) != nil }

// refuses reports whether the entry, as it stands, can stop a call or send a turn back.
func (e entry) refuses() bool {
	if e.mode() != rule.Enforce {
		return false
	}
	return e.rule == nil || e.rule.CanRefuse()
}
