package drain

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/turn/program"
)

// inOrder returns the entries that are on: the formatters, then the others, each as written.
func inOrder(set *rule.Set) []*rule.Drain {
	var formatters, others []*rule.Drain
	for i := range set.Drains {
		switch entry := &set.Drains[i]; {
		case entry.Mode == rule.Off:
		case program.Named(entry.Runner).Formats:
			formatters = append(formatters, entry)
		default:
			others = append(others, entry)
		}
	}
	return append(formatters, others...)
}

// drainWorktree tests a batch, under the worktree's lock if it starts a command.
func (d *drain) drainWorktree(ctx context.Context, b *batch) error {
	if b.root == "" {
		return d.test(ctx, b)
	}
	unlock, err := lockWorktree(ctx, d.scope, b.root, 0)
	if err != nil {
		jobs := d.jobsToStart(ctx, b)
		if len(jobs) == 0 {
			return d.test(ctx, b)
		}
		began := time.Now()
		unlock, err = lockWorktree(ctx, d.scope, b.root, d.wait)
		d.wait -= time.Since(began)
		if err != nil {
			d.postpone(ctx, jobs, err)
			return nil
		}
	}
	defer unlock()
	// Before we had the lock, edits may have come, or another stop may have tested these.
	l, err := d.queue.load()
	if err != nil {
		return err
	}
	b = d.batches(l)[b.root]
	if b == nil {
		return nil
	}
	return d.test(ctx, b)
}

func (d *drain) jobsToStart(ctx context.Context, b *batch) (jobs []*job) {
	files := d.files(ctx, b)
	for _, entry := range d.entries {
		jobs = append(jobs, d.plan(ctx, b, entry, files)...)
	}
	return slices.DeleteFunc(jobs, func(j *job) bool {
		_, idle := j.idle()
		return idle
	})
}

// plan returns an entry's jobs, and marks those that need not run.
func (d *drain) plan(
	ctx context.Context, b *batch, entry *rule.Drain, files map[string]edited,
) []*job {
	files = b.withRetries(entry, files)
	jobs := planWithCare(ctx, entry, b.root, files)
	for _, j := range jobs {
		switch held := d.held[entry]; {
		case held == atWhen:
			j.skip, j.why = held, `its "when" does not hold`
		case held == atUnless:
			j.skip, j.why = held, `its "unless" holds`
		case entry.Runner != "" && len(j.targets) > 0:
			j.why = j.coveredBy(d.calls(), files)
			if j.why != "" {
				j.skip = Covered
			}
		}
	}
	return jobs
}

// planWithCare lets a formatter rewrite only the files that the agent is known to have just
// written, since a person may be at work on the others. One that also lints checks those.
func planWithCare(
	ctx context.Context, entry *rule.Drain, root string, files map[string]edited,
) []*job {
	runner := program.Named(entry.Runner)
	if !runner.Formats {
		return plan(ctx, entry, root, files)
	}
	written, others := maps.Clone(files), maps.Clone(files)
	maps.DeleteFunc(written, func(_ string, file edited) bool { return !file.written })
	maps.DeleteFunc(others, func(_ string, file edited) bool { return file.written })
	jobs := plan(ctx, entry, root, written)
	if runner.Lints {
		for _, j := range plan(ctx, entry, root, others) {
			j.runner.OnlyChecks = true
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// test runs the entries, neighbours that are parallel side by side, and then
// updates the ledger. Each is planned when its turn comes, since an earlier one
// can create or remove files.
func (d *drain) test(ctx context.Context, b *batch) error {
	files := d.files(ctx, b)
	b.before = d.beforeSession(ctx, b)
	defer b.before.remove()
	b.alone = d.withoutOthers(ctx, b)
	defer b.alone.remove()
	var all []run
	for entries := d.entries; len(entries) > 0 && !slices.ContainsFunc(all, run.interrupted); {
		n := 1
		for n < len(entries) && entries[0].Parallel && entries[n].Parallel {
			n++
		}
		results := sideBySide(entries[:n], func(entry *rule.Drain) []run {
			return d.runEntry(ctx, b, entry, files)
		})
		for i, runs := range results {
			d.runs[entries[i]] = append(d.runs[entries[i]], runs...)
			all = append(all, runs...)
		}
		entries = entries[n:]
	}
	if slices.ContainsFunc(all, run.interrupted) {
		return nil
	}
	if slices.ContainsFunc(all, func(r run) bool { return r.took > 0 }) && git.Top(b.root) != "" {
		disownChanges(d.session, d.event.Agent, slices.Collect(maps.Keys(files)))
	}
	change := func(l *ledger) {
		if slices.ContainsFunc(all, func(r run) bool { return r.at == atOthers }) {
			return // all of it is tested again when they have finished
		}
		l.remove(b.edits)
		if len(files) > 0 {
			d.replaceRetries(l, b.root, all)
		}
	}
	hasNews := func(r run) bool { return r.Outcome == event.Red || r.message() != "" }
	if d.damaged || slices.ContainsFunc(all, hasNews) {
		d.untold = append(d.untold, change)
		return nil
	}
	return d.queue.update(change)
}

func (d *drain) runEntry(
	ctx context.Context, b *batch, entry *rule.Drain, files map[string]edited,
) (runs []run) {
	jobs := d.plan(ctx, b, entry, files)
	deadline := time.Now().Add(entry.Timeout)
	for _, j := range jobs {
		r := d.blame(ctx, b, d.execute(ctx, j, time.Until(deadline)), deadline)
		runs = append(runs, r.withoutFalsePass())
		if runs[len(runs)-1].interrupted() {
			break
		}
	}
	return runs
}

// sideBySide calls work for all entries at once. A panic reaches the caller, who can answer for it.
func sideBySide(entries []*rule.Drain, work func(*rule.Drain) []run) [][]run {
	results := make([][]run, len(entries))
	panics := make([]any, len(entries))
	var group sync.WaitGroup
	for i, entry := range entries {
		group.Go(func() {
			defer func() { panics[i] = recover() }()
			results[i] = work(entry)
		})
	}
	group.Wait()
	for _, cause := range panics {
		if cause != nil {
			panic(cause)
		}
	}
	return results
}

// replaceRetries keeps, of all that this stop has tried in a worktree, what has yet to pass.
func (d *drain) replaceRetries(l *ledger, root string, runs []run) {
	left := map[string][]string{}
	for _, r := range runs {
		if r.needsRetry() {
			left[r.entry.ID] = append(left[r.entry.ID], r.causes...)
		}
	}
	held := map[string]bool{}
	for entry, why := range d.held {
		held[entry.ID] = why != ""
	}
	l.Retries = slices.DeleteFunc(l.Retries, func(old retry) bool {
		return old.Root == root && d.answersFor(old.Agent) && !held[old.Entry]
	})
	for _, id := range slices.Sorted(maps.Keys(left)) {
		l.Retries = append(l.Retries, retry{
			Agent: d.event.Agent, Root: root, Entry: id, Files: distinct(left[id]),
		})
	}
}

// postpone records why jobs could not have their worktree's lock. Their edits stay queued.
func (d *drain) postpone(ctx context.Context, jobs []*job, cause error) {
	for _, j := range jobs {
		r := run{job: j}
		switch {
		case ctx.Err() != nil:
			r.Outcome, r.at = event.Skipped, atInterrupted
		case !errors.Is(cause, disk.ErrBusy):
			r.Outcome, r.Cause = event.Error, cause.Error()
		case nested(j.root):
			r.Outcome, r.at = event.Skipped, atNested
		default:
			r.Outcome = event.Busy
		}
		d.runs[j.entry] = append(d.runs[j.entry], r)
	}
}
