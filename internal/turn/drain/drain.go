// Package drain owns the files that a turn edited: it queues them, and runs each
// drain entry over them once, when the turn ends.
//
// During a turn, each edit is appended to the session's queue (queue.go). At its end, Scan
// adds what commands have changed unseen, and Run, where reading should start, does the
// rest. It sorts the edits into a batch for each worktree (batch.go), plans an entry's jobs
// there (job.go), leaves out those that the agent has run itself (skip.go), runs the others
// under the worktree's lock (schedule.go, run.go) and words the results (report.go). A red
// run is the agent's only for its new failures (blame.go, past.go). The ledger (ledger.go)
// keeps what has yet to pass for the next stop.
package drain

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/session"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
)

// Result is what one entry did at a stop, in all its directories and worktrees.
type Result struct {
	Entry   *rule.Drain // nil for a fault that belongs to no entry
	Trace   trace.Rule
	Report  string // for the model, if the run was red
	Message string // for the user, if the run could not judge the code
	// Notices are the lines of Message.
	Notices []Notice
	// Worktrees holds what it did in each worktree in which it had work.
	Worktrees []Worktree
}

// Notice is something that the user should know.
type Notice struct {
	Text string
	Once string // its subject, if it is worth saying only once a session
}

// Worktree is what one entry did in one checkout of the project.
type Worktree struct {
	Root       string
	Outcome    event.Outcome
	At, Report string
	Failing    []refusal.Failing // its red runs, for the user who may accept them
}

// Passed reports whether the edits are known to be sound, by the entry's run or by the agent's own.
func (w Worktree) Passed() bool { return w.Outcome == event.Green || w.At == Covered }

// drain is the work of one stop.
type drain struct {
	scope   scope.Scope
	event   *event.Event
	session *session.Session
	queue   queue
	project project
	entries []*rule.Drain
	held    map[*rule.Drain]skip  // by when or unless
	calls   func() []engine.Entry // the agent's latest
	wait    time.Duration         // what is left of the time to wait for locks
	runs    map[*rule.Drain][]run
	memory  sync.Mutex      // for the session, among entries that run side by side
	damaged bool            // the user has yet to hear that the queue was
	untold  []func(*ledger) // changes that wait until the stop has been answered
}

// Run tests the queued edits at a Stop or SubagentStop. It ends early with ctx.
// If the stop has edits to answer for, there is a result for each entry that is
// on, in the order in which they ran.
//
// Edits about which there is something to say stay queued until settle is called,
// so a hook that dies before it has answered finds the same at the next stop.
func Run(
	ctx context.Context, sc scope.Scope, set *rule.Set, s *session.Session, e *event.Event,
) (results []Result, settle func() error) {
	d := &drain{
		scope: sc, event: e, session: s, queue: queueOf(sc, e.Session), project: projectOf(sc, e.Cwd),
		entries: inOrder(set), wait: set.DrainWait,
		held: map[*rule.Drain]skip{}, runs: map[*rule.Drain][]run{},
	}
	d.calls = sync.OnceValue(d.recentCalls)
	l, err := d.queue.load()
	if err != nil {
		const cause = "the queue of edits cannot be read, so nothing was tested: "
		return []Result{fault(cause + err.Error())}, d.settle
	}
	var faults []Result
	d.damaged = l.damaged
	if l.damaged {
		const effect = "so some edits may be untested. Run the tests yourself."
		faults = append(faults, fault("part of the queue in "+d.queue.dir+" was damaged, "+effect))
	}
	batches := d.batches(l)
	if len(batches) == 0 && len(l.Waiting) == 0 {
		batches[""] = &batch{} // nothing but damage: put it behind us
	}
	isConditional := func(entry *rule.Drain) bool { return entry.When != nil || entry.Unless != nil }
	if slices.ContainsFunc(d.entries, isConditional) {
		d.judgeConditions(ctx, l.Waiting)
	}
	for _, root := range slices.Sorted(maps.Keys(batches)) {
		if err := d.drainWorktree(ctx, batches[root]); err != nil {
			const cause = "the queue of edits cannot be updated, so they will be tested again: "
			faults = append(faults, fault(cause+err.Error()))
		}
	}
	for _, entry := range d.entries {
		if runs, considered := d.runs[entry]; considered {
			results = append(results, merge(entry, runs))
		}
	}
	return append(results, faults...), d.settle
}

func (d *drain) settle() error {
	if len(d.untold) == 0 {
		return nil
	}
	return d.queue.update(func(l *ledger) {
		for _, change := range d.untold {
			change(l)
		}
	})
}

func fault(message string) Result {
	line := trace.Rule{ID: "drain", Kind: trace.DrainKind, Outcome: event.Error, Reason: message}
	message = "hookmux: " + message
	return Result{Trace: line, Message: message, Notices: []Notice{{Text: message}}}
}
