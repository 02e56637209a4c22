package drain

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/runner"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/baseline"
)

// past is a worktree without some edits, in which a job that was red runs again. It is
// worked out, and then built, only when that is first needed.
type past struct {
	tree   func() (*baseline.Tree, error)
	copy   func() (*baseline.Copy, error)
	folder string
	built  bool // the folder is this stop's to remove
}

func (d *drain) newPast(
	ctx context.Context, name string, tree func() (*baseline.Tree, error),
) *past {
	// Every session uses one path, under the worktree's lock. That keeps the compilers' caches warm.
	folder := paths.Join(paths.Dir(d.queue.dir), "past."+scope.Hash(name))
	p := &past{tree: sync.OnceValues(tree), folder: folder}
	p.copy = sync.OnceValues(func() (*baseline.Copy, error) {
		tree, err := p.tree()
		if err != nil {
			return nil, err
		}
		p.built = true
		return tree.Copy(ctx, p.folder)
	})
	return p
}

func (p *past) remove() {
	if p != nil && p.built {
		_ = os.RemoveAll(p.folder) // what is left goes with the next copy, or expires
	}
}

var errNoSnapshot = errors.New("hookmux has not seen the worktree before the session's edits")

func (d *drain) snapshotOf(ctx context.Context, root string) (*baseline.Snapshot, error) {
	d.memory.Lock()
	snapshot, _ := session.Load[*baseline.Snapshot](d.session, snapshotName)
	d.memory.Unlock()
	if snapshot == nil || git.Top(root) == "" {
		return nil, errNoSnapshot
	}
	return snapshot.For(ctx, git.Top(root))
}

// beforeSession is a batch's worktree without any edit of the session.
func (d *drain) beforeSession(ctx context.Context, b *batch) *past {
	return d.newPast(ctx, b.root, func() (*baseline.Tree, error) {
		snapshot, err := d.snapshotOf(ctx, b.root)
		if err != nil {
			return nil, err
		}
		return snapshot.Before(ctx, d.queue.allEdits())
	})
}

// withoutOthers is a batch's worktree without the edits of the subagents that are still at
// work there. It is nil if there are none.
func (d *drain) withoutOthers(ctx context.Context, b *batch) *past {
	ours := editsOf(b.edits).Paths
	theirs := slices.DeleteFunc(editsOf(b.unfinished).Paths, func(path string) bool {
		return slices.Contains(ours, path)
	})
	if len(theirs) == 0 || git.Top(b.root) == "" {
		return nil
	}
	return d.newPast(ctx, "others "+b.root, func() (*baseline.Tree, error) {
		snapshot, err := d.snapshotOf(ctx, b.root)
		if err != nil { // a guess will do, since the edits are tested again in any case
			snapshot = baseline.Committed(ctx, git.Top(b.root), disk.Resolve(d.scope.Base))
		}
		return snapshot.Without(ctx, baseline.Edits{Paths: theirs})
	})
}

// rerun runs a job in a past worktree, on those of its files that are there.
func (p *past) rerun(ctx context.Context, j *job, deadline time.Time) (run, error) {
	c, err := p.copy()
	if err != nil {
		return run{}, err
	}
	absent := func(path string) bool { return !disk.Exists(c.Path(path)) }
	old := *j
	old.targets = slices.DeleteFunc(slices.Clone(j.targets), absent)
	old.files = slices.DeleteFunc(slices.Clone(j.files), absent)
	if absent(j.dir) || old.lacks() != "" {
		return run{job: &old, Result: runner.Result{Outcome: event.NoTests}}, nil
	}
	command := old.command(ctx, p.folder, time.Until(deadline))
	command.Env = c.Env(j.entry.ID, command.Env)
	r := old.start(ctx, command.Moved(c.Relocate, c.Path))
	if r.Outcome != event.Green && r.Outcome != event.Red && r.Outcome != event.NoTests {
		return r, errors.New("its run there ended as " + string(r.Outcome))
	}
	r.output, err = c.Output(r.output)
	return r, errors.Join(err, c.CheckImports(j.entry.ID, j.entry.Runner))
}
