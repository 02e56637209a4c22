package dispatch

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/turn/drain"
	"hookmux/nudges"
)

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
			ID: old.ID, Rev: old.Rev, Kind: trace.DrainKind,
			Outcome: event.Held, Action: string(rule.Deny), Reason: old.Reason,
		})
	}
}

// settles reports whether a drain run replaces what was known of an entry in one worktree.
func settles(result drain.Result, old gates.Refusal) bool {
	return result.Trace.ID == old.ID && slices.ContainsFunc(result.Worktrees, func(w drain.Worktree) bool {
		if old.Root != "" && old.Root != w.Root { // release 0.1 kept no root
			return false
		}
		gone := w.Outcome == event.Skipped && strings.HasPrefix(w.At, "no_") // what was red no longer exists
		return gone || w.Passed() || w.Outcome == event.Red || w.Outcome == event.NoTests
	})
}

func (r *run) drained(result drain.Result) {
	for _, notice := range result.Notices {
		if notice.Once != "" {
			r.tellOnce(notice.Once, notice.Text)
		} else {
			r.tell(notice.Text)
		}
	}
	if result.Trace.ID != "" {
		r.line.Rules = append(r.line.Rules, result.Trace)
	}
	d := result.Entry
	if d == nil {
		r.line.Error = cmp.Or(r.line.Error, result.Message)
		return
	}
	if result.Trace.Outcome == event.Green {
		evidence := engine.Entry{Time: r.line.Time, Tool: engine.DrainTool, Command: d.Run, Cwd: r.event.Cwd}
		r.note(r.session.Record(r.event.Agent, evidence))
	}
	for _, w := range result.Worktrees {
		switch {
		case w.Outcome == event.Red:
			r.failed(d, w)
		case w.Passed() && r.event.Agent == "": // only the main thread has run again all that was red
			r.note(nudges.Withdraw(r.session, failureOf(d.ID, w.Root)))
		}
	}
}

// failed passes on an entry's red run in one worktree.
func (r *run) failed(d *rule.Drain, w drain.Worktree) {
	switch d.OnRed {
	case rule.Context:
		note := nudges.Note{Text: engine.Signed(d.ID, w.Report), About: failureOf(d.ID, w.Root)}
		r.stop.notes = append(r.stop.notes, note)
	case rule.Message:
		r.tell(engine.Signed(d.ID, w.Report))
	default:
		refusal := gates.Refusal{ID: d.ID, Rev: d.Rev, Reason: w.Report, Root: w.Root, Drain: true}
		r.stop.refusals = append(r.stop.refusals, refusal)
	}
}

// failureOf names an entry's failure in a worktree, which only a green run there ends.
func failureOf(id, root string) string { return id + " " + root }

// keepRed lets the tested edits go once the answer is out, unless a red run
// cannot be remembered: then the next stop has to find it again.
func (r *run) keepRed(blocking []gates.Refusal) {
	if err := gates.KeepRed(r.session, r.call, blocking); err != nil {
		r.note(err)
	} else if r.stop.settle != nil {
		r.session.Later(r.stop.settle)
	}
}
