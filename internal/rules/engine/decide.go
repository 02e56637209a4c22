package engine

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// Decision is what a set's rules make of an event. Whoever asked for it carries
// the results out, adds what they and the scripts say, and takes the answer.
// Every verb that gives a verdict gets it this way.
type Decision struct {
	Results []Result

	situation *Situation
	set       *rule.Set
	input     string // the tool's, if it was rewritten
	answers   []event.Answer
}

// Decide judges the event by every rule.
func (s *Situation) Decide(set *rule.Set) *Decision {
	results := s.Judge(set)
	return &Decision{Results: results, situation: s, set: set, input: lastInput(results)}
}

// Rewrite judges the gates again on the input that a script gave, unless that is "".
// It comes before the results are carried out.
func (d *Decision) Rewrite(input string) {
	if input != "" {
		d.input = d.situation.rewriteAgain(d.Results, input)
		d.situation.review(d.Results, d.input)
	}
}

// Add takes what a rule or a script says.
func (d *Decision) Add(said event.Answer) {
	if said.Action() != "" {
		d.answers = append(d.answers, said)
	}
}

// Answer merges all that was said, as the event's host can honour it. wasAsked
// says that an earlier answer put this call to the user.
func (d *Decision) Answer(wasAsked bool) event.Answer {
	s := d.situation
	d.Add(s.unseenTyping(d.Results))
	answer := event.Merge(d.answers...)
	answer.Input = d.input
	// Here an allow would answer, for the user, a question that was meant for them.
	inDialog := s.Event.Name == event.PermissionRequest
	if inDialog && answer.Decision == event.Allow && (wasAsked || s.wouldObject(d.set, d.input)) {
		answer.WithoutGrants()
	}
	return s.Event.Fit(answer)
}

// wouldObject reports whether a gate asks about the call before it runs, or would
// hold back the input that takes its place in a dialog, which no gate has seen.
func (s *Situation) wouldObject(set *rule.Set, input string) bool {
	if input != "" {
		rewritten := s.with(s.Event.WithInput(input))
		if rewritten.wouldFire(set, rule.Deny, rule.Ask, rule.Check) {
			return true
		}
	}
	return s.wouldFire(set, rule.Ask)
}

// wouldFire reports whether a gate with one of the verbs fires on the call before it
// runs. Of a gate with once or count, only the record of earlier answers can tell.
func (s *Situation) wouldFire(set *rule.Set, verbs ...rule.Verb) bool {
	before := *s.Event
	before.Kind, _ = event.Lookup(event.PreToolUse)
	earlier := s.with(&before)
	return slices.ContainsFunc(set.Rules, func(r rule.Rule) bool {
		mayAsk := r.SecondHand && r.Verb() == rule.Deny
		hasVerb := mayAsk || slices.Contains(verbs, r.Verb())
		concerned := r.Mode == rule.Enforce && hasVerb && r.Routed(&before)
		return concerned && !r.Counts() && slices.Contains(verbs, earlier.judge(&r, before.Input).Verb)
	})
}

// Unspoken stands, in a dry run, for words that come from a file or a command.
const Unspoken = "…"

// DryRun is Answer with nothing run: checks pass, and scripts are silent.
func (d *Decision) DryRun(wasAsked bool) event.Answer {
	for i := range d.Results {
		d.Add(d.Results[i].wouldSay())
	}
	return d.Answer(wasAsked)
}

func (r *Result) wouldSay() (said event.Answer) {
	switch {
	case r.Rule.Mode != rule.Enforce:
		return said
	case r.Outcome == event.Error && r.Verb == rule.Ask:
		return event.Answer{Decision: event.Ask, Reason: Signed(r.Rule.ID, r.Text)}
	case r.Outcome != event.Fired || r.Verb == rule.Check:
		return said
	}
	words := cmp.Or(r.Text, Unspoken)
	for _, action := range r.Rule.Actions {
		switch action.Verb {
		case rule.Deny, rule.Ask, rule.Allow:
			said.Decision = event.DecisionNamed(string(r.Verb))
			said.Reason = Signed(r.Rule.ID, r.Text)
		case rule.Context:
			said.Context = words
		case rule.Message:
			said.Message = words
		}
		words = Unspoken
	}
	return said
}
