package audit

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"hookmux/internal/host/past"
)

// Version is the format of a Report as JSON.
const Version = 1

// Report is the result of an audit.
type Report struct {
	V      int            `json:"v"`
	Since  time.Time      `json:"since,omitzero"`
	Read   past.Summary   `json:"read"`
	Events map[string]int `json:"events"`
	Turns  int            `json:"turns"`
	// Floor is always true: a hook that runs and says nothing leaves no record.
	Floor  bool    `json:"hooks_are_a_floor"`
	Hooks  []Hook  `json:"hooks"` // costliest first
	Stops  Stops   `json:"stops"`
	Text   Text    `json:"text"`
	Edits  Edits   `json:"edits"`
	Tools  []Tool  `json:"tools"`
	Skills []Skill `json:"skills"`
}

// Hook is the recorded runs of one command on one event.
type Hook struct {
	Event       string `json:"event"`
	Command     string `json:"command"` // "" for refusals that do not name their hook
	Runs        int    `json:"runs"`
	Failures    int    `json:"failures"` // timeouts included
	Timeouts    int    `json:"timeouts"`
	Blocks      int    `json:"blocks"`
	Timed       int    `json:"timed"` // runs whose time was recorded
	TotalMillis int64  `json:"total_ms"`
	MaxMillis   int64  `json:"max_ms"`
	// Background says that it is slow and provably cannot answer, and so needs no waiting for.
	Background bool `json:"suggest_background,omitempty"`

	answered bool
}

// Stops counts the ends of the main thread's turns.
type Stops struct {
	Points        int `json:"points"`
	Continuations int `json:"continuations"` // points that follow another in their turn
	Turns         int `json:"turns_continued"`
	Longest       int `json:"most_in_a_turn"`
	InSubagents   int `json:"subagent_continuations"`
}

// Text counts the characters that the assistant showed the user.
type Text struct {
	Written      int     `json:"characters"`
	SecondDrafts int     `json:"second_draft_characters"`
	Share        float64 `json:"second_draft_share"`
}

// Edits describes the turns in which a file tool changed something.
type Edits struct {
	Total  int     `json:"total"`
	Turns  int     `json:"turns"`
	Files  int     `json:"files"` // each counted once a turn
	Mean   float64 `json:"mean"`
	Median int     `json:"median"`
	P90    int     `json:"p90"`
	Max    int     `json:"max"`

	spread map[int]int
}

// Tool is the use of one tool.
type Tool struct {
	Name     string `json:"name"`
	Calls    int    `json:"calls"`
	Failures int    `json:"failures"`
}

// Skill is the use of one skill.
type Skill struct {
	Name  string `json:"name"`
	Calls int    `json:"calls"` // by the model
	Typed int    `json:"typed"` // by the user, as /name
}

func (a *auditor) report() *Report {
	a.Hooks = sorted(a.hooks, func(x, y Hook) int {
		return cmp.Or(cmp.Compare(y.TotalMillis, x.TotalMillis), y.Runs-x.Runs,
			strings.Compare(x.Event, y.Event), strings.Compare(x.Command, y.Command))
	})
	a.findObservers()
	a.Tools = sorted(a.tools, func(x, y Tool) int {
		return cmp.Or(y.Calls-x.Calls, strings.Compare(x.Name, y.Name))
	})
	a.Skills = sorted(a.skills, func(x, y Skill) int {
		return cmp.Or(y.Calls+y.Typed-x.Calls-x.Typed, strings.Compare(x.Name, y.Name))
	})
	if a.Text.Written > 0 {
		a.Text.Share = min(float64(a.Text.SecondDrafts)/float64(a.Text.Written), 1)
	}
	a.Edits.describe(a.edits)
	return &a.Report
}

func sorted[K comparable, V any](items map[K]*V, order func(a, b V) int) []V {
	list := make([]V, 0, len(items))
	for _, item := range items {
		list = append(list, *item)
	}
	slices.SortFunc(list, order)
	return list
}

// describe takes how many turns had each number of edits.
func (e *Edits) describe(spread map[int]int) {
	e.spread = spread
	for edits, turns := range spread {
		e.Total += edits * turns
		e.Turns += turns
	}
	seen := 0
	for _, edits := range slices.Sorted(maps.Keys(spread)) {
		if 2*seen < e.Turns {
			e.Median = edits
		}
		if 10*seen < 9*e.Turns {
			e.P90 = edits
		}
		seen += spread[edits]
		e.Max = edits
		e.Mean = float64(e.Total) / float64(e.Turns)
	}
}

// Mask applies hide to what may hold a secret: the hooks' command lines.
func (r *Report) Mask(hide func(string) string) {
	for i := range r.Hooks {
		r.Hooks[i].Command = hide(r.Hooks[i].Command)
	}
}
