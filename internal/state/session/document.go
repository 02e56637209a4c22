package session

import (
	"fmt"
	"os"
	"unicode/utf8"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
)

const (
	maxDocument = 64 << 20
	// stagedSuffix ends the name of a document that waits for the call's answer.
	stagedSuffix = ".next"
)

type document[T any] struct {
	V    int `json:"v"`
	Data T   `json:"data"`
}

// Has reports whether a document exists, or should.
func (s *Session) Has(name string) bool { return disk.Exists(s.Path(name)) || s.witnessed(name) }

// Drop removes a document.
func (s *Session) Drop(name string) {
	_ = os.Remove(s.Path(name + witnessSuffix)) // first, or a kill in between would look like damage
	_ = os.Remove(s.Path(name))
}

// Load reads a document. One that is missing is empty. So is one that is corrupt
// or was deleted, which is reported by Damage if the caller holds the lock.
func Load[T any](s *Session, name string) (T, error) {
	var empty T
	data, err := disk.Read(s.Path(name), maxDocument)
	switch {
	case disk.Missing(err) && !s.witnessed(name):
		return empty, nil
	case err != nil && !disk.Missing(err):
		return empty, err
	}
	if wellFormed(data) {
		if gjson.Get(data, "v").Int() > version {
			return empty, fmt.Errorf("%s was written by a newer hookmux; upgrade this one", s.Path(name))
		}
		var doc document[T]
		if json.Unmarshal([]byte(data), &doc) == nil && doc.V == version {
			return doc.Data, nil
		}
	}
	if s.unlock != nil {
		s.noteDamage(name)
		s.Drop(name)
	}
	return empty, nil
}

func wellFormed(data string) bool {
	return !event.TooDeep(data) && gjson.Valid(data) && utf8.ValidString(data)
}

func write[T any](path string, value T) error {
	data, err := json.Marshal(document[T]{V: version, Data: value})
	if err != nil {
		return err
	}
	return disk.Replace(path, data, disk.PrivateFile)
}

// Save writes a document. The caller holds the lock.
func Save[T any](s *Session, name string, value T) error {
	if err := write(s.Path(name), value); err != nil {
		return err
	}
	s.witness(name)
	return nil
}

// Stage writes a document that takes effect once the call has answered, in a
// step that needs no room on the disk. The caller holds the lock, which is then
// kept until Settle, so nothing slow may follow.
func Stage[T any](s *Session, name string, value T) error {
	staged := s.Path(name + stagedSuffix)
	if err := write(staged, value); err != nil {
		return err
	}
	s.staged = true
	s.Later(func() error {
		if err := disk.Rename(staged, s.Path(name)); err != nil {
			return err
		}
		s.witness(name)
		return nil
	})
	return nil
}

// StageDrop is Stage for the removal of a document.
func (s *Session) StageDrop(name string) {
	s.staged = true
	s.Later(func() error {
		s.Drop(name)
		return nil
	})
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
