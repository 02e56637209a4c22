// Package session owns what hookmux remembers of one session between calls: a
// journal for each agent, and small documents that change under a lock.
package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

const (
	version     = 1
	maxDocument = 64 << 20
	// lockWait is long for a lock that is held for one small write.
	lockWait = 3 * time.Second
)

// Session is one session's directory. It is an engine.Memory.
type Session struct {
	dir string
	// Context is called before waiting for the lock. It may be nil.
	Context func() context.Context
	stuck   bool // the lock was waited for in vain, and will not be again
}

// Open names a session below a scope's state. It touches no file.
func Open(state, id string) *Session {
	return &Session{dir: state + "/sessions/" + scope.Name(id)}
}

// Path returns where the session keeps a file. The name must be safe.
func (s *Session) Path(name string) string { return s.dir + "/" + name }

// Has reports whether a document exists, at the cost of one system call.
func (s *Session) Has(name string) bool { return disk.Exists(s.Path(name)) }

// Drop removes a document, at the cost of one system call.
func (s *Session) Drop(name string) { _ = syscall.Unlink(s.Path(name)) }

// First reports whether this is the first time in the session that it is asked
// about a subject. With no place to remember, it always is.
func (s *Session) First(subject string) bool {
	size, err := disk.Append(s.Path("told-"+scope.Hash(subject)), []byte{'.'})
	return err != nil || size == 1
}

// Locked runs change while no other process changes the session's documents.
func (s *Session) Locked(change func() error) error {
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
	defer unlock()
	return change()
}

type document[T any] struct {
	V    int `json:"v"`
	Data T   `json:"data"`
}

// Load reads a document. One that is missing or corrupt is empty.
func Load[T any](s *Session, name string) (T, error) {
	var empty T
	data, err := disk.Read(s.Path(name), maxDocument)
	if disk.Missing(err) {
		return empty, nil
	}
	if err != nil {
		return empty, err
	}
	var doc document[T]
	if event.TooDeep(data) || json.Unmarshal([]byte(data), &doc) != nil {
		doc.Data = empty
	}
	if doc.V > version {
		return empty, fmt.Errorf("%s was written by a newer hookmux; upgrade this one", s.Path(name))
	}
	return doc.Data, nil
}

// Save writes a document. The caller holds the lock.
func Save[T any](s *Session, name string, value T) error {
	data, err := json.Marshal(document[T]{V: version, Data: value})
	if err != nil {
		return err
	}
	return disk.Replace(s.Path(name), data, disk.PrivateFile)
}

// Edit changes a document under the lock.
func Edit[T any](s *Session, name string, change func(*T)) error {
	return s.Locked(func() error {
		value, err := Load[T](s, name)
		if err != nil {
			return err
		}
		change(&value)
		return Save(s, name, value)
	})
}

func markName(key string) string { return "mark-" + scope.Hash(key) + ".json" }

// Update implements engine.Memory.
func (s *Session) Update(key string, change func(*engine.Mark)) error {
	return Edit(s, markName(key), change)
}

// ReadOnly returns the session as a memory that forgets every change.
func (s *Session) ReadOnly() engine.Memory { return readOnly{s} }

type readOnly struct{ *Session }

func (readOnly) Record(string, engine.Entry) error { return nil }

func (r readOnly) Update(key string, change func(*engine.Mark)) error {
	mark, err := Load[engine.Mark](r.Session, markName(key))
	change(&mark)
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
