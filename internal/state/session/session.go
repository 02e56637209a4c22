// Package session owns what hookmux remembers of one session between calls: a
// journal for each agent, and small documents that change under a lock.
//
// What a call consumes is spent only when its answer has been written. Until
// then it is claimed or staged, and a call that dies has taken nothing.
package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

const (
	version = 1
	// lockWait is long for a lock that is held for one small write.
	lockWait = 3 * time.Second
)

// Session is one call's view of a session's directory. It is an engine.Memory.
type Session struct {
	dir string
	// Context is called before waiting for the lock. It may be nil.
	Context func() context.Context

	readOnly bool
	unlock   func() // set while the lock is held
	staged   bool   // the lock is kept until Settle
	stuck    bool   // the lock was waited for in vain, and will not be again
	damaged  bool   // this call has found damage
	grown    bool   // see Grown
	claims   []claim
	later    []func() error
}

// Open names a session below a scope's state. It touches no file.
func Open(state, id string) *Session {
	return &Session{dir: state + "/sessions/" + scope.Name(id)}
}

// ReadOnly returns the session as a memory that forgets every change.
func (s *Session) ReadOnly() *Session { return &Session{dir: s.dir, readOnly: true} }

// Path returns where the session keeps a file. The name must be safe.
func (s *Session) Path(name string) string { return s.dir + "/" + name }

// Locked runs change while no other process changes the session's documents.
func (s *Session) Locked(change func() error) error {
	if s.unlock != nil {
		return change()
	}
	ctx := context.Background()
	unlock, err := disk.Lock(ctx, s.Path("lock"), 0)
	if errors.Is(err, disk.ErrBusy) && !s.stuck {
		if s.Context != nil {
			ctx = s.Context()
		}
		unlock, err = disk.Lock(ctx, s.Path("lock"), lockWait)
		s.stuck = err != nil
	}
	if err != nil {
		return fmt.Errorf("the session's state: %w", err)
	}
	s.unlock = unlock
	defer s.release()
	return change()
}

func (s *Session) release() {
	if s.unlock != nil && !s.staged {
		s.unlock()
		s.unlock = nil
	}
}

// Later puts a step off until the call's answer has been written.
func (s *Session) Later(step func() error) { s.later = append(s.later, step) }

// Settle ends the call. If its answer was written, or it had nothing to say,
// what it claimed and staged is spent. Otherwise all of that is due again.
func (s *Session) Settle(answered bool) (err error) {
	for _, c := range s.claims {
		err = errors.Join(err, c.end(answered))
	}
	if answered {
		for _, step := range s.later {
			err = errors.Join(err, step())
		}
	}
	s.claims = nil
	s.later = nil
	s.staged = false
	s.release()
	return err
}

// Lifetime is how long a session's state outlasts its last event. The host
// keeps a transcript, and so lets a session be resumed, for as long.
const Lifetime = 30 * 24 * time.Hour

// Expire removes the sessions below a scope's state that have been idle for their Lifetime.
func Expire(state string, now time.Time) {
	fresh := func(entry os.DirEntry) bool {
		info, err := entry.Info()
		return err != nil || now.Sub(info.ModTime()) < Lifetime
	}
	sessions, _ := os.ReadDir(state + "/sessions")
	for _, entry := range sessions {
		if fresh(entry) {
			continue
		}
		dir := state + "/sessions/" + entry.Name()
		if files, err := os.ReadDir(dir); err == nil && !slices.ContainsFunc(files, fresh) {
			_ = os.RemoveAll(dir)
		}
	}
}
