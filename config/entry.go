package config

import (
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

// entry is a rule or a drain entry. The two share one space of ids.
type entry struct {
	id    string
	at    yamldoc.Position
	rule  *rule.Rule
	drain *rule.Drain
}

func entriesOf(set *rule.Set) (entries []entry) {
	for i := range set.Rules {
		entries = append(entries, entry{id: set.Rules[i].ID, rule: &set.Rules[i]})
	}
	for i := range set.Drains {
		entries = append(entries, entry{id: set.Drains[i].ID, drain: &set.Drains[i]})
	}
	return entries
}

func (e entry) source() *rule.Source {
	if e.rule != nil {
		return e.rule.Source
	}
	return e.drain.Source
}

func (e entry) rev() string {
	if e.rule != nil {
		return e.rule.Rev
	}
	return e.drain.Rev
}

func (e entry) mode() rule.Mode {
	if e.rule != nil {
		return e.rule.Mode
	}
	return e.drain.Mode
}

// same reports whether two entries do the same.
func (e entry) same(other entry) bool { return e.rev() == other.rev() && e.mode() == other.mode() }

func (e entry) events() rule.Events {
	if e.rule != nil {
		return e.rule.On
	}
	stop, _ := event.Lookup(event.Stop)
	return rule.Only(stop)
}

func (e entry) allows() bool { return e.rule != nil && e.rule.Action(rule.Allow) != nil }

// refuses reports whether the entry, as it stands, can stop a call or send a turn back.
func (e entry) refuses() bool {
	if e.mode() != rule.Enforce {
		return false
	}
	return e.drain != nil || (e.rule.Class != rule.Nudge && !e.allows())
}
