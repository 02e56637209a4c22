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
		stale = slices.DeleteFunc(stale, func(old gates.Refusal) bool { return settles(result, old) })
	}
	for _, old := range stale {
		r.stop.refusals = append(r.stop.refusals, old)
		r.line.Rules = append(r.line.Rules, trace.Rule{
			ID: old.ID, Rev: old.Rev, Kind: "drain", Outcome: trace.Held, Action: string(rule.Deny), Reason: old.Reason,
		})
	}
}

// settles reports whether a drain run replaces what was known of an entry in one worktree.
func settles(result drain.Result, old gates.Refusal) bool {
	return result.Trace.ID == old.ID && slices.ContainsFunc(result.Worktrees, func(w drain.Worktree) bool {
		if old.Root != "" && old.Root != w.Root { // release 0.1 kept no root
			return false
		}
		gone := w.Outcome == trace.Skipped && strings.HasPrefix(w.At, "no_") // what was red no longer exists
		return gone || w.Outcome == trace.Green || w.Outcome == trace.Red || w.Outcome == trace.NoTests
	})
}

func (r *run) drained(result drain.Result) {
	if result.Message != "" {
		r.tell(result.Message)
	}
	if result.Trace.ID != "" {
		r.line.Rules = append(r.line.Rules, result.Trace)
	}
	d := result.Entry
	if d == nil {
		r.line.Error = cmp.Or(r.line.Error, result.Message)
		return
	}
	if result.Trace.Outcome == trace.Green {
		evidence := engine.Entry{Time: r.line.Time, Tool: engine.DrainTool, Command: d.Run, Cwd: r.event.Cwd}
		r.note(r.session.Record(r.event.Agent, evidence))
	}
	for _, w := range result.Worktrees {
		switch {
		case w.Outcome == trace.Red:
			r.failed(d, w)
		case w.Outcome == trace.Green && r.event.Agent == "": // only the main thread has run again all that was red
			r.note(nudges.Withdraw(r.session, failureOf(d.ID, w.Root)))
		}
	}
}

// failed passes on an entry's red run in one worktree.
func (r *run) failed(d *rule.Drain, w drain.Worktree) {
	switch d.OnRed {
	case rule.Context:
		r.stop.notes = append(r.stop.notes, nudges.Note{Text: engine.Signed(d.ID, w.Report), About: failureOf(d.ID, w.Root)})
	case rule.Message:
		r.tell(engine.Signed(d.ID, w.Report))
	default:
		refusal := gates.Refusal{ID: d.ID, Rev: d.Rev, Reason: w.Report, Root: w.Root, Drain: true}
		r.stop.refusals = append(r.stop.refusals, refusal)
	}
}

// failureOf names an entry's failure in a worktree, which only a green run there ends.
func failureOf(id, root string) string { return id + " " + root }

// endTurn merges the refusals into one block, or lets the turn end and says
// what still fails. Then it queues the feedback.
func (r *run) endTurn() {
	var blocking []gates.Refusal
	if refusals := r.stop.refusals; len(refusals) > 0 {
		ruling := gates.Spend(r.session, r.set, r.call, refusals)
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

// keepRed lets the tested edits go once the answer is out, unless a red run
// cannot be remembered: then the next stop has to find it again.
func (r *run) keepRed(blocking []gates.Refusal) {
	if err := gates.KeepRed(r.session, r.call, blocking); err != nil {
		r.note(err)
	} else if r.stop.settle != nil {
		r.session.Later(r.stop.settle)
	}
}

func (r *run) queueNotes() {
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
		reasons = append(reasons, engine.Signed(refusal.ID, refusal.Reason))
	}
	r.answers = append(r.answers, event.Answer{Decision: event.Deny, Reason: strings.Join(reasons, "\n\n")})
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
		message += "\n" + engine.Signed(refusal.ID, text.Ends(refusal.Reason, 1500))
		r.stop.notes = append(r.stop.notes, nudges.Note{
			Text:  "The last turn ended while this still failed: " + engine.Signed(refusal.ID, refusal.Reason),
			About: failureOf(refusal.ID, refusal.Root),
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
	if err != nil {
		r.note(err)
		r.tell("hookmux cannot update the queued feedback, so it may come late or twice: " + err.Error())
	}
	r.answers = append(r.answers, event.Answer{Context: strings.Join(notes, "\n")})
	r.line.Delivered = len(notes)
}
