package session

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"hookmux/internal/rules/engine"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// claim is a call's hold on something that only one call may have. It is an
// empty file, PATH.claim, that the call keeps locked and renames to PATH once it
// has answered. The kernel drops the lock with the process, so other calls can
// tell a claim that stands from one that is void, and need not wait for either.
type claim struct {
	path   string
	rule   string // whose mark it is on, if any
	unlock func()
}

const claimSuffix = ".claim"

func (s *Session) claim(name, rule string) error {
	unlock, err := disk.Lock(context.Background(), s.Path(name+claimSuffix), 0)
	if err == nil {
		s.claims = append(s.claims, claim{s.Path(name), rule, unlock})
	}
	return err
}

func (c claim) end(spent bool) error {
	if !spent {
		c.unlock()
		return nil
	}
	return disk.RenameLock(c.path+claimSuffix, c.path, c.unlock)
}

// First reports whether this is the first call in the session that asks about a
// subject, apart from those that never answered. With no place to remember, it always is.
func (s *Session) First(subject string) bool {
	name := "told-" + scope.Hash(subject)
	if disk.Exists(s.Path(name)) || errors.Is(s.claim(name, ""), disk.ErrBusy) {
		return false
	}
	return !disk.Exists(s.Path(name)) // another call may have settled meanwhile
}

// Refund gives back what this call spent of a rule's once and count, although it will answer.
func (s *Session) Refund(id string) {
	var kept []claim
	for _, c := range s.claims {
		if c.rule == id {
			c.unlock()
		} else {
			kept = append(kept, c)
		}
	}
	s.claims = kept
}

// mark is an engine.Mark with those of its changes whose calls may not have answered.
type mark struct {
	engine.Mark
	Changes []markChange `json:"changes,omitempty"`
}

type markChange struct {
	Claim  string      `json:"claim"`
	Before engine.Mark `json:"before"`
	After  engine.Mark `json:"after"`
}

// Update implements engine.Memory. Other calls see the change at once, and the
// next one undoes it if this call ends without an answer.
func (s *Session) Update(key string, change func(*engine.Mark)) error {
	name := "mark-" + scope.Hash(key) + ".json"
	if s.readOnly {
		m, err := Load[mark](s, name)
		s.resolve(&m)
		change(&m.Mark)
		return err
	}
	return s.Locked(func() error {
		m, err := Load[mark](s, name)
		if err != nil {
			return err
		}
		ended := s.resolve(&m)
		before := m.Mark
		change(&m.Mark)
		if m.Mark == before {
			return nil
		}
		id := "spent-" + strconv.FormatUint(rand.Uint64(), 36)
		if err := s.claim(id, engine.Owner(key)); err != nil {
			return err
		}
		m.Changes = append(m.Changes, markChange{id, before, m.Mark})
		if err := Save(s, name, m); err != nil {
			return err
		}
		for _, path := range ended {
			_ = os.Remove(path)
		}
		return nil
	})
}

// resolve leaves in a mark the changes of calls that still run. It undoes those
// whose claim is void, and returns the files of the claims that have ended.
func (s *Session) resolve(m *mark) (ended []string) {
	for i, c := range slices.Backward(m.Changes) {
		path := s.Path(scope.Name(c.Claim))
		if disk.Held(path + claimSuffix) {
			continue
		}
		if !disk.Exists(path) {
			m.Undo(c.Before, c.After)
			path += claimSuffix
		}
		ended = append(ended, path)
		m.Changes = slices.Delete(m.Changes, i, i+1)
	}
	return ended
}
