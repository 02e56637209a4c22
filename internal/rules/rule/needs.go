package rule

import "hookmux/internal/event"

// Needs returns the events that hookmux must see for the set to work: those of
// its rules, and those that feed their queues and history.
func (s *Set) Needs() Events {
	var events Events
	add := func(names ...string) {
		for _, name := range names {
			kind, _ := event.Lookup(name)
			events |= Only(kind)
		}
	}
	for i := range s.Rules {
		r := &s.Rules[i]
		if r.Mode == Off {
			continue
		}
		events |= r.On
		for _, kind := range r.On.Kinds() {
			if kind.Name == event.PreToolUse && r.guardsCommands() {
				add(event.PreSkillShellCommand)
			}
			if kind.Is(event.EndsTurn) {
				add(event.UserPromptSubmit, event.Stop, event.PostToolUse, event.PostToolUseFailure)
			}
		}
		if l := r.Limits; l != nil && (l.Once == PerContext || l.CountPer == PerContext) {
			add(event.SessionStart)
		}
		if r.Limits != nil || r.Find(func(c *Cond) bool { return c.Op == History }) != nil {
			add(event.UserPromptSubmit, event.PostToolUse, event.PostToolUseFailure)
		}
	}
	if s.Draining() {
		add(event.PostToolUse, event.PostToolUseFailure, event.Stop, event.SubagentStop,
			event.UserPromptSubmit, event.SessionStart, event.SessionEnd)
	}
	return events
}

func (r *Rule) guardsCommands() bool {
	return r.Class != Nudge && r.Verb() != Allow && r.Matcher.Exactly(event.Bash)
}

// Draining reports whether a drain entry is on.
func (s *Set) Draining() bool {
	for i := range s.Drains {
		if s.Drains[i].Mode != Off {
			return true
		}
	}
	return false
}
