package engine

import (
	"fmt"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
)

// Result is what became of one rule on one event.
type Result struct {
	Match
	Rule *rule.Rule
	// Verb is what the rule does, or would do if it were not in shadow. For a
	// gate that cannot be judged it is Ask, where the user can be asked.
	Verb  rule.Verb
	Text  string // the main action's words, if the rule spells them out
	Input string // the tool's input after this rewrite and those before it
	// Rewritten is set for a check whose conditions hold for the rewritten input
	// too, which it must then pass as well.
	Rewritten *Result
}

// Judge evaluates every rule that is routed to the event, in order, and spends
// their once and count limits. No rule's fault keeps another from running.
func (s *Situation) Judge(set *rule.Set) []Result {
	s.noteCompaction()
	results := make([]Result, 0, len(set.Rules))
	input := s.Event.Input
	parts := s.parts()
	began := time.Now()
	var spent time.Duration
	for i := range set.Rules {
		r := &set.Rules[i]
		switch {
		case !r.Routed(s.Event):
			continue
		case parts != nil && r.Verb() != rule.Rewrite: // a rewrite is of the one payload
			results = append(results, judgeParts(r, parts)...)
		default:
			results = append(results, s.judge(r, input))
		}
		last := &results[len(results)-1]
		if last.Input != "" && r.Mode == rule.Enforce {
			input = last.Input
		}
		last.Took = time.Since(began) - spent
		spent += last.Took
	}
	if input != s.Event.Input {
		s.review(results, input)
	}
	return results
}

func (s *Situation) judge(r *rule.Rule, input string) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = s.failed(r, fmt.Errorf("panic: %v", cause))
		}
	}()
	if s.Event.Compacting {
		return Result{Rule: r, Match: Match{Trigger: &r.Trigger, Outcome: event.Skipped, At: "compaction"}}
	}
	result = s.weighRule(r)
	if result.hit == nil {
		return result
	}
	// A limit that cannot be kept must not cost a refusal.
	if err := result.spend(); err != nil && !r.CanRefuse() {
		return s.failed(r, err)
	}
	if !result.Outcome.Hit() {
		return result
	}
	result.Verb = r.Verb()
	if result.Verb == rule.Deny && result.Asks() {
		result.Verb = rule.Ask
	}
	if action := &r.Actions[0]; action.Verb == rule.Rewrite {
		result.Input = rewrite(input, result.settings(), result.Lookup(""))
	} else if action.Exec == nil && !action.FromFile {
		result.Text = template.Text(action.Text, result.Lookup(""))
		if r.Class == rule.Gate {
			result.Text = result.WithRoute(result.Text)
		}
	}
	return result
}

// weighRule judges a rule's conditions, and spends nothing.
func (s *Situation) weighRule(r *rule.Rule) Result {
	var match Match
	if r.SecondHand && s.Event.MCPName() != "" {
		match = s.weighMCP(&r.Trigger)
	} else {
		match = s.weighFollowed(&r.Trigger, s.weigh(&r.Trigger, r.Verb() == rule.Allow))
	}
	if match.Err != nil {
		return s.failed(r, match.Err)
	}
	return Result{Match: match, Rule: r}
}

// failed is the result of a rule that cannot be judged: gates fail closed, nudges open.
func (s *Situation) failed(r *rule.Rule, err error) Result {
	result := Result{Rule: r, Match: undecided(&r.Trigger, err), Text: Unjudged(err)}
	if s.Doubt(r, err).Decision == event.Ask {
		result.Verb = rule.Ask
	}
	return result
}

// Unjudged words the reason for a rule or a script that a fault kept from its say.
func Unjudged(err error) string { return "could not be judged: " + err.Error() }

// Doubt is the answer of a rule that could not be judged. Before a call a gate
// fails closed; anything else is silent.
func (s *Situation) Doubt(r *rule.Rule, err error) event.Answer {
	if !r.CanRefuse() || !s.Event.Is(event.BeforeCall) {
		return event.Answer{}
	}
	return event.Answer{Decision: event.Ask, Reason: Signed(r.ID, Unjudged(err))}
}

// Signed adds to a reason the rule that gave it.
func Signed(id, reason string) string {
	if reason == "" {
		return ""
	}
	return "[" + id + "] " + reason
}
