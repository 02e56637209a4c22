package engine

import (
	"slices"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// unseenTyping refuses to open a shell where the gates would not see what is typed into it.
func (s *Situation) unseenTyping(results []Result) event.Answer {
	e := s.Event
	if !e.Has(event.UnseenTyping) || e.Name != event.PreToolUse || e.Class != event.Shell {
		return event.Answer{}
	}
	refuses := func(r Result) bool {
		return r.Rule.Mode == rule.Enforce && r.Rule.CanRefuse() && r.Rule.Verb() != rule.Rewrite
	}
	if !slices.ContainsFunc(results, refuses) {
		return event.Answer{}
	}
	script, _ := s.Shell() // a gate that needs the analysis has reported its failure
	if !slices.ContainsFunc(script.Commands, func(c *command.Command) bool { return c.Interactive }) {
		return event.Answer{}
	}
	const reason = "What is typed into an open shell passes no gate here. Run each command in a call of its own."
	return event.Answer{Decision: event.Deny, Reason: Signed("hookmux", reason)}
}
