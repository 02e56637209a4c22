package rule

import (
	"time"

	"hookmux/internal/rules/pattern"
)

// Drain is a command to run once over the files that a turn edited.
type Drain struct {
	ID, Rev string
	Mode    Mode
	Files   pattern.Globs // the edited files that concern it; empty is those that Map takes, or else all
	Map     []Mapping
	Run     string // a template with {targets}, {files} and {dirs}
	Dir     string // where it runs, relative to the worktree; Files and Map are relative to it
	// Nearest names a file such as go.mod. If set, the entry runs once in each
	// closest directory above an edited file that holds one.
	Nearest string
	Timeout time.Duration
	// Runner names the program that Run starts, if hookmux knows it. It then
	// finds the targets in the place of Map.
	Runner       string
	When, Unless *Cond // judged at the stop; nil is none
	Parallel     bool  // it runs beside those of its neighbours that are too
	OnRed        Verb  // Deny, Context or Message

	// These read the output of a run that failed.
	Failures   []pattern.Regex // lines that name a failing test
	NoTests    []pattern.Regex // it found nothing to run
	NotStarted []pattern.Regex // the runner is not installed

	Source *Source // nil in a set that was loaded from the cache
}

// Mapping turns an edited file into what to run for it.
type Mapping struct {
	From string // a path with placeholders, such as src/{name}.py
	To   []string
}
