// Package backup changes the user's files in a way that can be taken back. It
// keeps a copy of each in the state directory, and a journal of the changes.
package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

const (
	version     = 1
	journalName = "journal.jsonl"
	maxSize     = 16 << 20
	lockWait    = time.Minute
	// kept is how many changes to one file can be taken back.
	kept = 20
)

// Content is what a path holds. The zero value is no file.
type Content struct {
	Text   string
	Exists bool
}

// Text is the content of a file that exists.
func Text(text string) Content { return Content{text, true} }

// Read returns what a path holds now.
func Read(path string) (Content, error) {
	text, err := disk.Read(path, maxSize)
	if disk.Missing(err) {
		return Content{}, nil
	}
	return Text(text), err
}

func (c Content) digest() string {
	if !c.Exists {
		return ""
	}
	return scope.Hash(c.Text)
}

// Change creates, rewrites or removes one file.
type Change struct {
	Path          string
	Before, After Content
	// Source is a file from which text moves here, or "". Who cannot read it cannot read this.
	Source string
}

// Entry is the journal's record of a change. It is written first, so the change
// itself may never have followed.
type Entry struct {
	V      int       `json:"v"`
	Time   time.Time `json:"ts"`
	Verb   string    `json:"verb"`
	Path   string    `json:"path"`
	Copy   string    `json:"copy,omitempty"` // the file that holds the old text; "" if there was none
	Before string    `json:"before"`         // digests; "" is no file
	After  string    `json:"after"`
}

// Store is a scope's backups.
type Store struct {
	Dir     string
	entries []Entry // oldest first
	scope   scope.Scope
}

// Open reads a scope's journal. It creates nothing.
func Open(sc scope.Scope) (*Store, error) {
	s := &Store{Dir: dir(sc), scope: sc}
	return s, s.read()
}

func dir(sc scope.Scope) string { return paths.Join(sc.State, "backups") }

func (s *Store) read() error {
	path := paths.Join(s.Dir, journalName)
	journal, err := Read(path)
	s.entries = nil
	for line := range strings.Lines(journal.Text) {
		var e Entry
		damaged := json.Unmarshal([]byte(line), &e) != nil
		if e.V > version {
			return fmt.Errorf("%s was written by a newer hookmux (format %d); upgrade this one", path, e.V)
		}
		if !damaged {
			s.entries = append(s.entries, e)
		}
	}
	return err
}

// Entries lists the recorded changes to a file, oldest first.
func (s *Store) Entries(path string) []Entry {
	return slices.DeleteFunc(slices.Clone(s.entries), func(e Entry) bool { return e.Path != key(path) })
}

// key names a file by its real directory, so that any way to the project finds its backups.
func key(path string) string {
	return paths.Join(disk.Resolve(paths.Dir(path)), paths.Base(path))
}

// Old returns what a file held before a change, if the copy is intact.
func (s *Store) Old(e Entry) (old Content, ok bool) {
	if e.Copy != "" {
		old, _ = Read(s.copyOf(e))
	}
	return old, old.digest() == e.Before
}

// Past lists the earlier contents of a file, latest first, for as far back as
// nobody but hookmux has touched it.
func (s *Store) Past(path string, now Content) []Content {
	var past []Content
	for _, e := range slices.Backward(s.Entries(path)) {
		if e.After != now.digest() {
			continue
		}
		old, ok := s.Old(e)
		if !ok {
			break
		}
		past = append(past, old)
		now = old
	}
	return past
}

// Lock keeps other runs from changing the scope's files. A plan is sound only if
// it was made under the lock: else it may rest on half of another run's changes.
func Lock(ctx context.Context, sc scope.Scope) (unlock func(), err error) {
	unlock, err = disk.Lock(ctx, paths.Join(dir(sc), "lock"), lockWait)
	switch {
	case errors.Is(err, disk.ErrBusy):
		return nil, errors.New("another install, migrate or uninstall is at work, " +
			"so nothing was changed; try again")
	case err != nil:
		return nil, errUnkept(err)
	}
	return unlock, nil
}

func errUnkept(cause error) error {
	return fmt.Errorf("no backup can be kept, so nothing was changed: %w; "+
		"set HOOKMUX_STATE_DIR to a directory that you can write", cause)
}

// Check returns an error if a project's link would lead a change to a file astray. The
// links to the user's own files are theirs.
func (s *Store) Check(path string) error {
	if s.scope.User {
		return nil
	}
	return s.scope.CheckLinks(path)
}

// Apply backs up every file, and then makes the changes in order, each atomically.
// It stops at a file that somebody else has changed meanwhile. The caller has held
// the lock since before Open.
func (s *Store) Apply(verb string, changes []Change) error {
	for _, c := range changes {
		if err := s.Check(c.Path); err != nil {
			return fmt.Errorf("%w (nothing was changed)", err)
		}
	}
	if err := s.record(verb, changes); err != nil {
		return errUnkept(err)
	}
	for _, c := range changes {
		if err := c.apply(); err != nil {
			return fmt.Errorf("%w; every hook is still active, and hookmux %s can be run again", err, verb)
		}
	}
	return nil
}

func (s *Store) record(verb string, changes []Change) error {
	now := time.Now().UTC()
	for _, c := range changes {
		e := Entry{V: version, Time: now, Verb: verb, Path: key(c.Path)}
		e.Before, e.After = c.Before.digest(), c.After.digest()
		if c.Before.Exists {
			e.Copy = now.Format("20060102T150405.000000Z-") + paths.Base(c.Path)
			if err := disk.Replace(s.copyOf(e), []byte(c.Before.Text), disk.PrivateFile); err != nil {
				return err
			}
		}
		s.entries = append(s.entries, e)
	}
	s.prune()
	var journal []byte
	for _, e := range s.entries {
		line, err := json.Marshal(e)
		if err != nil {
			return err
		}
		journal = append(append(journal, line...), '\n')
	}
	return disk.Replace(paths.Join(s.Dir, journalName), journal, disk.PrivateFile)
}

// prune forgets all but the latest changes to each file.
func (s *Store) prune() {
	left := map[string]int{}
	for _, e := range s.entries {
		left[e.Path]++
	}
	var recent []Entry
	for _, e := range s.entries {
		if left[e.Path]--; left[e.Path] < kept {
			recent = append(recent, e)
		} else if e.Copy != "" {
			_ = os.Remove(s.copyOf(e)) // one that stays only takes room
		}
	}
	s.entries = recent
}

func (s *Store) copyOf(e Entry) string { return paths.Join(s.Dir, paths.Base(e.Copy)) }

func (c Change) apply() error {
	switch now, err := Read(c.Path); {
	case err != nil:
		return err
	case now != c.Before:
		return fmt.Errorf("%s was changed by another program meanwhile", c.Path)
	case !c.After.Exists:
		return os.Remove(disk.Resolve(c.Path))
	}
	mode, err := c.narrow()
	if err == nil {
		err = disk.ReplaceDurably(c.Path, []byte(c.After.Text), mode)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", c.Path, err)
	}
	return nil
}
