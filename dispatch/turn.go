package dispatch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
	"hookmux/nudges"
)

// stop is what the rules and the drain have to say at the end of a turn.
type stop struct {
	refusals []gates.Refusal
	notes    []nudges.Note // for the next prompt
	settle   func() error  // takes the tested edits out of the queue; nil if none were tested
}

const blockPreface = "The user has already seen your reply, so do not repeat it. " +
	"Do what is missing, then say only what is new."

// endTurn merges the refusals into one block, or lets the turn end and says
// what still fails. Then it queues the feedback.
func (r *run) endTurn() {
	var blocking []gates.Refusal
	if refusals := r.stop.refusals; len(refusals) > 0 {
		ruling := gates.Ruling{Held: gates.Halted}
		if !event.Merge(r.answers...).Halt {
			ruling = gates.Spend(r.session, r.set, r.call, refusals)
		}
		r.note(ruling.Err)
		r.line.Stop = &trace.Stop{Spent: ruling.Spent, Budget: r.set.StopBudget, Failing: ruling.Held != ""}
		if ruling.Held == "" {
			blocking = refusals
			r.block(refusals)
		} else {
			r.letGo(refusals, ruling)
		}
	}
	if r.set.Draining() {
		r.keepRed(blocking)
	}
	r.queueNotes()
}

func (r *run) queueNotes() {
	notes := r.stop.notes
	if len(notes) == 0 {
		return
	}
	var all string
	for i := range notes {
		if r.event.Name == event.SubagentStop {
			source := "From the end of a subagent's work (" + cmp.Or(r.event.AgentType, "agent") + "): "
			notes[i].Text = source + notes[i].Text
		}
		all += "\n" + notes[i].Text
	}
	if err := nudges.Queue(r.session, notes); err != nil {
		r.cannotQueue(err, all)
		return
	}
	r.line.Queued = len(notes)
}

// cannotQueue gives the user the lines that the model will not get.
func (r *run) cannotQueue(err error, lines string) {
	r.note(err)
	r.tell("hookmux could not queue this for the model (" + err.Error() + "):" + lines)
}

func (r *run) block(refusals []gates.Refusal) {
	reasons := []string{blockPreface}
	for _, refusal := range refusals {
		reasons = append(reasons, engine.Signed(refusal.ID, refusal.Reason))
	}
	r.answers = append(r.answers, event.Answer{Decision: event.Deny, Reason: strings.Join(reasons, "\n\n")})
}

// whyLetGo completes "hookmux lets the turn end, as".
func (r *run) whyLetGo(refusals []gates.Refusal, ruling gates.Ruling) string {
	stale := slices.ContainsFunc(refusals, func(refusal gates.Refusal) bool { return refusal.Stale })
	switch {
	case ruling.Held == gates.Halted:
		return "a script has halted it"
	case ruling.Held == gates.Repeat && stale: // an edit that went unseen may have mended it
		return "it has seen no edit to test since the last refusal"
	case ruling.Held == gates.Repeat:
		return "nothing has changed since the last refusal"
	case ruling.Err != nil:
		return "it cannot count its Stop refusals (" + ruling.Err.Error() + ")"
	case ruling.Spent < r.set.StopBudget:
		return "the session's Stop budget is spent (session_budget: " + strconv.Itoa(r.set.SessionBudget) + ")"
	}
	return "the Stop budget is spent (stop_budget: " + strconv.Itoa(r.set.StopBudget) + ")"
}

// letGo tells the user, and queues for the model, what still fails.
func (r *run) letGo(refusals []gates.Refusal, ruling gates.Ruling) {
	message := "hookmux lets the turn end, as " + r.whyLetGo(refusals, ruling) + ". This still fails:"
	for _, refusal := range refusals {
		if refusal.Stale {
			refusal.Reason = "When it last ran: " + refusal.Reason
		}
		message += "\n" + engine.Signed(refusal.ID, text.Ends(refusal.Reason, 1500))
		r.stop.notes = append(r.stop.notes, nudges.Note{
			Text:  "The last turn ended while this still failed: " + engine.Signed(refusal.ID, refusal.Reason),
			About: failureOf(refusal.ID, refusal.Root),
		})
		r.traceHeld(refusal.ID, ruling.Held)
	}
	r.tell(message)
}

func (r *run) traceHeld(id, why string) {
	for i := range r.line.Rules {
		line := &r.line.Rules[i]
		if line.ID != id || line.Action != string(rule.Deny) {
			continue
		}
		line.At = why
		if line.Outcome == event.Fired {
			line.Outcome = event.Held
		}
	}
}

// deliver adds the queued feedback to a prompt that is not refused.
func (r *run) deliver() {
	sofar := event.Merge(r.answers...)
	if sofar.Decision == event.Deny || sofar.Halt {
		return
	}
	room := event.ContextCap
	if sofar.Context != "" {
		room -= event.Units(sofar.Context) + 1
	}
	notes, err := nudges.Deliver(r.session, r.event.PromptID, room)
	if err != nil {
		r.note(err)
		r.tell("hookmux cannot update the queued feedback, so it may come late or twice: " + err.Error())
	}
	r.answers = append(r.answers, event.Answer{Context: strings.Join(notes, "\n")})
	r.line.Delivered = len(notes)
}
