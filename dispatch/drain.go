package dispatch

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/turn/drain"
)

// queueEdits gives the drain the files that a finished tool call wrote.
func (r *run) queueEdits() {
	if !r.set.Draining() {
		return
	}
	paths := r.call.Written()
	if len(paths) == 0 {
		return
	}
	if err := drain.Queue(r.scope, r.event, paths); err != nil {
		r.note(err)
		r.tellOnce("queue "+r.call.Turn(), "hookmux cannot queue edits, so they will not be tested: "+err.Error())
		return
	}
	r.line.Edits = len(paths)
	r.reportedEdits()
}

// queueUnreadable does what it can for the edits of a finished tool call whose
// payload could be read only in part.
func (r *run) queueUnreadable(cause error) {
	e := r.event
	if r.set == nil || !r.set.Draining() || !e.Is(event.HasOutput) || e.Reads() {
		return
	}
	r.tell("hookmux could not read a tool call (" + cause.Error() + "), so its edits may be untested.")
	if e.Session != "" {
		r.begin()
		r.queueEdits()
	}
}

// testEdits runs the drain, if the stop has edits to answer for.
func (r *run) testEdits() (results []drain.Result) {
	r.queueUnreported()
	r.scanEdits()
	if drain.Pending(r.scope, r.event) {
		results, r.stop.settle = drain.Run(r.wait(), r.scope, r.set, r.session, r.event)
		if slices.ContainsFunc(results, func(result drain.Result) bool { return result.Trace.Micros > 0 }) {
			r.begin() // the rules must see the files as the drain's commands have left them
		}
	}
	return results
}

// scanEdits queues what the turn's commands have changed without showing it.
func (r *run) scanEdits() {
	if err := drain.Scan(r.wait, r.scope, r.session, r.call); err != nil {
		r.note(err)
		r.tellOnce("scan", "hookmux cannot see which files commands have changed, so some may be untested: "+err.Error())
	}
}

// beginTurn is called at a prompt.
func (r *run) beginTurn() {
	if r.set.Draining() {
		drain.Begin(r.session)
	}
}
