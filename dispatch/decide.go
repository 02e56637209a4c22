package dispatch

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/script"
	"hookmux/internal/state/session"
	"hookmux/nudges"
)

// decide judges the rules and the scripts' conditions, carries the rules out while
// the scripts run, and merges what they all say.
func (r *run) decide() {
	e, situation := r.Event, r.turn.Situation
	r.Line.Rules = slices.Grow(r.Line.Rules, len(r.set.Rules)+len(r.set.Scripts))
	decision := situation.Decide(r.set)
	chosen := script.Judge(r.set.Scripts, situation)
	r.remember() // before anything that can be slow, and so be killed

	scripts := script.Start(r.wait, chosen, e, r.scope)
	rules := performer{Turn: r.turn}
	if scripts.Running() && e.Is(event.CanRewrite|event.CanAllow) {
		rules.checkEarly(decision.Results)
		decision.Rewrite(scripts.Rewritten())
	}
	for i := range decision.Results {
		decision.Add(rules.perform(&decision.Results[i]))
	}
	for _, result := range scripts.Wait() {
		r.Trace(result.Trace)
		decision.Add(r.turn.Budget(result.Trace.ID, r.turn.Postpone(result.Answer)))
	}
	r.Add(decision.Answer(e.Name == event.PermissionRequest && r.wasAsked()))
}

// remember adds the event to the session's history. If it cannot, the user is
// told: with a prompt, and with a tool call if a rule would miss it.
func (r *run) remember() {
	situation := r.turn.Situation
	err := situation.RememberFor(r.set)
	if err == nil {
		return
	}
	r.Note(err)
	if r.Event.Name == event.UserPromptSubmit || len(r.set.Histories()) > 0 {
		r.TellOnce("unwritable "+situation.Turn(), "hookmux cannot write its state, "+
			"so the trace and `history` conditions miss calls: "+err.Error())
	}
}

// wasAsked reports whether an earlier answer put this call to the user. With no
// record, any call may have been.
func (r *run) wasAsked() bool {
	asks := session.OpenAsks(r.scope.Base, r.Event.Session)
	return asks.Has(r.Event) || !asks.Kept()
}

// carryContext takes context that the host would drop, before a call or after a failed one,
// to the next result.
func (r *run) carryContext() {
	switch e := r.Event; {
	case (e.Name == event.PreToolUse || e.Is(event.HasOutput)) && !e.Is(event.CanContext):
		nudges.Hold(&r.Box)
	case e.Is(event.HasOutput):
		before, _ := event.Lookup(event.PreToolUse)
		if row, _ := r.host.Table().Row(before); row.Lacks&event.CanContext != 0 {
			nudges.Release(&r.Box)
		}
	}
}
