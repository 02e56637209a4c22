// Package gates owns what may refuse: the actions deny, ask, allow, rewrite and
// check, the Stop budget, and the built-in gates.
package gates

import (
	"cmp"
	"errors"

	"hookmux/internal/event"
	"hookmux/internal/rules/action"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// Verdict is what a gate's main action came to.
type Verdict struct {
	Decision event.Decision
	Reason   string
	Outcome  event.Outcome
	Err      error // a fault; with a decision, one that did not cost it
}

// Decide carries out the main action of a gate that fired.
func Decide(wait action.Wait, hit *engine.Result) Verdict {
	main := &hit.Rule.Actions[0]
	verdict := Verdict{Outcome: event.Fired}
	switch main.Verb {
	case rule.Check:
		if verdict = check(wait, hit, main.Exec); verdict.Outcome == event.Passed && hit.Rewritten != nil {
			return check(wait, hit.Rewritten, main.Exec)
		}
		return verdict
	case rule.Deny:
		verdict.Decision = event.Deny
	case rule.Ask:
		verdict.Decision = event.Ask
	case rule.Allow:
		verdict.Decision = event.Allow
	default:
		return verdict
	}
	verdict.Reason, verdict.Err = action.Words(wait, hit, main)
	if verdict.Decision != event.Allow {
		verdict.Reason = cmp.Or(verdict.Reason, "A rule of this project stops this.")
	}
	return verdict
}

func check(wait action.Wait, hit *engine.Result, exec *rule.Exec) Verdict {
	ran, err := action.Run(wait, hit, exec, nil)
	failure, _ := errors.AsType[*action.Failure](err)
	switch {
	case err == nil && ran == 0:
		return Verdict{Outcome: event.Skipped}
	case err == nil:
		return Verdict{Outcome: event.Passed}
	case failure != nil && failure.Judged():
		return Verdict{Outcome: event.Fired, Decision: event.Deny, Reason: err.Error()}
	case failure != nil && failure.TimedOut:
		return Verdict{Outcome: event.Timeout, Err: err}
	}
	return Verdict{Outcome: event.Error, Err: err}
}
