package drain

import (
	"errors"
	"os"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// keep is how long unused state lasts: as long as the host keeps a session for resuming.
const keep = 30 * 24 * time.Hour

// Carry is called at SessionStart and SessionEnd. It hands untested edits on
// to the session that follows a cleared one, and expires old state.
//
// No payload links the two sessions, so each client's present session is noted.
// Both events note it, since the host can cancel a SessionEnd hook.
func Carry(sc scope.Scope, e *event.Event) error {
	note := sc.State + "/drain/client." + scope.Hash(e.Client+" "+sc.Start)
	if e.Name == event.SessionEnd {
		if !e.Cleared {
			return nil
		}
		return disk.Replace(note, []byte(e.Session), disk.PrivateFile)
	}
	defer expire(sc)
	if e.Topic == "fork" {
		if err := noteFork(session.Open(sc.State, e.Session)); err != nil {
			return err
		}
	}
	if e.Cleared {
		const longestID = 4096
		if before, err := disk.Read(note, longestID); err == nil && before != e.Session {
			if err := handOver(sc, before, e.Session); err != nil {
				return err
			}
		}
	}
	if e.Client == "" { // the note would be shared with every other client in this directory
		return nil
	}
	return disk.Replace(note, []byte(e.Session), disk.PrivateFile)
}

// handOver moves what is left to test. It copies before it deletes.
func handOver(sc scope.Scope, from, to string) error {
	q := queueOf(sc, from)
	left, err := q.load()
	if err != nil || len(left.Waiting)+len(left.Retries) == 0 {
		return err
	}
	err = inheritSnapshot(session.Open(sc.State, from), session.Open(sc.State, to))
	if err := errors.Join(err, queueOf(sc, to).adopt(left)); err != nil {
		return err
	}
	return q.update(func(l *ledger) {
		l.remove(left.Waiting)
		l.Retries = nil
	})
}

// adopt adds what another session has left to test.
func (q queue) adopt(left *ledger) error {
	if err := q.add(left.Waiting); err != nil {
		return err
	}
	return q.update(func(l *ledger) {
		l.Retries = append(l.Retries, left.Retries...)
	})
}

// expire removes the queues, notes and locks that have not been used for a long time.
func expire(sc scope.Scope) {
	recent := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && time.Since(info.ModTime()) < keep
	}
	for _, dir := range []string{sc.State + "/drain", lockDir(sc)} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			q := queue{dir: paths.Join(dir, entry.Name())}
			if !recent(q.dir) && !recent(q.logFile()) {
				old := queueOf(sc, entry.Name())
				_ = os.Remove(old.witnessFile())
				_ = os.Remove(old.copyFile)
				_ = os.RemoveAll(q.dir)
			}
		}
	}
}
