// Package engine is the one evaluator: it takes rules, an event and a world, and
// returns an outcome for each rule. It runs no action. The live hook, test,
// explain, replay and verify differ only in the world that they pass.
package engine

import (
	"iter"
	"slices"
	"strings"
	"time"

	"hookmux/internal/sys/git"
)

// World is everything outside the event that a rule can ask about.
type World struct {
	Now   time.Time
	Root  string // the project
	Home  string
	State string // the whole state directory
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
	Read(path string) (contents string, ok bool)
	// Resolve follows symbolic links.
	Resolve(path string) string
	// IsWorktree reports whether dir is the root of a git worktree.
	IsWorktree(dir string) bool
	// Branch returns the branch of the worktree at top, or "" on a detached head.
	Branch(top string) (string, error)
	// Status lists the changed and untracked files of the worktree at top.
	Status(top string) ([]git.Change, error)
}

// Memory is what a session remembers. The main thread is the agent "".
type Memory interface {
	// History yields an agent's entries, newest first.
	History(agent string) iter.Seq[Entry]
	Record(agent string, entry Entry) error
	// Update changes one mark atomically.
	Update(key string, change func(*Mark)) error
}

// Entry is a prompt or a finished tool call.
type Entry struct {
	Time    time.Time
	Tool    string // "" for a prompt
	Command string
	Path    string
	Cwd     string
	Failed  bool
	Pending bool // it ran on in the background, so how it ended is not known
	Edited  bool // the host saw the command change files

	verdicts *[]verdict // set in a Scratch
}

// DrainTool is the tool's name in the entry that a green drain leaves.
const DrainTool = "Drain"

// Mark is what `once` and `count` keep about one rule and subject.
type Mark struct {
	Count int       `json:"count,omitempty"`
	Fired time.Time `json:"fired,omitzero"`
}

// Scratch is a Memory that lasts as long as the value. Its zero value is empty.
type Scratch struct {
	entries map[string][]Entry
	marks   map[string]Mark
}

// History implements Memory.
func (s *Scratch) History(agent string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, entry := range slices.Backward(s.entries[agent]) {
			if !yield(entry) {
				return
			}
		}
	}
}

// Record implements Memory.
func (s *Scratch) Record(agent string, entry Entry) error {
	if s.entries == nil {
		s.entries = map[string][]Entry{}
	}
	for _, text := range []*string{&entry.Tool, &entry.Command, &entry.Path, &entry.Cwd} {
		*text = strings.Clone(*text) // or it would keep its whole payload alive
	}
	entry.verdicts = new([]verdict)
	s.entries[agent] = append(s.entries[agent], entry)
	return nil
}

// Update implements Memory.
func (s *Scratch) Update(key string, change func(*Mark)) error {
	if s.marks == nil {
		s.marks = map[string]Mark{}
	}
	mark := s.marks[key]
	change(&mark)
	s.marks[key] = mark
	return nil
}
