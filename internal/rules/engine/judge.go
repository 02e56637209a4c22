package engine

import (
	"fmt"
	"strings"
	"time"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
)

// NotAnalysed is the At of an allow rule that met a line which hookmux cannot see through.
const NotAnalysed = "not analysed"

// Result is what became of one rule on one event.
type Result struct {
	Rule    *rule.Rule
	Outcome event.Outcome
	At      string // the condition that decided against it, or an exemption's reason
	Err     error  // with the outcome Error
	// Verb is what the rule does, or would do if it were not in shadow. For a
	// gate that cannot be judged it is Ask, where the user can be asked.
	Verb  rule.Verb
	Text  string // the main action's words, if the rule spells them out
	Input string // the tool's input after this rewrite and those before it
	Took  time.Duration
	// Rewritten is set for a check whose conditions hold for the rewritten input
	// too, which it must then pass as well.
	Rewritten *Result

	hit *evaluation // set if the conditions held
}

// Judge evaluates every rule that is routed to the event, in order, and spends
// their once and count limits. No rule's fault keeps another from running.
func (s *Situation) Judge(set *rule.Set) []Result {
	s.noteCompaction()
	results := make([]Result, 0, len(set.Rules))
	input, began, spent := s.Event.Input, time.Now(), time.Duration(0)
	parts := s.parts()
	for i := range set.Rules {
		r := &set.Rules[i]
		switch {
		case !r.Routed(s.Event):
			continue
		case parts != nil && takesParts(r):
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
	if r.Class != rule.Script && s.Event.Compacting {
		return Result{Rule: r, Outcome: event.Skipped, At: "compaction"}
	}
	if r.Class == rule.Script && !r.RunsUnder(host.Of(s.Event).Name()) {
		return Result{Rule: r, Outcome: event.Skipped, At: "host"}
	}
	result, ev := s.weigh(r)
	if ev == nil {
		return result
	}
	result.hit = ev
	// A limit that cannot be kept must not cost a refusal.
	if held, err := ev.spend(r); err != nil && (r.Class == rule.Nudge || r.Verb() == rule.Allow) {
		return s.failed(r, err)
	} else if held != "" {
		result.Outcome = held
		return result
	}
	result.Outcome, result.Verb = fired(r), r.Verb()
	if action := &r.Actions[0]; action.Verb == rule.Rewrite {
		result.Input = rewrite(input, action.Fields, result.Lookup(""))
	} else if action.Exec == nil && !action.FromFile {
		result.Text = template.Text(action.Text, result.Lookup(""))
	}
	return result
}

func fired(r *rule.Rule) event.Outcome {
	if r.Mode == rule.Shadow {
		return event.Shadow
	}
	return event.Fired
}

// weigh judges a rule's conditions. It returns the evaluation if they all hold,
// and otherwise the result that says why not.
func (s *Situation) weigh(r *rule.Rule) (Result, *evaluation) {
	result, hit := s.weighFor(r, nil)
	if result.Outcome == event.Unknown && s.weighing.asked {
		return s.weighEach(r)
	}
	return result, hit
}

// weighFor is weigh with "{file}" chosen, or else unknown.
func (s *Situation) weighFor(r *rule.Rule, file *command.File) (Result, *evaluation) {
	allows := r.Verb() == rule.Allow
	ev := &s.weighing
	*ev = evaluation{Situation: s, allows: allows, strict: allows, subject: subject{chosen: file}}
	result, holds := Result{Rule: r}, Yes
	if r.When != nil {
		holds = ev.holds(r.When, nil)
		if holds == No {
			result.Outcome, result.At = ev.miss()
			return result, nil
		}
	}
	found := ev.findings
	ev.negate()
	if r.Unless != nil {
		holds = min(holds, Yes-ev.holds(r.Unless, nil))
		if holds == No {
			result.Outcome, result.At = event.Unless, ev.decider()
			return result, nil
		}
	}
	for i := 0; r.Limits != nil && i < len(r.Limits.Exempt); i++ {
		exemption := &r.Limits.Exempt[i]
		if exemption.Until != "" && s.world.Now.Format(time.DateOnly) > exemption.Until {
			continue
		}
		holds = min(holds, Yes-ev.holds(&exemption.When, nil))
		if holds == No {
			result.Outcome, result.At = event.Exempt, exemption.Reason
			return result, nil
		}
	}
	switch {
	case holds == Yes && allows && !s.analysed():
		result.Outcome, result.At = event.NoMatch, NotAnalysed
		return result, nil
	case holds == Maybe && ev.err == nil:
		result.Outcome, result.At = event.Unknown, ev.doubt.Op.String()
		return result, nil
	case holds == Maybe:
		return s.doubtful(r, ev.err)
	}
	return result, &evaluation{Situation: s, findings: found}
}

// doubtful answers for conditions that cannot be judged. A script then runs, as it did before it had a when.
func (s *Situation) doubtful(r *rule.Rule, err error) (Result, *evaluation) {
	if r.Class == rule.Script {
		return Result{Rule: r}, &evaluation{Situation: s}
	}
	return s.failed(r, err), nil
}

func (ev *evaluation) decider() string {
	if ev.last == nil {
		return ""
	}
	return ev.last.Op.String()
}

// miss says why a rule's when did not hold.
func (ev *evaluation) miss() (event.Outcome, string) {
	switch {
	case ev.last == nil:
	case !ev.lacking:
		return event.NoMatch, "not " + ev.decider()
	case ev.last.Op == rule.History:
		return event.NoEvidence, ev.decider()
	case ev.last.Op == rule.Reply && strings.TrimSpace(ev.Event.Reply) == "",
		ev.last.Op == rule.Prompt && strings.TrimSpace(ev.Event.Prompt) == "":
		return event.NoText, ev.decider()
	}
	return event.NoMatch, ev.decider()
}

// failed is the result of a rule that cannot be judged: gates fail closed, nudges open.
func (s *Situation) failed(r *rule.Rule, err error) Result {
	result := Result{Rule: r, Outcome: event.Error, Err: err}
	result.Text = "could not be judged: " + err.Error()
	if s.Doubt(r, err).Decision == event.Ask {
		result.Verb = rule.Ask
	}
	return result
}
