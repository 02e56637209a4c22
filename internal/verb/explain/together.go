package explain

import (
	"cmp"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/report/why"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// userScope is the Scope of a row that Join has added.
const userScope = "user"

// Join adds what the user's rules make of the same event. The host obeys the stricter answer.
func (r *Report) Join(user *Report) {
	for _, row := range user.Rules {
		if row.ID != gates.UserOnly {
			row.Scope = userScope
			r.Rules = append(r.Rules, row)
		}
	}
	if event.DecisionNamed(user.Decision) > event.DecisionNamed(r.Decision) {
		r.Decision = user.Decision
		r.Held = user.Held
	}
}

// keepForUser adds the gate that is in no rule file, if it refuses the call.
func (r *Report) keepForUser(call *engine.Situation) {
	reason := ""
	if gates.MayActAsUser(call.Event) {
		reason = gates.ActsAsUser(call)
	}
	if reason = cmp.Or(reason, gates.FollowedActsAsUser(call)); reason != "" {
		r.Decision = event.Deny.String()
		r.Rules = append(r.Rules, Row{Finding: why.Finding{
			ID: gates.UserOnly, Outcome: event.Fired, Action: rule.Deny,
			Because: "it is always in force", Text: reason,
		}})
	}
}
