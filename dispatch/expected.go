package dispatch

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/turn/drain"
)

// expectEdits notes the files that a tool is about to change, in case the hook
// after the call is never run, is killed or cannot queue them.
func (r *run) expectEdits() {
	e := r.event
	if !r.set.Draining() || event.Merge(r.answers...).Decision == event.Deny {
		return
	}
	if e.Class == event.Shell {
		r.note(drain.Started(r.session, e.Agent))
	}
	if !r.mayBeExpected() {
		return
	}
	if paths := r.call.Written(); len(paths) > 0 {
		r.note(r.session.Expect(callID(e), e.Agent, paths))
	}
}

// reportedEdits is called once a call's edits are in the queue.
func (r *run) reportedEdits() {
	if r.mayBeExpected() {
		r.session.Reported(callID(r.event))
	}
}

// callID pairs the events before and after a call. For a host that gives no id, the file does.
func callID(e *event.Event) string { return cmp.Or(e.ToolUseID, e.Path) }

func (r *run) mayBeExpected() bool {
	e := r.event
	mayGoUnreported := e.Writes() || (e.Class == event.Shell && e.Has(event.UnreportedEnds))
	return mayGoUnreported && callID(e) != ""
}

// queueUnreported queues, at a stop, the expected edits that happened and were never reported.
func (r *run) queueUnreported() {
	e := r.event
	done := func(agent string) bool {
		return agent == e.Agent || (e.Agent == "" && !slices.Contains(e.Running, agent))
	}
	unknown, err := r.session.Unreported(done, func(paths []string) error { return drain.Queue(r.scope, e, paths) })
	if unknown > 0 {
		r.tell("hookmux has lost its record of an edit, which may be untested. Run the tests yourself.")
	}
	if err != nil {
		r.note(err)
		r.tell("hookmux cannot queue edits, so some are untested: " + err.Error())
	}
}
