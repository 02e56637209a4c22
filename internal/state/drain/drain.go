// Package drain owns the files that a turn edited: it queues them, and runs each
// drain entry over them once, when the turn ends.
package drain

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// Result is what one entry did at a stop, in all its directories and worktrees.
type Result struct {
	Entry   *rule.Drain // nil for a fault that belongs to no entry
	Trace   trace.Rule
	Report  string // for the model, if the run was red
	Message string // for the user, if the run could not judge the code
	// Worktrees holds what it did in each worktree in which it had work.
	Worktrees []Worktree
}

// Worktree is what one entry did in one checkout of the project.
type Worktree struct {
	Root       string
	Outcome    trace.Outcome
	At, Report string
}

// drain is the work of one stop.
type drain struct {
	scope   scope.Scope
	event   *event.Event
	queue   queue
	project project
	entries []*rule.Drain
	running []string      // the subagents that are still at work
	wait    time.Duration // what is left of the time to wait for locks
	runs    map[*rule.Drain][]run
	damaged bool            // the user has yet to hear that the queue was
	untold  []func(*ledger) // changes that wait until the stop has been answered
}

// Run tests the queued edits at a Stop or SubagentStop. It ends early with ctx.
// If the stop has edits to answer for, there is a result for each entry that is
// on, in the order written.
//
// Edits about which there is something to say stay queued until settle is called,
// so a hook that dies before it has answered finds the same at the next stop.
func Run(ctx context.Context, sc scope.Scope, set *rule.Set, e *event.Event) (results []Result, settle func() error) {
	d := &drain{
		scope: sc, event: e, queue: queueOf(sc, e.Session), project: projectOf(sc, e.Cwd),
		running: e.Running, wait: set.DrainWait, runs: map[*rule.Drain][]run{},
	}
	for i := range set.Drains {
		if set.Drains[i].Mode != rule.Off {
			d.entries = append(d.entries, &set.Drains[i])
		}
	}
	l, err := d.queue.load()
	if err != nil {
		return []Result{fault("the queue of edits cannot be read, so nothing was tested: " + err.Error())}, d.settle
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
	line := trace.Rule{ID: "drain", Kind: trace.DrainKind, Outcome: trace.Error, Reason: message}
	return Result{Trace: line, Message: "hookmux: " + message}
}

// answersFor reports whether this stop tests an agent's edits. A subagent tests
// its own; the main thread also those of subagents that have finished.
func (d *drain) answersFor(agent string) bool {
	if d.event.Name == event.SubagentStop {
		return agent != "" && agent == d.event.Agent && !d.event.Compacting
	}
	return agent == "" || !slices.Contains(d.running, agent)
}

// batch is what a stop has to test in one worktree.
type batch struct {
	root    string // "" for the edits outside the project
	edits   []edit
	retries []retry
}

func (d *drain) batches(l *ledger) map[string]*batch {
	batches := map[string]*batch{}
	for _, e := range l.Waiting {
		if !d.answersFor(e.Agent) {
			continue
		}
		root := d.project.rootOf(e.place())
		if batches[root] == nil {
			batches[root] = &batch{root: root}
		}
		batches[root].edits = append(batches[root].edits, e)
	}
	for _, old := range l.Retries {
		if b := batches[old.Root]; b != nil && d.answersFor(old.Agent) {
			b.retries = append(b.retries, old)
		}
	}
	return batches
}

// canonical follows the links among a path's folders. A file that is itself a
// link is tested under the name by which it was edited.
func canonical(path string) string {
	return filepath.Join(disk.Resolve(filepath.Dir(path)), filepath.Base(path))
}

// drainWorktree tests a batch, under the worktree's lock if it starts a command.
func (d *drain) drainWorktree(ctx context.Context, b *batch) error {
	files := d.files(b)
	var jobs []*job
	for _, entry := range d.entries {
		jobs = append(jobs, b.plan(entry, files)...)
	}
	if !slices.ContainsFunc(jobs, func(j *job) bool { _, idle := j.idle(); return !idle }) {
		return d.test(ctx, b, files)
	}
	began := time.Now()
	unlock, err := lockWorktree(ctx, d.scope, b.root, d.wait)
	d.wait -= time.Since(began)
	if err != nil {
		d.postpone(ctx, jobs, err)
		return nil
	}
	defer unlock()
	// While we waited, edits may have come, or another stop may have tested these.
	l, err := d.queue.load()
	if err != nil {
		return err
	}
	b = d.batches(l)[b.root]
	if b == nil {
		return nil
	}
	return d.test(ctx, b, d.files(b))
}

// files returns the files that a batch's edits stand for, each with the number of its edits.
func (d *drain) files(b *batch) map[string]int {
	files := map[string]int{}
	if b.root == "" {
		return files
	}
	for _, e := range b.edits {
		for _, file := range e.files() {
			files[canonical(file)] += e.Count
		}
	}
	return files
}

// plan returns an entry's jobs for the edited files and for its retries.
func (b *batch) plan(entry *rule.Drain, edited map[string]int) []*job {
	if len(edited) == 0 {
		return nil
	}
	files := maps.Clone(edited)
	for _, old := range b.retries {
		if old.Entry == entry.ID {
			for _, file := range old.Files {
				files[file] = edited[file]
			}
		}
	}
	return plan(entry, b.root, files)
}

// test runs the entries in order and then settles the ledger. Each is planned
// when its turn comes, since an earlier one can create or remove files.
func (d *drain) test(ctx context.Context, b *batch, files map[string]int) error {
	var retries []retry
	quiet := !d.damaged
	for _, entry := range d.entries {
		runs, deadline := d.runs[entry], time.Now().Add(entry.Timeout)
		for _, j := range b.plan(entry, files) {
			r := d.execute(ctx, j, time.Until(deadline))
			runs = append(runs, r)
			if r.at == atInterrupted {
				d.runs[entry] = runs
				return nil
			}
			quiet = quiet && r.outcome != trace.Red && r.message() == ""
			if r.needsRetry() {
				retries = append(retries, retry{Agent: d.event.Agent, Root: b.root, Entry: entry.ID, Files: j.files})
			}
		}
		d.runs[entry] = runs
	}
	change := func(l *ledger) {
		l.remove(b.edits)
		if len(files) > 0 {
			rerun := func(old retry) bool { return old.Root == b.root && d.answersFor(old.Agent) }
			l.Retries = append(slices.DeleteFunc(l.Retries, rerun), retries...)
		}
	}
	if quiet {
		return d.queue.update(change)
	}
	d.untold = append(d.untold, change)
	return nil
}

// postpone records why jobs could not have their worktree's lock. Their edits stay queued.
func (d *drain) postpone(ctx context.Context, jobs []*job, cause error) {
	for _, j := range jobs {
		r, idle := j.idle()
		switch {
		case idle:
			continue
		case ctx.Err() != nil:
			r.outcome, r.at = trace.Skipped, atInterrupted
		case !errors.Is(cause, disk.ErrBusy):
			r.outcome, r.cause = trace.Error, cause.Error()
		case nested(j.root):
			r.outcome, r.at = trace.Skipped, atNested
		default:
			r.outcome = trace.Busy
		}
		d.runs[j.entry] = append(d.runs[j.entry], r)
	}
}
