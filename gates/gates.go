// Package gates owns what may refuse: the actions deny, ask, allow, rewrite and
// check, and the built-in gates. Decide carries one out.
package gates

import (
	"cmp"
	"errors"

	"hookmux/internal/event"
	"hookmux/internal/rules/action"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// Result is what a gate's main action came to.
type Result struct {
	Decision event.Decision
	Reason   string
	Outcome  event.Outcome
	Err      error // a fault; with a decision, one that did not cost it
}

// Decide carries out the main action of a gate that fired.
func Decide(wait action.Wait, hit *engine.Result) Result {
	result := carryOut(wait, hit)
	if result.Decision == event.Deny && hit.Asks() {
		result.Decision = event.Ask
	}
	if result.Decision != event.None {
		result.Reason = hit.WithRoute(result.Reason)
	}
	return result
}

func carryOut(wait action.Wait, hit *engine.Result) Result {
	main := &hit.Rule.Actions[0]
	result := Result{Outcome: event.Fired}
	switch main.Verb {
	case rule.Check:
		result = check(wait, hit, main.Exec)
		if result.Outcome == event.Passed && hit.Rewritten != nil {
			return check(wait, hit.Rewritten, main.Exec)
		}
		return result
	case rule.Deny:
		result.Decision = event.Deny
	case rule.Ask:
		result.Decision = event.Ask
	case rule.Allow:
		result.Decision = event.Allow
	default:
		return result
	}
	result.Reason, result.Err = action.Words(wait, hit, main)
	if result.Decision != event.Allow {
		result.Reason = cmp.Or(result.Reason, "A rule of this project stops this.")
	}
	return result
}

func check(wait action.Wait, hit *engine.Result, exec *rule.Exec) Result {
	ran, err := action.Run(wait, hit, exec, nil)
	failure, _ := errors.AsType[*action.Failure](err)
	switch {
	case err == nil && ran == 0:
		return Result{Outcome: event.Skipped}
	case err == nil:
		return Result{Outcome: event.Passed}
	case failure != nil && failure.Judged():
		return Result{Outcome: event.Fired, Decision: event.Deny, Reason: err.Error()}
	case failure != nil && failure.TimedOut:
		return Result{Outcome: event.Timeout, Err: err}
	}
	return Result{Outcome: event.Error, Err: err}
}
