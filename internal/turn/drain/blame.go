package drain

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/state/refusal"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/baseline"
	"hookmux/internal/turn/program"
)

// A red run is the agent's to mend only for the failures that are new: those that the user has
// not accepted, that were not there before the session, and that no running subagent has caused.

// blame settles whose fault a run's failures are. In doubt they are the agent's.
func (d *drain) blame(ctx context.Context, b *batch, r run, deadline time.Time) run {
	if r.Outcome == event.Green || r.at == Covered {
		d.observe(r, baseline.Tally{})
		d.accepted().Outdate(r.failing(nil))
	}
	if r.Outcome != event.Red {
		return r
	}
	began := time.Now()
	failures, named := r.failures()
	r.counts = baseline.Count(failures)
	excused := baseline.Tally(d.accepted().Counts(r.entry.ID, r.failing(nil).Dir))
	why := atAccepted
	if named && len(excused.Beyond(failures)) > 0 {
		why = ""
		old, err := d.oldFailures(ctx, b, r, failures, deadline)
		excused.Join(old)
		if err != nil && !errors.Is(err, errNoSnapshot) {
			r.doubt = err.Error()
		}
	}
	fresh := excused.Beyond(failures)
	// An old failure that a new one hides has not been mended.
	if named && !slices.ContainsFunc(fresh, func(f baseline.Failure) bool { return f.Hides }) {
		d.observe(r, r.counts)
	}
	switch {
	case len(fresh) == 0:
		r.Outcome, r.at = event.RedBefore, why
	case b.alone != nil && passesAlone(ctx, b.alone, r, excused, deadline):
		r.Outcome, r.at = event.Skipped, atOthers
	case named && len(fresh) < len(failures):
		r.fresh = fresh
	}
	r.took += time.Since(began)
	return r
}

// failures returns those of a red run, and whether they are all known by name.
func (r run) failures() (failures []baseline.Failure, named bool) {
	if r.cut {
		return baseline.Whole(r.output), false
	}
	if failures := baseline.Read(r.entry.Runner, r.output); len(failures) > 0 {
		return failures, true
	}
	// Turborepo's lines name only the tasks, in which anything might change.
	if len(r.entry.Failures) > 0 && len(r.Failures) > 0 && r.entry.Runner != "turbo" {
		return baseline.Whole(strings.Join(r.Failures, "\n")), false
	}
	return baseline.Whole(r.output), false
}

func (d *drain) accepted() refusal.Accepted { return refusal.Open(d.scope.Base).Accepted(d.scope) }

// failing describes a run for the user who may accept its failures.
func (r run) failing(counts baseline.Tally) refusal.Failing {
	return refusal.Failing{
		Entry: r.entry.ID, Dir: paths.Rel(r.root, r.dir), Targets: relative(r.dir, r.targets),
		Counts: counts,
	}
}

// passesAlone reports whether a job has no new failure without the edits of others.
func passesAlone(
	ctx context.Context, alone *past, r run, excused baseline.Tally, deadline time.Time,
) bool {
	again, err := alone.rerun(ctx, r.job, deadline)
	if err != nil || again.Outcome != event.Red {
		return err == nil
	}
	failures, _ := again.failures()
	return len(excused.Beyond(failures)) == 0
}

// history is what a session knows of one entry in one directory.
type history struct {
	Tree string `json:"tree,omitempty"` // the key of the tree in which Before ran
	// Before holds the failures before the session, by the digest of the targets. It is
	// nil for a run that told nothing for sure.
	Before map[string]baseline.Tally `json:"before,omitempty"`
	Seen   []observation             `json:"seen,omitempty"`
}

// observation is what failed on some targets at an earlier stop.
type observation struct {
	Targets  []string       `json:"targets"`
	Failures baseline.Tally `json:"failures"`
}

// undone returns the failures of a run that miss a file which the earlier stop still had. If
// the session made that file, the old files cannot show which tests it had mended.
func (o observation) undone(failures []baseline.Failure) []baseline.Failure {
	return slices.DeleteFunc(slices.Clone(failures), func(f baseline.Failure) bool {
		return !f.Hides || !slices.ContainsFunc(o.Targets, func(target string) bool {
			module := strings.TrimSuffix(strings.TrimSuffix(target, paths.Ext(target)), "/index")
			return strings.Contains(f.Key, "/"+paths.Base(module)) && !disk.Exists(target)
		})
	})
}

func (j *job) historyName() string {
	return "failures-" + scope.Hash(j.entry.ID+" "+j.entry.Rev+" "+j.dir) + ".json"
}

func (d *drain) editHistory(j *job, change func(*history)) error {
	d.memory.Lock()
	defer d.memory.Unlock()
	return session.Edit(d.session, j.historyName(), change)
}

// observe notes what fails now, so that what has been mended cannot break again as an old failure.
func (d *drain) observe(r run, failures baseline.Tally) {
	if r.entry.Runner == "" || !d.session.Has(snapshotName) {
		return
	}
	err := d.editHistory(r.job, func(h *history) {
		same := func(o observation) bool { return maps.Equal(o.Failures, failures) }
		if i := slices.IndexFunc(h.Seen, same); i >= 0 {
			h.Seen[i].Targets = distinct(append(h.Seen[i].Targets, r.targets...))
		} else {
			h.Seen = append(h.Seen, observation{r.targets, failures})
		}
	})
	if err != nil {
		d.session.Drop(snapshotName)
	}
}

// oldFailures returns the failures that a red run's entry had before the session, and at every
// stop since that tested the same.
func (d *drain) oldFailures(
	ctx context.Context, b *batch, r run, present []baseline.Failure, deadline time.Time,
) (baseline.Tally, error) {
	tree, err := b.before.tree()
	if err != nil {
		return nil, err
	}
	var h history
	if err := d.editHistory(r.job, func(stored *history) { h = *stored }); err != nil {
		return nil, err
	}
	if h.Tree != tree.Key || h.Before == nil {
		h.Tree = tree.Key
		h.Before = map[string]baseline.Tally{}
	}
	defer func() { _ = d.editHistory(r.job, func(stored *history) { *stored = h }) }() // or it runs again

	old := baseline.Tally{}
	for _, failures := range h.Before {
		old.Join(failures)
	}
	if !old.Covers(r.counts) {
		failures, err := h.before(ctx, b.before, r, r.failedPart(), deadline)
		if err != nil {
			return nil, err
		}
		old.Join(failures)
	}
	for _, seen := range h.Seen {
		if seen.Failures.Covers(old.Common(r.counts)) {
			continue
		}
		for key := range baseline.Count(seen.undone(present)) {
			old[key] = min(old[key], seen.Failures[key])
		}
		then := *r.job
		then.targets, then.files = seen.Targets, seen.Targets
		failures, err := h.before(ctx, b.before, r, &then, deadline)
		if err != nil {
			return nil, err
		}
		for key, n := range failures {
			if seen.Failures[key] < n {
				old[key] = min(old[key], seen.Failures[key])
			}
		}
	}
	return old, nil
}

// failedPart returns the job that repeats a red run's failures, and as little else as it can.
func (r run) failedPart() *job {
	part := *r.job
	failed := r.runner.Failed(r.output, r.dir, r.targets)
	if !slices.Equal(failed, r.targets) && !program.RunsInOrder(r.entry.Run, r.dir, r.root) {
		part.targets = failed
	}
	return &part
}

var errUnclear = errors.New("its run on the old files was not conclusive")

// before returns a job's failures before the session. It runs the job there only once.
func (h *history) before(
	ctx context.Context, p *past, present run, j *job, deadline time.Time,
) (baseline.Tally, error) {
	key := scope.Hash(strings.Join(j.targets, "\x00"))
	if failures, known := h.Before[key]; known && failures == nil {
		return nil, errUnclear
	} else if known {
		return failures, nil
	}
	r, err := p.rerun(ctx, j, deadline)
	var failures []baseline.Failure
	if err == nil && r.Outcome == event.Red {
		var named bool
		failures, named = r.failures()
		if !named || baseline.LacksMore(r.output, present.output) {
			err = errUnclear
		}
	}
	if err == nil {
		h.Before[key] = baseline.Count(failures)
	} else if ctx.Err() == nil {
		h.Before[key] = nil
	}
	return h.Before[key], err
}
