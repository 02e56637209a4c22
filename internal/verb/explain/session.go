package explain

import (
	"time"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/scope"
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
	decision := call.Decide(set, engine.DryRun{WasAsked: session.OpenAsks(sc.Base, e.Session).Has(e)})
	report := newReport(set, call, decision)
	report.predict(decision.Results, e, sc)
	if !e.Is(event.EndsTurn) || decision.Answer.Decision != event.Deny {
		return report
	}
	var refusals []gates.Refusal
	for i := range decision.Results {
		if hit := &decision.Results[i]; hit.Outcome == event.Fired && hit.Verb == rule.Deny {
			refusals = append(refusals, gates.Refusing(hit, hit.Text))
		}
	}
	report.Held = gates.Foresee(past, set, call, refusals).Held
	if report.Held != "" {
		report.Decision = noDecision
	}
	return report
}
