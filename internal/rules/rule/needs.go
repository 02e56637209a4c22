package rule

import "hookmux/internal/event"

// Needs returns the events that hookmux must see for the set to work: those of
// its rules, and those that feed their queues and history.
func (s *Set) Needs() (events Events) {
	for i := range s.Rules {
		events |= s.Rules[i].needs(s.Rules[i].CanRefuse())
	}
	for i := range s.Scripts {
		events |= s.Scripts[i].needs(true)
	}
	if s.Draining() {
		events |= named(event.PostToolUse, event.PostToolUseFailure, event.Stop, event.SubagentStop,
			event.UserPromptSubmit, event.SessionStart, event.SessionEnd)
	}
	return events
}

func (t *Trigger) needs(canRefuse bool) Events {
	if t.Mode == Off {
		return 0
	}
	events := t.On
	history := named(event.UserPromptSubmit, event.PostToolUse, event.PostToolUseFailure)
	if canRefuse && t.On&named(event.PreToolUse) != 0 && t.Matcher.Exactly(event.Bash) {
		events |= named(event.PreSkillShellCommand)
	}
	if t.On.Any(event.EndsTurn) {
		events |= history | named(event.Stop)
	}
	if l := t.Limits; l != nil && (l.Once == PerContext || l.CountPer == PerContext) {
		events |= named(event.SessionStart)
	}
	if t.Counts() || t.Find((*Cond).ReadsHistory) != nil || t.Find((*Cond).recallsWrites) != nil {
		events |= history
	}
	if t.Find((*Cond).recallsFiles) != nil {
		events |= named(event.PostToolUse)
	}
	return events
}

func named(names ...string) (events Events) {
	for _, name := range names {
		kind, _ := event.Lookup(name)
		events |= Only(kind)
	}
	return events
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
