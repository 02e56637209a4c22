package dispatch

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
)

// remember adds the event to the session's history. If it cannot, the user is
// told: with a prompt, and with a tool call if a rule would miss it.
func (r *run) remember() {
	err := r.call.Remember()
	if err == nil {
		return
	}
	r.note(err)
	if r.event.Name == event.UserPromptSubmit || len(r.set.Histories()) > 0 {
		r.tellOnce("unwritable "+r.call.Turn(),
			"hookmux cannot write its state, so the trace and `history` conditions miss calls: "+err.Error())
	}
}

// reportLosses tells the user of damaged state. What an earlier call could not
// report is looked for only where a turn starts or ends, so a tool call pays nothing.
func (r *run) reportLosses() {
	e := r.event
	if r.call == nil || !e.Is(event.CanMessage) {
		return
	}
	betweenTurns := e.Is(event.EndsTurn) || e.Name == event.UserPromptSubmit
	if paths := r.session.Damage(betweenTurns); paths != nil {
		r.tell("hookmux found state of this session damaged or deleted. Queued feedback, a failing test run, " +
			"history or a count may be lost with it: " + strings.Join(paths, ", "))
	}
	if betweenTurns && trace.HasGap(r.scope.State) {
		r.tell("hookmux: " + trace.GapWarning)
		r.session.Later(func() error {
			trace.ForgetGap(r.scope.State)
			return nil
		})
	}
}

// settle spends what the call consumed, now that its answer is out. A host that
// sends a signal has given up on the answer, so nothing is spent then.
func (r *run) settle() {
	if r.session == nil {
		return
	}
	for i := range r.line.Rules {
		if line := &r.line.Rules[i]; r.inVain(line) {
			r.session.Refund(line.ID)
		}
	}
	interrupted := r.interrupted()
	r.note(r.session.Settle(r.written && !interrupted))
	if r.session.Grown() && !interrupted {
		r.call.Summarize(r.set)
	}
}

// inVain reports whether a rule used its once or count to no effect: a gate whose
// check gave no verdict, or context for a prompt that was refused.
func (r *run) inVain(line *trace.Rule) bool {
	switch line.Outcome {
	case event.Error, event.Timeout:
		isItsGate := func(g rule.Rule) bool { return g.ID == line.ID && g.Class == rule.Gate }
		return slices.ContainsFunc(r.set.Rules, isItsGate)
	case event.Fired:
		refusedPrompt := r.event.Name == event.UserPromptSubmit && r.line.Decision == event.Deny.String()
		return refusedPrompt && line.Action == string(rule.Context)
	}
	return false
}
