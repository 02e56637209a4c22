package rule

import (
	"time"

	"hookmux/internal/event"
)

// Example is a call with the verdict that its rule must give.
type Example struct {
	Position string // file:line:col
	Call     event.Sketch
	// Expect is the verb that must fire, Fire for any, or Pass for none.
	Expect Verb

	Files   []StagedFile
	Branch  string
	Changed []string
	Staged  []string
	Tracked []string // they are among Files too
	Merging bool
	Env     map[string]string
	History []event.Sketch // oldest first
}

// Verdicts of an example that are not actions.
const (
	Pass Verb = "pass"
	Fire Verb = "fire"
)

// StagedFile is a file that exists in an example.
type StagedFile struct {
	Path, Text string
	Age        time.Duration
}
