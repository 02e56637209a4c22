// Package engine judges an event by a set of rules, and returns an outcome for
// each. It runs no action. The live hook, test, explain, replay and verify differ
// only in the World that they pass.
//
// Start with Begin, which puts an event and a World together as a Situation, and
// with Situation.Judge, which returns a Result for each rule. The walk of one
// rule's conditions is in evaluation.go.
//
// Each kind of condition is one value in a file cond_*.go, which says how it is
// written, compiled, judged and shown. Package config reads rule files through
// Grammar and Compiler, which both follow from those values. To add a condition,
// read condition.go, and copy cond_host.go.
package engine

import (
	"io/fs"
	"time"

	"hookmux/internal/sys/git"
)

// World is everything outside the event that a rule can ask about.
type World struct {
	Now   time.Time
	Root  string // the project
	Home  string
	State string // the whole state directory

	Hosts Hosts
	// Memory is the session's past.
	Memory Memory
	// Machine is nil in a replay, where today's files must not stand in for the past.
	Machine Machine
}

// Machine is the computer as it is now. All paths are absolute.
type Machine interface {
	Env(name string) string
	// Stat says when a file last changed. For a glob it takes the newest match.
	Stat(path string) (changed time.Time, ok bool)
	// Touched says when a file, or a link to it, was last written or put in its place.
	Touched(path string) (when time.Time, ok bool)
	// Born says when a file was made.
	Born(path string) (made time.Time, ok bool)
	// Glob lists the paths that fit.
	Glob(glob string) []string
	List(dir string) ([]fs.DirEntry, error)
	Read(path string) (contents string, ok bool)
	// ReadScript is Read for a file that is small enough to be analysed.
	ReadScript(path string) (contents string, ok bool)
	// Resolve follows symbolic links.
	Resolve(path string) string
	// IsWorktree reports whether dir is the root of a git worktree.
	IsWorktree(dir string) bool
	// Branch returns the branch of the worktree at top, or "" on a detached head.
	Branch(top string) (string, error)
	// PreviousBranch returns the one that was checked out before, or "".
	PreviousBranch(top string) string
	// Status lists the changed and untracked files of the worktree at top.
	Status(top string) ([]git.Change, error)
	// Tracked lists, sorted, the files that git tracks there.
	Tracked(top string) ([]string, error)
	// Losses names what could not be had back after a discard in dir.
	Losses(dir string, d git.Discard) ([]string, error)
	IsRevision(top, name string) bool
	Merging(top string) bool
}
