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
	"hookmux/internal/state/drain"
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

const blockPreface = "The user has already seen your reply, so do not repeat it. Do what is missing, then say only what is new."

// drain tests the turn's edits.
func (r *run) drain() {
	if !r.set.Draining() || r.event.Compacting {
		return
	}
	stale := gates.StillRed(r.session, r.call)
	for _, result := range r.testEdits() {
		r.drained(result)
		if settles(result.Trace) {
			stale = slices.DeleteFunc(stale, func(old gates.Refusal) bool { return old.ID == result.Trace.ID })
		}
	}
	for _, old := range stale {
		r.stop.refusals = append(r.stop.refusals, old)
		r.line.Rules = append(r.line.Rules, trace.Rule{
			ID: old.ID, Rev: old.Rev, Kind: "drain", Outcome: trace.Held, Action: string(rule.Deny), Reason: old.Reason,
		})
	}
}

// settles reports whether a drain run replaces what was known of its entry.
func settles(line trace.Rule) bool {
	switch line.Outcome {
	case trace.Green, trace.Red, trace.NoTests:
		return true
	}
	return line.Outcome == trace.Skipped && strings.HasPrefix(line.At, "no_") // what was red is gone
}

func (r *run) drained(result drain.Result) {
	if result.Message != "" {
		r.tell(result.Message)
	}
	if result.Trace.ID != "" {
		r.line.Rules = append(r.line.Rules, result.Trace)
	}
	d := result.Entry
	switch {
	case d == nil:
		r.line.Error = cmp.Or(r.line.Error, result.Message)
	case result.Trace.Outcome == trace.Green:
		r.note(r.session.Record(r.event.Agent, engine.Entry{Time: r.line.Time, Tool: engine.DrainTool, Command: d.Run, Cwd: r.event.Cwd}))
		if r.event.Agent == "" { // only the main thread has run again all that was red
			r.note(nudges.Withdraw(r.session, r.failureOf(d.ID)))
		}
	case result.Trace.Outcome != trace.Red:
	case d.OnRed == rule.Context:
		r.stop.notes = append(r.stop.notes, nudges.Note{Text: signed(d.ID, result.Report), About: r.failureOf(d.ID)})
	case d.OnRed == rule.Message:
		r.tell(signed(d.ID, result.Report))
	default:
		r.stop.refusals = append(r.stop.refusals, gates.Refusal{ID: d.ID, Rev: d.Rev, Reason: result.Report, Drain: true})
	}
}

// failureOf names an entry's failure in the event's worktree, which a green run there ends.
func (r *run) failureOf(id string) string { return id + " " + r.call.Root() }

// endTurn merges the refusals into one block, or lets the turn end and says
// what still fails. Then it queues the feedback.
func (r *run) endTurn() {
	if refusals := r.stop.refusals; len(refusals) > 0 {
		ruling := gates.Spend(r.session, r.set, r.call, refusals)
		r.note(ruling.Err)
		r.line.Stop = &trace.Stop{Spent: ruling.Spent, Budget: r.set.StopBudget, Failing: ruling.Held != ""}
		if ruling.Held == "" {
			r.block(refusals)
		} else {
			r.letGo(refusals, ruling)
		}
	}
	notes := r.stop.notes
	if len(notes) == 0 {
		return
	}
	var all string
	for i := range notes {
		if r.event.Name == event.SubagentStop {
			notes[i].Text = "From the end of a subagent's work (" + cmp.Or(r.event.AgentType, "agent") + "): " + notes[i].Text
		}
		all += "\n" + notes[i].Text
	}
	if err := nudges.Queue(r.session, notes); err != nil {
		r.note(err)
		r.tell("hookmux could not queue this for the model (" + err.Error() + "):" + all)
		return
	}
	r.line.Queued = len(notes)
}

func (r *run) block(refusals []gates.Refusal) {
	reasons := []string{blockPreface}
	for _, refusal := range refusals {
		reasons = append(reasons, signed(refusal.ID, refusal.Reason))
	}
	r.answers = append(r.answers, event.Answer{Decision: event.Deny, Reason: strings.Join(reasons, "\n\n")})
	r.note(gates.KeepRed(r.session, r.call, refusals))
}

func (r *run) letGo(refusals []gates.Refusal, ruling gates.Ruling) {
	why := "nothing has changed since the last refusal"
	// An edit by git or by a script goes unseen, and may have mended it.
	if slices.ContainsFunc(refusals, func(refusal gates.Refusal) bool { return refusal.Stale }) {
		why = "it has seen no edit to test since the last refusal"
	}
	if ruling.Held == gates.Spent {
		why = "the Stop budget is spent (stop_budget: " + strconv.Itoa(r.set.StopBudget) + ")"
		if ruling.Err != nil {
			why = "it cannot count its Stop refusals (" + ruling.Err.Error() + ")"
		} else if ruling.Spent < r.set.StopBudget {
			why = "the session's Stop budget is spent (session_budget: " + strconv.Itoa(r.set.SessionBudget) + ")"
		}
	}
	message := "hookmux lets the turn end, as " + why + ". This still fails:"
	for _, refusal := range refusals {
		if refusal.Stale {
			refusal.Reason = "When it last ran: " + refusal.Reason
		}
		message += "\n" + signed(refusal.ID, text.Ends(refusal.Reason, 1500))
		r.stop.notes = append(r.stop.notes, nudges.Note{
			Text: "The last turn ended while this still failed: " + signed(refusal.ID, refusal.Reason), About: r.failureOf(refusal.ID),
		})
		for i := range r.line.Rules {
			if line := &r.line.Rules[i]; line.ID == refusal.ID && line.Action == string(rule.Deny) {
				if line.At = ruling.Held; line.Outcome == trace.Fired {
					line.Outcome = trace.Held
				}
			}
		}
	}
	r.tell(message)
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
	r.note(err)
	r.answers = append(r.answers, event.Answer{Context: strings.Join(notes, "\n")})
	r.line.Delivered = len(notes)
}
