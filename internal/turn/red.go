package turn

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/drain"
	"hookmux/internal/turn/feedback"
)

// drain tests the turn's edits. What was red at its last stop stays so until a run settles it.
func (t *Turn) drain() {
	stale := t.stillRed()
	for _, result := range t.testEdits() {
		t.report(result)
		stale = slices.DeleteFunc(stale, func(old Refusal) bool { return settles(result, old) })
	}
	t.keepFailing()
	for _, old := range stale {
		t.refusals = append(t.refusals, old)
		t.Trace(trace.Rule{
			ID: old.ID, Rev: old.Rev, Kind: trace.DrainKind,
			Outcome: event.Held, Action: string(rule.Deny), Reason: old.Reason,
		})
	}
}

// testEdits runs the drain, if the stop has edits to answer for.
func (t *Turn) testEdits() (results []drain.Result) {
	t.inheritEdits()
	t.queueUnreported()
	t.scanEdits()
	if !drain.Pending(t.Scope, t.Event) {
		return nil
	}
	results, t.dequeue = drain.Run(t.Wait(), t.Scope, t.Set, t.Session, t.Event)
	if slices.ContainsFunc(results, func(r drain.Result) bool { return r.Trace.Micros > 0 }) {
		t.Situation.Refresh() // the rules must see the files as the drain's commands left them
	}
	return results
}

// settles reports whether a drain run replaces what was known of an entry in one worktree.
func settles(result drain.Result, old Refusal) bool {
	if result.Trace.ID != old.ID {
		return false
	}
	return slices.ContainsFunc(result.Worktrees, func(w drain.Worktree) bool {
		if old.Root != "" && old.Root != w.Root { // release 0.1 kept no root
			return false
		}
		gone := w.Outcome == event.Skipped && strings.HasPrefix(w.At, "no_")
		judged := []event.Outcome{event.Red, event.RedBefore, event.NoTests}
		return gone || w.Passed() || slices.Contains(judged, w.Outcome)
	})
}

// report passes on what one drain entry did.
func (t *Turn) report(result drain.Result) {
	for _, notice := range result.Notices {
		if notice.Once != "" {
			t.TellOnce(notice.Once, notice.Text)
		} else {
			t.Tell(notice.Text)
		}
	}
	if result.Trace.ID != "" {
		t.Trace(result.Trace)
	}
	d, e := result.Entry, t.Event
	if d == nil {
		t.Line.Error = cmp.Or(t.Line.Error, result.Message)
		return
	}
	if result.Trace.Outcome == event.Green {
		run := engine.Entry{Time: t.Line.Time, Tool: engine.DrainTool, Command: d.Run, Cwd: e.Cwd}
		t.Note(t.Session.Record(e.Agent, run))
	}
	for _, w := range result.Worktrees {
		switch {
		case w.Outcome == event.Red:
			t.failed(d, w)
		case e.Agent != "": // only the main thread has run again all that was red
		case w.Passed() || w.Outcome == event.RedBefore:
			t.Note(feedback.Withdraw(t.Session, failureOf(d.ID, w.Root)))
		}
	}
}

// failed passes on an entry's red run in one worktree.
func (t *Turn) failed(d *rule.Drain, w drain.Worktree) {
	switch d.OnRed {
	case rule.Context:
		note := feedback.Note{Text: engine.Signed(d.ID, w.Report), About: failureOf(d.ID, w.Root)}
		t.notes = append(t.notes, note)
	case rule.Message:
		t.Tell(engine.Signed(d.ID, w.Report))
	default:
		t.Refuse(Refusal{ID: d.ID, Rev: d.Rev, Reason: w.Report, Root: w.Root, Drain: true})
		t.failing = append(t.failing, w.Failing...)
	}
}

// keepFailing puts the red runs that refuse a stop where `hookmux allow` finds them.
func (t *Turn) keepFailing() {
	if len(t.failing) == 0 {
		return
	}
	var rules []refusal.Rule
	for _, r := range t.refusals {
		if r.Drain && !r.Stale {
			locked := t.Scope.Policy != "" || t.Set.Locks(r.ID)
			rules = append(rules, refusal.Rule{ID: r.ID, Rev: r.Rev, Reason: r.Reason, Locked: locked})
		}
	}
	record := refusal.OfStop(t.Event, t.Scope, rules, t.failing, t.Line.Time)
	err := refusal.Open(t.Scope.Base).Add(record)
	t.Note(err)
	if err != nil || record.Locks() != nil {
		return
	}
	for i, r := range t.refusals {
		if r.Drain && !r.Stale {
			t.refusals[i].Record = record.ID()
		}
	}
}

// failureOf names an entry's failure in a worktree, which only a green run there ends.
func failureOf(id, root string) string { return id + " " + root }

// redRuns are the drain entries that blocked an agent's last stop.
type redRuns struct {
	Turn     string    `json:"turn"`
	Refusals []Refusal `json:"refusals"`
}

func redName(agent string) string { return "red-" + scope.Name(agent) + ".json" }

// stillRed returns the drain entries that blocked the turn's last stop.
func (t *Turn) stillRed() []Refusal {
	s, name := t.Session, redName(t.Event.Agent)
	if !s.Has(name) {
		return nil
	}
	var red redRuns
	load := func() (err error) {
		red, err = session.Load[redRuns](s, name)
		return err
	}
	if s.Locked(load) != nil {
		_ = load() // it can be read without the lock
	}
	if red.Turn != t.Situation.Turn() {
		return nil
	}
	for i := range red.Refusals {
		red.Refusals[i].Drain = true
		red.Refusals[i].Stale = true
	}
	return red.Refusals
}

// keepRed remembers the drain entries among the refusals that block a stop, so that
// the turn cannot end in silence if the model edits nothing more. The tested edits
// leave the queue once the answer is out, unless a red run cannot be remembered:
// then the next stop has to find it again.
func (t *Turn) keepRed(blocking []Refusal) {
	s, name := t.Session, redName(t.Event.Agent)
	red := slices.DeleteFunc(slices.Clone(blocking), func(r Refusal) bool { return !r.Drain })
	if len(red) > 0 {
		if err := session.Save(s, name, redRuns{t.Situation.Turn(), red}); err != nil {
			t.Note(err)
			return
		}
	} else if s.Has(name) {
		s.StageDrop(name)
	}
	if t.dequeue != nil {
		s.Later(t.dequeue)
	}
}
