package drain

import (
	"context"
	"iter"
	"slices"
	"time"

	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/runner"
	"hookmux/internal/text"
	"hookmux/internal/turn/program"
)

// Covered is the trace's word for an entry that the agent's own run has made needless.
const Covered = "covered"

// heldBack returns which of an entry's conditions keeps it from running, or "". In doubt it runs.
func heldBack(entry *rule.Drain, call *engine.Situation) skip {
	switch {
	case entry.When != nil && call.Probe(entry.When) == engine.No:
		return atWhen
	case entry.Unless != nil && call.Probe(entry.Unless) == engine.Yes:
		return atUnless
	}
	return ""
}

// judgeConditions settles each entry's when and unless, before any entry has changed a file.
func (d *drain) judgeConditions(ctx context.Context, edits []edit) {
	var lastEdit time.Time
	for _, e := range edits {
		if changed, stamp := lastChange(e.Path); stamp != gone && changed.After(lastEdit) {
			lastEdit = changed
		}
	}
	call := engine.Begin(d.event, &engine.World{
		Now: time.Now(), Root: d.scope.Root, Home: d.scope.Home, State: d.scope.Base,
		Hosts:   host.Catalog{},
		Memory:  editedAt{d.session, lastEdit},
		Machine: engine.Live{Context: func() context.Context { return ctx }},
	})
	for _, entry := range d.entries {
		d.held[entry] = heldBack(entry, call)
	}
}

// editedAt is a history that knows of an edit that no call showed.
type editedAt struct {
	engine.Memory
	when time.Time
}

// History marks the call that was the first to end after the edit.
func (m editedAt) History(agent string) iter.Seq[engine.Entry] {
	return func(yield func(engine.Entry) bool) {
		var newer *engine.Entry
		for entry := range m.Memory.History(agent) {
			if newer != nil {
				newer.Edited = newer.Edited || (newer.Time.After(m.when) && !entry.Time.After(m.when))
				if !yield(*newer) {
					return
				}
			}
			newer = &entry
		}
		if newer != nil {
			yield(*newer)
		}
	}
}

// Summary has none to give: those that are kept were made without the edit.
func (editedAt) Summary(string, *rule.Cond) engine.Summary { return engine.Summary{} }

func (editedAt) Summarize(string, *rule.Cond, engine.Summary) {}

// recentCalls returns the newest entries of the agent's history, newest first.
func (d *drain) recentCalls() (entries []engine.Entry) {
	const most = 100
	for entry := range d.session.History(d.event.Agent) {
		entries = append(entries, entry)
		if len(entries) == most {
			break
		}
	}
	return entries
}

// coveredBy returns the reason to skip a job if, since its files last changed,
// the agent's own runs have surely passed for all its targets. Otherwise it is "".
func (j *job) coveredBy(calls []engine.Entry, files map[string]edited) string {
	var changed, queued time.Time
	for _, file := range j.causes {
		changed, queued = later(changed, files[file].changed), later(queued, files[file].queued)
	}
	left := slices.Clone(j.targets)
	for _, call := range calls {
		if call.Time.Before(changed) {
			break
		}
		if mayWrite(call) && !call.Pending {
			passed := program.Passed(call.Command, call.Cwd)
			failed := call.Failed || call.Said&runner.TestsFailed != 0
			if failed && slices.ContainsFunc(passed, j.runner.Is) {
				break
			}
			left = slices.DeleteFunc(left, func(target string) bool {
				covers := func(c program.Run) bool { return j.runner.Covers(c, j.dir, target) }
				return !failed && call.Said != runner.NoTests && slices.ContainsFunc(passed, covers)
			})
			if len(left) == 0 {
				return "`" + text.Line(text.Head(call.Command, longestLine)) +
					"` has passed since the last edit"
			}
		}
		if call.Time.Before(queued) { // this was the call that made the edit
			break
		}
	}
	return ""
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
