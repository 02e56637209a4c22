package dispatch

import (
	"strings"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/nudges"
)

// isEcho reports whether a prompt is only our refusal of a stop, on its way to
// the model. It starts no turn, and no gate may cancel it.
func (r *run) isEcho() bool {
	e := r.event
	return e.Name == event.UserPromptSubmit && e.Has(event.EchoedStops) && strings.Contains(e.Prompt, blockPreface)
}

// budgeted puts a script's refusal of a stop under the Stop budget, if the host
// has no cap of its own. It returns the rest of the answer.
func (r *run) budgeted(id string, said event.Answer) event.Answer {
	e := r.event
	if e.Is(event.EndsTurn) && e.Has(event.EndlessStops) && said.Decision == event.Deny {
		r.stop.refusals = append(r.stop.refusals, gates.Refusal{ID: id, Reason: said.Reason, Reply: e.Reply})
		said.Decision, said.Reason = event.None, ""
	}
	return said
}

// holdContext queues the context for a call under a host that would drop it. A
// refusal carries its own.
func (r *run) holdContext() {
	if r.event.Is(event.CanContext) {
		return
	}
	said := r.event.Fit(event.Merge(r.answers...))
	if said.Context == "" || said.Decision == event.Deny {
		return
	}
	if err := nudges.Hold(r.session, said.Context); err != nil {
		r.cannotQueue(err, "\n"+said.Context)
		return
	}
	r.line.Queued = 1
}

// releaseContext gives the model, with a call's result, what holdContext has queued.
func (r *run) releaseContext() {
	before, _ := event.Lookup(event.PreToolUse)
	if row, _ := r.host.Table().Row(before); row.Lacks&event.CanContext == 0 {
		return
	}
	held, err := nudges.Release(r.session)
	r.note(err)
	r.answers = append(r.answers, event.Answer{Context: strings.Join(held, "\n")})
	r.line.Delivered = len(held)
}
