package refusal

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Failing is a drain entry's red run in one directory.
type Failing struct {
	Entry   string         `json:"entry"`
	Dir     string         `json:"dir"`               // from the project's root
	Targets []string       `json:"targets,omitempty"` // from Dir
	Counts  map[string]int `json:"counts"`            // of its failures, by their digests
}

// OfStop describes the refusal of a stop by red runs.
func OfStop(e *event.Event, sc scope.Scope, rules []Rule, failing []Failing, now time.Time) *Record {
	r := Of(e, sc, rules, now)
	sum := sha256.Sum256(fmt.Append(nil, r.Project, failing))
	r.Digest = hex.EncodeToString(sum[:])
	r.Tool = e.Name
	r.Failing = failing
	return r
}

// Accepted holds the failures that the user has accepted under one scope's rules. They
// last until they are mended, in every session and worktree.
type Accepted struct{ dir string }

type acceptedFile struct {
	V int `json:"v"`
	Failing
}

// Accepted names a scope's accepted failures. It touches no file.
func (s Store) Accepted(sc scope.Scope) Accepted {
	if sc.User {
		return s.accepted(sc.State, sc.Other(false).Root)
	}
	return s.accepted(sc.State, sc.Root)
}

func (s Store) accepted(state, project string) Accepted {
	return Accepted{paths.Join(s.dir, "accepted-"+scope.Hash(state+" "+project))}
}

func (a Accepted) path(entry, dir string) string {
	return paths.Join(a.dir, scope.Hash(entry+" "+dir)+".json")
}

// load returns none for a file that is missing, damaged or of another format. They then block again.
func (a Accepted) load(entry, dir string) Failing {
	var stored acceptedFile
	data, err := disk.Read(a.path(entry, dir), maxRecord)
	readable := err == nil && json.Unmarshal([]byte(data), &stored) == nil
	if !readable || stored.V != version || stored.Counts == nil {
		return Failing{Counts: map[string]int{}}
	}
	return stored.Failing
}

// Counts returns the failures of an entry in a directory that have been accepted.
func (a Accepted) Counts(entry, dir string) map[string]int { return a.load(entry, dir).Counts }

// Outdate forgets an entry's failures once a run on all their targets has passed.
func (a Accepted) Outdate(passed Failing) {
	accepted := a.load(passed.Entry, passed.Dir)
	untested := func(target string) bool { return !slices.Contains(passed.Targets, target) }
	if len(accepted.Counts) > 0 && !slices.ContainsFunc(accepted.Targets, untested) {
		_ = os.Remove(a.path(passed.Entry, passed.Dir))
	}
}

// accept adds the failures of a refused stop to those that are accepted.
func (s Store) accept(r *Record) error {
	a := s.accepted(r.State, r.Project)
	for _, failing := range r.Failing {
		all := a.load(failing.Entry, failing.Dir)
		maps.Copy(all.Counts, failing.Counts)
		failing.Counts = all.Counts
		failing.Targets = slices.Concat(all.Targets, failing.Targets)
		data, err := json.Marshal(acceptedFile{version, failing})
		if err == nil {
			err = disk.Replace(a.path(failing.Entry, failing.Dir), data, disk.PrivateFile)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
