package turn

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/turn/drain"
)

// expectEdits notes the files that a tool is about to change, in case the hook
// after the call is never run, is killed or cannot queue them.
func (t *Turn) expectEdits() {
	e := t.Event
	if !t.Set.Draining() || t.Merged().Decision == event.Deny {
		return
	}
	runs := (e.Class == event.Shell && !t.onlyReads()) || strings.HasPrefix(e.Tool, "mcp_")
	if runs || e.Writes() {
		t.prepare()
	}
	if runs {
		t.Note(drain.Started(t.Session, e))
	}
	if !mayGoUnreported(e) {
		return
	}
	if paths := t.Situation.Written(); len(paths) > 0 {
		t.Note(t.Session.Expect(callID(e), e.Agent, paths))
	}
}

func (t *Turn) onlyReads() bool {
	line, err := t.Situation.Shell()
	_, sure := line.Looks()
	return sure && err == nil
}

// prepare lets the drain see the worktree before the session's first edit.
func (t *Turn) prepare() { t.Note(drain.Prepare(t.Wait, t.Scope, t.Set, t.Session, t.Event)) }

// callID pairs the events before and after a call. For a host that gives no id, the file does.
func callID(e *event.Event) string { return cmp.Or(e.ToolUseID, e.Path) }

func mayGoUnreported(e *event.Event) bool {
	return (e.Writes() || e.Class == event.Shell) && callID(e) != ""
}

// queueEdits gives the drain the files that a finished tool call wrote.
func (t *Turn) queueEdits() {
	paths := t.Situation.Written()
	if len(paths) == 0 {
		return
	}
	if err := drain.Queue(t.Scope, t.Event, paths); err != nil {
		t.Note(err)
		t.TellOnce("queue "+t.Situation.Turn(),
			"hookmux cannot queue edits, so they will not be tested: "+err.Error())
		return
	}
	t.Line.Edits = len(paths)
	if mayGoUnreported(t.Event) {
		t.Session.Reported(callID(t.Event))
	}
}

// Salvage does what it can for the edits of a finished tool call whose payload
// could be read only in part.
func (t *Turn) Salvage(cause error) {
	e := t.Event
	if !t.Set.Draining() || !e.Is(event.HasOutput) || e.Reads() {
		return
	}
	t.Tell("hookmux could not read a tool call (" + cause.Error() + "), " +
		"so its edits may be untested.")
	if e.Session != "" {
		t.queueEdits()
	}
}

// queueUnreported queues, at a stop, the expected edits that happened and were never reported.
func (t *Turn) queueUnreported() {
	e := t.Event
	done := func(agent string) bool {
		return agent == e.Agent || (e.Agent == "" && !slices.Contains(e.Running, agent))
	}
	queue := func(paths []string) error { return drain.Queue(t.Scope, e, paths) }
	unknown, err := t.Session.Unreported(done, queue)
	if unknown > 0 {
		t.Tell("hookmux has lost its record of an edit, which may be untested. " +
			"Run the tests yourself.")
	}
	if err != nil {
		t.Note(err)
		t.Tell("hookmux cannot queue edits, so some are untested: " + err.Error())
	}
	for _, running := range e.Running { // or the scan would take an edit in progress for ours
		theirs := *e
		theirs.Agent = running
		isIt := func(agent string) bool { return agent == running && agent != e.Agent }
		queue := func(paths []string) error { return drain.Queue(t.Scope, &theirs, paths) }
		_, err := t.Session.ReadOnly().Unreported(isIt, queue)
		t.Note(err)
	}
}

// inheritEdits queues what the parent of a forked session has left untested.
func (t *Turn) inheritEdits() {
	if err := drain.Inherit(t.Wait, t.Scope, t.Session, t.Situation); err != nil {
		t.Note(err)
		t.Tell("hookmux cannot take over the edits from before this session was forked, " +
			"so some may be untested: " + err.Error())
	}
}

// scanEdits queues what the turn's commands have changed without showing it.
func (t *Turn) scanEdits() {
	if err := drain.Scan(t.Wait, t.Scope, t.Session, t.Situation); err != nil {
		t.Note(err)
		t.TellOnce("scan "+t.Situation.Turn(),
			"hookmux cannot see which files commands have changed, so some may be untested: "+
				err.Error())
	}
}

// carryEdits hands untested edits from a session that is cleared to the one that follows it.
func (t *Turn) carryEdits() {
	if t.Event.Name == event.SessionEnd && t.Event.Cleared && t.Set.Draining() {
		t.scanEdits() // of a turn that was interrupted
	}
	t.Note(drain.Carry(t.Scope, t.Event))
}
