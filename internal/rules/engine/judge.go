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

	hit *inquiry // set if the conditions held
}

// Judge evaluates every rule that is routed to the event, in order, and spends
// their once and count limits. No rule's fault keeps another from running.
func (c *Call) Judge(set *rule.Set) []Result {
	c.noteCompaction()
	results := make([]Result, 0, len(set.Rules))
	input, began, spent := c.Event.Input, time.Now(), time.Duration(0)
	parts := c.parts()
	for i := range set.Rules {
		r := &set.Rules[i]
		switch {
		case !r.Routed(c.Event):
			continue
		case parts != nil && takesParts(r):
			results = append(results, judgeParts(r, parts)...)
		default:
			results = append(results, c.judge(r, input))
		}
		last := &results[len(results)-1]
		if last.Input != "" && r.Mode == rule.Enforce {
			input = last.Input
		}
		last.Took = time.Since(began) - spent
		spent += last.Took
	}
	if input != c.Event.Input {
		c.review(results, input)
	}
	return results
}

func (c *Call) judge(r *rule.Rule, input string) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = c.failed(r, fmt.Errorf("panic: %v", cause))
		}
	}()
	if r.Class != rule.Script && c.Event.Compacting {
		return Result{Rule: r, Outcome: event.Skipped, At: "compaction"}
	}
	if r.Class == rule.Script && !r.RunsUnder(host.Of(c.Event).Name()) {
		return Result{Rule: r, Outcome: event.Skipped, At: "host"}
	}
	result, q := c.weigh(r)
	if q == nil {
		return result
	}
	result.hit = q
	// A limit that cannot be kept must not cost a refusal.
	if held, err := q.spend(r); err != nil && (r.Class == rule.Nudge || r.Verb() == rule.Allow) {
		return c.failed(r, err)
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

// weigh judges a rule's conditions. It returns the inquiry if they all hold,
// and otherwise the result that says why not.
func (c *Call) weigh(r *rule.Rule) (Result, *inquiry) {
	result, hit := c.weighFor(r, nil)
	if result.Outcome == event.Unknown && c.weighing.asked {
		return c.weighEach(r)
	}
	return result, hit
}

// weighFor is weigh with "{file}" chosen, or else unknown.
func (c *Call) weighFor(r *rule.Rule, file *command.File) (Result, *inquiry) {
	allows := r.Verb() == rule.Allow
	q := &c.weighing
	*q = inquiry{Call: c, allows: allows, strict: allows, subject: subject{chosen: file}}
	result, holds := Result{Rule: r}, Yes
	if r.When != nil {
		holds = q.holds(r.When, nil)
		if holds == No {
			result.Outcome, result.At = q.miss()
			return result, nil
		}
	}
	found := q.findings
	q.negate()
	if r.Unless != nil {
		holds = min(holds, Yes-q.holds(r.Unless, nil))
		if holds == No {
			result.Outcome, result.At = event.Unless, q.decider()
			return result, nil
		}
	}
	for i := 0; r.Limits != nil && i < len(r.Limits.Exempt); i++ {
		exemption := &r.Limits.Exempt[i]
		if exemption.Until != "" && c.world.Now.Format(time.DateOnly) > exemption.Until {
			continue
		}
		holds = min(holds, Yes-q.holds(&exemption.When, nil))
		if holds == No {
			result.Outcome, result.At = event.Exempt, exemption.Reason
			return result, nil
		}
	}
	switch {
	case holds == Yes && allows && !c.analysed():
		result.Outcome, result.At = event.NoMatch, NotAnalysed
		return result, nil
	case holds == Maybe && q.err == nil:
		result.Outcome, result.At = event.Unknown, q.doubt.Op.String()
		return result, nil
	case holds == Maybe:
		return c.doubtful(r, q.err)
	}
	return result, &inquiry{Call: c, findings: found}
}

// doubtful answers for conditions that cannot be judged. A script then runs, as it did before it had a when.
func (c *Call) doubtful(r *rule.Rule, err error) (Result, *inquiry) {
	if r.Class == rule.Script {
		return Result{Rule: r}, &inquiry{Call: c}
	}
	return c.failed(r, err), nil
}

func (q *inquiry) decider() string {
	if q.last == nil {
		return ""
	}
	return q.last.Op.String()
}

// miss says why a rule's when did not hold.
func (q *inquiry) miss() (event.Outcome, string) {
	switch {
	case q.last == nil:
	case !q.lacking:
		return event.NoMatch, "not " + q.decider()
	case q.last.Op == rule.History:
		return event.NoEvidence, q.decider()
	case q.last.Op == rule.Reply && strings.TrimSpace(q.Event.Reply) == "",
		q.last.Op == rule.Prompt && strings.TrimSpace(q.Event.Prompt) == "":
		return event.NoText, q.decider()
	}
	return event.NoMatch, q.decider()
}

// failed is the result of a rule that cannot be judged: gates fail closed, nudges open.
func (c *Call) failed(r *rule.Rule, err error) Result {
	result := Result{Rule: r, Outcome: event.Error, Err: err}
	result.Text = "could not be judged: " + err.Error()
	if c.Doubt(r, err).Decision == event.Ask {
		result.Verb = rule.Ask
	}
	return result
}
