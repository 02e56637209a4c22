package drain

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/baseline"
)

const (
	snapshotName = "snapshot.json"
	keptName     = "snapshot" // the folder with its copies of uncommitted files
	// triedName is an empty file. Without it, no snapshot has been tried for the session.
	triedName = "snapshot-tried"

	snapshotTimeout = 5 * time.Second
)

// Prepare notes the worktree's state, for telling old failures from new ones. It does
// so at each prompt until the session has an edit, or before the first call that may
// write if it has seen no prompt.
func Prepare(
	wait func() context.Context, sc scope.Scope, set *rule.Set, s *session.Session, e *event.Event,
) error {
	readyMade := func(entry rule.Drain) bool { return entry.Runner != "" && entry.Mode == rule.Enforce }
	if !slices.ContainsFunc(set.Drains, readyMade) {
		return nil
	}
	q := queueOf(sc, e.Session)
	tried := disk.Exists(s.Path(triedName))
	if tried && (e.Name != event.UserPromptSubmit || disk.Size(q.logFile()) > 0) {
		return nil
	}
	// Parallel calls wait here, so that none of them writes before the snapshot is whole.
	return s.Locked(func() error {
		if !tried && disk.Exists(s.Path(triedName)) {
			return nil
		}
		defer func() { _ = disk.Touch(s.Path(triedName)) }()
		p := projectOf(sc, e.Cwd)
		root := p.rootOf(disk.Resolve(e.Cwd))
		if root == "" {
			root = p.root
		}
		if git.Top(root) == "" || mayHaveEdited(q, s, e.Cwd) {
			return nil
		}
		return takeSnapshot(wait(), s, git.Top(root), disk.Resolve(sc.Base))
	})
}

func mayHaveEdited(q queue, s *session.Session, cwd string) bool {
	l, err := q.load()
	return err != nil || l.damaged || l.Read+l.Copied > 0 || len(l.Retries) > 0 ||
		s.Expects() || len(workBefore(time.Now(), s, cwd)) > 0
}

func takeSnapshot(ctx context.Context, s *session.Session, top, state string) error {
	ctx, cancel := context.WithTimeout(ctx, snapshotTimeout)
	defer cancel()
	s.Drop(snapshotName)
	if err := os.RemoveAll(s.Path(keptName)); err != nil {
		return err
	}
	snapshot, err := baseline.Take(ctx, top, s.Path(keptName), state)
	if err != nil {
		return err
	}
	syncClock(s)
	// Git will not report uncommitted work that a command discards.
	known := stamps{}
	for path := range snapshot.Dirty {
		_, known[path] = lastChange(path)
	}
	return errors.Join(session.Save(s, snapshotName, snapshot), session.Save(s, stampsName, known))
}

// inheritSnapshot gives a session the snapshot of one whose untested edits it takes over,
// since its own would hold those edits.
func inheritSnapshot(from, to *session.Session) error {
	theirs, _ := session.Load[*baseline.Snapshot](from, snapshotName) // with none, no failure is old
	return session.Edit(to, snapshotName, func(ours **baseline.Snapshot) {
		if theirs != nil && *ours != nil && (*ours).Inherited && (*ours).Taken.Before(theirs.Taken) {
			return
		}
		*ours = theirs
		if theirs != nil {
			theirs.Inherited = true
		}
	})
}

// allEdits returns what the session has ever queued.
func (q queue) allEdits() baseline.Edits {
	var l ledger
	logged, err := l.catchUp(q.logFile(), &l.Read)
	copied, _ := l.catchUp(q.copyFile, &l.Copied) // the log alone is enough
	edits := editsOf(append(logged, copied...))
	edits.All = edits.All || err != nil || l.damaged
	return edits
}

func editsOf(queued []edit) (edits baseline.Edits) {
	for _, e := range queued {
		edits.Paths = append(edits.Paths, canonical(e.Path), disk.Resolve(e.Path))
		if e.Since != 0 && pattern.IsGlob(e.Path) { // what it has removed can no longer be listed
			edits.Paths = append(edits.Paths, paths.Dir(e.place()))
		}
	}
	edits.Paths = distinct(edits.Paths)
	return edits
}
