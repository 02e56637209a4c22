// Package forecast tells users whether hookmux would skip a script, and what prevents that.
//
// A verb asks package script for predictions, and this package counts and words them. [Start]
// is one prediction, as explain shows it. [Tally] is many, as bench shows them. [Script] is what
// migrate says of a script that it has moved, judged on [OrdinaryCalls]. [Checked] is what
// verify found when it really ran a script that would have been skipped. Nothing here starts one.
package forecast

import (
	"fmt"
	"strings"

	"hookmux/internal/script/predict"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

const silent = ": it would be silent"

// Start says whether a script is started on one call. It is zero if the call is not for it.
type Start struct {
	Skipped    bool   `json:"skipped,omitempty"`
	Started    string `json:"started,omitempty"` // why it is not skipped
	Background bool   `json:"-"`
}

// NewStart reports a prediction, with the script's file named from the project's root.
func NewStart(p predict.Prediction, project string, background bool) Start {
	start := Start{Skipped: p.Silent, Background: background}
	if file, inside := paths.Below(project, p.File); inside {
		p.File = file
	}
	if !p.Silent {
		start.Started = p.String()
	}
	return start
}

// Fate says in words what becomes of the script.
func (s Start) Fate() string {
	switch {
	case s.Skipped:
		return "skipped" + silent
	case s.Started == "":
		return ""
	case s.Background:
		return "started in the background: " + s.Started
	}
	return "started: " + s.Started
}

// Tally counts the calls on which one script would be skipped.
type Tally struct {
	Tried   int    `json:"tried"`
	Skipped int    `json:"skipped"`
	Started string `json:"started,omitempty"` // the first thing that prevented a skip
}

// Add counts one call. Every path in the reason is named from the project's root.
func (t *Tally) Add(p predict.Prediction, project string) {
	t.Tried++
	if p.Silent {
		t.Skipped++
	} else if t.Started == "" {
		t.Started = strings.ReplaceAll(p.String(), project+"/", "")
	}
}

// Fate says in words what becomes of the script, or what would once migrate has moved it.
func (t Tally) Fate(moved bool) string {
	skipped, started := "is skipped", "is started"
	if !moved {
		skipped, started = "would be skipped after `hookmux migrate`", "would still be started"
	}
	switch t.Skipped {
	case t.Tried:
		return skipped + silent
	case 0:
		return started + ": " + t.Started
	}
	return fmt.Sprintf("%s on %d of %d calls; otherwise %s", skipped, t.Skipped, t.Tried, t.Started)
}

// Checked says how a script did when it was really run on the events where it would be skipped.
func Checked(script string, events int, spoke bool) string {
	outcome := "and each real run was silent."
	if spoke {
		outcome = "WRONGLY. Give it `predict: false`, and please report this."
	}
	counted := text.Plural(events, "event")
	return fmt.Sprintf("%s: predicted to be silent on %s, %s", script, counted, outcome)
}
