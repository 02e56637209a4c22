package explain

import (
	"cmp"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/report/why"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn"
)

// Now judges e as the hook would at this moment, in the session that e names.
// It changes no state.
func Now(set *rule.Set, e *event.Event, sc scope.Scope) *Report {
	past := session.Open(sc.State, e.Session).ReadOnly()
	world := &engine.World{
		Now: time.Now(), Root: sc.Root, Home: sc.Home, State: sc.Base,
		Memory: past, Machine: engine.Live{}, Hosts: host.Catalog{},
	}
	call := engine.Begin(e, world)
	decision := call.Decide(set)
	answer := decision.DryRun(session.OpenAsks(sc.Base, e.Session).Has(e))
	choices := script.Judge(set.Scripts, call)
	report := newReport(call, set, why.Findings(set, call, decision.Results, choices))
	report.Decision = cmp.Or(answer.Decision.String(), noDecision)
	report.predict(len(decision.Results), choices, e, sc)
	report.keepForUser(call)
	if !e.Is(event.EndsTurn) || answer.Decision != event.Deny {
		return report
	}
	var refusals []turn.Refusal
	for i := range decision.Results {
		if hit := &decision.Results[i]; hit.Outcome == event.Fired && hit.Verb == rule.Deny {
			refusals = append(refusals, turn.Refusing(hit, hit.Text))
		}
	}
	report.Held = turn.Preview(past, set, call, refusals).Held
	if report.Held != "" {
		report.Decision = noDecision
	}
	return report
}
