package engine

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// Actor does for Decide whatever takes a process, a file or a person.
type Actor interface {
	// Start starts the scripts whose conditions held.
	Start(results []Result)
	// Rewritten waits for them, and returns the tool's input if one replaced it.
	Rewritten() string
	// Perform carries out one rule's result. It is called for each, in order.
	Perform(result *Result) event.Answer
	// Finish waits for the scripts, and returns their answers.
	Finish() []event.Answer
	// Asked reports whether an earlier answer put this call to the user.
	Asked() bool
}

// Decision is what a rule set makes of an event.
type Decision struct {
	Results []Result
	Answer  event.Answer // as the event's host can honour it
}

// Decide judges the event by every rule, has the actor carry them out, and merges
// what they say. Every verb that gives a verdict gets it here.
func (s *Situation) Decide(set *rule.Set, actor Actor) Decision {
	results := s.Judge(set)
	input := lastInput(results)
	actor.Start(results)
	if s.Event.Is(event.CanRewrite | event.CanAllow) {
		if theirs := actor.Rewritten(); theirs != "" {
			input = s.rewriteAgain(results, theirs)
			s.review(results, input)
		}
	}
	var answers []event.Answer
	for i := range results {
		if said := actor.Perform(&results[i]); said.Action() != "" {
			answers = append(answers, said)
		}
	}
	if said := s.unseenTyping(results); said.Action() != "" {
		answers = append(answers, said)
	}
	answer := event.Merge(append(answers, actor.Finish()...)...)
	answer.Input = input
	// Here an allow would answer, for the user, a question that was meant for them.
	inDialog := s.Event.Name == event.PermissionRequest
	if inDialog && answer.Decision == event.Allow && (s.wouldObject(set, input) || actor.Asked()) {
		answer.WithoutGrants()
	}
	return Decision{Results: results, Answer: s.Event.Fit(answer)}
}

// wouldObject reports whether a gate asks about the call before it runs, or would
// hold back the input that takes its place in a dialog, which no gate has seen.
func (s *Situation) wouldObject(set *rule.Set, input string) bool {
	if input != "" && s.with(s.Event.WithInput(input)).wouldFire(set, rule.Deny, rule.Ask, rule.Check) {
		return true
	}
	return s.wouldFire(set, rule.Ask)
}

// wouldFire reports whether a gate with one of the verbs fires on the call before it
// runs. Only the actor can know that of a gate with once or count.
func (s *Situation) wouldFire(set *rule.Set, verbs ...rule.Verb) bool {
	before := *s.Event
	before.Kind, _ = event.Lookup(event.PreToolUse)
	earlier := s.with(&before)
	return slices.ContainsFunc(set.Rules, func(r rule.Rule) bool {
		limited := r.Limits != nil && (r.Limits.Once != "" || r.Limits.CountPer != "")
		if r.Mode != rule.Enforce || !slices.Contains(verbs, r.Verb()) || limited || !r.Routed(&before) {
			return false
		}
		return slices.Contains(verbs, earlier.judge(&r, before.Input).Verb)
	})
}

// Signed adds to a reason the rule that gave it.
func Signed(id, reason string) string {
	if reason == "" {
		return ""
	}
	return "[" + id + "] " + reason
}

// Doubt is the answer of a rule that could not be judged. Before a call a gate
// or a script fails closed; anything else is silent.
func (s *Situation) Doubt(r *rule.Rule, err error) event.Answer {
	if r.Class == rule.Nudge || r.Verb() == rule.Allow || !s.Event.Is(event.BeforeCall) {
		return event.Answer{}
	}
	return event.Answer{Decision: event.Ask, Reason: Signed(r.ID, "could not be judged: "+err.Error())}
}

// Unspoken stands, in a dry run, for words that come from a file or a command.
const Unspoken = "…"

// DryRun is the Actor that runs nothing. Checks pass, and scripts are silent.
type DryRun struct {
	WasAsked bool
}

// Start implements Actor.
func (DryRun) Start([]Result) {}

// Rewritten implements Actor.
func (DryRun) Rewritten() string { return "" }

// Finish implements Actor.
func (DryRun) Finish() []event.Answer { return nil }

// Asked implements Actor.
func (d DryRun) Asked() bool { return d.WasAsked }

// Perform implements Actor.
func (DryRun) Perform(result *Result) (said event.Answer) {
	switch {
	case result.Rule.Mode != rule.Enforce:
		return said
	case result.Outcome == event.Error && result.Verb == rule.Ask:
		return event.Answer{Decision: event.Ask, Reason: Signed(result.Rule.ID, result.Text)}
	case result.Outcome != event.Fired || result.Verb == rule.Check:
		return said
	}
	words := cmp.Or(result.Text, Unspoken)
	for _, action := range result.Rule.Actions {
		switch action.Verb {
		case rule.Deny, rule.Ask, rule.Allow:
			said.Decision, said.Reason = event.DecisionNamed(string(action.Verb)), Signed(result.Rule.ID, result.Text)
		case rule.Context:
			said.Context = words
		case rule.Message:
			said.Message = words
		}
		words = Unspoken
	}
	return said
}
