package dispatch

import (
	"time"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// checkEarly runs the gates' checks on the original input while the scripts run. Before a
// call the rules wait for the scripts, which may rewrite it; at other events they do not.
func (a *actor) checkEarly(results []engine.Result) {
	if !a.event.Is(event.CanRewrite | event.CanAllow) {
		return
	}
	a.checked = map[*rule.Rule]gates.Verdict{}
	for i := range results {
		hit := &results[i]
		if hit.Verb != rule.Check || hit.Outcome != event.Fired || hit.Rule.Mode != rule.Enforce {
			continue
		}
		original, began := *hit, time.Now()
		original.Rewritten = nil
		a.guarded(func() { a.checked[hit.Rule] = gates.Decide(a.wait, &original) })
		hit.Took += time.Since(began)
	}
}

// verdict carries out a gate's main action, or what is left of it after an early check.
func (a *actor) verdict(hit *engine.Result) gates.Verdict {
	early, checked := a.checked[hit.Rule]
	switch {
	case !checked:
		return gates.Decide(a.wait, hit)
	case early.Outcome == event.Passed && hit.Rewritten != nil:
		return gates.Decide(a.wait, hit.Rewritten)
	}
	return early
}
