package install

import (
	"context"
	"fmt"
	"os"

	"hookmux/internal/report/probe"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Planner is Install, Migrate or Uninstall.
type Planner func(scope.Scope, Options) (*Plan, error)

// Run makes a plan and carries it out, while no other run can do either.
func Run(ctx context.Context, plan Planner, sc scope.Scope, opts Options) (*Plan, error) {
	unlock, errLock := backup.Lock(ctx, opts.host().Settings().Nearest(sc))
	if errLock == nil {
		defer unlock()
	}
	p, err := plan(sc, opts)
	switch {
	case err != nil:
		return nil, err
	case errLock != nil && len(p.Changes) > 0:
		return nil, errLock
	}
	return p, p.apply(ctx)
}

// apply proves that the registered command works, and then makes the changes.
func (p *Plan) apply(ctx context.Context) error {
	if p.probe != nil {
		if err := probe.Run(ctx, p.host, p.sc, *p.probe); err != nil {
			return fmt.Errorf("nothing was changed, because the command to be registered does not work: %w", err)
		}
		p.Probed = true
	}
	edits := make([]backup.Change, len(p.Changes))
	for i, c := range p.Changes {
		edits[i] = c.edit
		if c.edit.Before.Exists {
			p.Backups = p.sc.Show(p.store.Dir)
		}
	}
	if len(edits) > 0 {
		if err := p.store.Apply(string(p.verb), edits); err != nil {
			return err
		}
	}
	for _, edit := range edits {
		if !edit.After.Exists {
			p.removeEmptyParents(edit.Path)
		}
	}
	p.Applied = true
	return nil
}

func (p *Plan) removeEmptyParents(path string) {
	ours := func(dir string) bool {
		return paths.Inside(p.sc.Dir, dir) || paths.Inside(p.layout.Dir(p.sc), dir)
	}
	for dir := range paths.Upward(paths.Dir(path)) {
		if !ours(dir) {
			return
		}
		info, err := os.Lstat(dir)
		if err != nil || !info.IsDir() || os.Remove(dir) != nil { // a symbolic link stays
			return
		}
	}
}
