package dispatch

import (
	"slices"
	"strings"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/trace"
)

// This file gives the user a way past a refusal, and keeps the agent from taking it.

// keepForUser refuses a call that would take the user's way past, whatever the rules are.
func (r *run) keepForUser() (refused bool) {
	if !gates.MayActAsUser(r.Event) {
		return false
	}
	r.turn = r.newTurn()
	return r.refuseForUser(gates.ActsAsUser(r.turn.Situation))
}

// refuseForUser refuses the call for a reason of that gate's, unless that is "".
func (r *run) refuseForUser(reason string) (refused bool) {
	if reason == "" {
		return false
	}
	r.Add(event.Answer{Decision: event.Deny, Reason: engine.Signed(gates.UserOnly, reason)})
	r.Trace(trace.Rule{
		ID: gates.UserOnly, Outcome: event.Fired, Action: event.Deny.String(), Reason: reason,
	})
	return true
}

// wayPast lets a call that is held back through, if the user has allowed it. Otherwise it
// keeps the call for `hookmux allow`, and says so.
func (r *run) wayPast() {
	e := r.Event
	if !e.Is(event.BeforeCall) || r.refuseForUser(gates.FollowedActsAsUser(r.turn.Situation)) ||
		r.Silent() {
		return
	}
	said := e.Fit(r.Merged())
	refused := said.Decision == event.Deny || said.Halt
	unfitRewrite := e.Fit(event.Answer{Input: said.Input}).Decision == event.Deny
	if (!refused && said.Decision != event.Ask) || unfitRewrite {
		return
	}
	record := refusal.Of(e, r.scope, r.objections(said), r.Line.Time)
	record.Asked = !refused
	store := refusal.Open(r.scope.Base)
	if store.Spend(record) {
		r.letThrough(said.Input)
		return
	}
	err := store.Add(record)
	r.Note(err)
	if refused && err == nil {
		r.Add(advice(record, said.Decision))
	}
}

// objections lists who held the call back. If no rule did, hookmux itself has. All of an
// organisation's policy counts as locked.
func (r *run) objections(said event.Answer) (rules []refusal.Rule) {
	for i := range r.Line.Rules {
		entry := &r.Line.Rules[i]
		listed := slices.ContainsFunc(rules, func(o refusal.Rule) bool { return o.ID == entry.ID })
		if entry.Objects() && !listed {
			rules = append(rules, refusal.Rule{ID: entry.ID, Rev: entry.Rev, Reason: entry.Reason})
		}
	}
	if rules == nil {
		rules = []refusal.Rule{{ID: "hookmux", Reason: said.Reason}}
	}
	for i := range rules {
		rules[i].Locked = r.scope.Policy != "" || r.set.Locks(rules[i].ID)
	}
	return rules
}

// letThrough leaves the call to the host's own permissions.
func (r *run) letThrough(rewritten string) {
	r.Withdraw()
	r.recordAsk(rewritten) // so that no rule answers the host's dialog either
	for i := range r.Line.Rules {
		if entry := &r.Line.Rules[i]; entry.Objects() && entry.Outcome == event.Fired {
			entry.Outcome = event.Allowed
		}
	}
}

// advice tells the user the way past a refusal, and the model to leave that to the user.
func advice(record *refusal.Record, decision event.Decision) event.Answer {
	const toModel = "Do not work around this refusal: do as it says, or ask the user"
	if locks := record.Locks(); locks != nil {
		return event.Answer{
			Decision: decision, Reason: toModel + ".",
			Message: "hookmux: this call cannot be allowed, since a rule is locked: " +
				strings.Join(locks, ", "),
		}
	}
	line := refusal.AllowLine(record.ID())
	return event.Answer{
		Decision: decision, Reason: toModel + ", who can type: " + line,
		Message: "hookmux: to let this call through once, type: " + line,
	}
}
