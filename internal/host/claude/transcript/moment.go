// Package transcript finds the host's records of past sessions and rebuilds
// from them the events that hooks would have seen.
//
//	found, err := transcript.Find(sc, transcript.Query{Paths: args})
//	stream := transcript.Stream{Sessions: found.Sessions}
//	for m := range stream.All() {
//		if !m.Repeat {
//			use(claude.Rebuild(&m.Sketch, m.Start, home))
//		}
//	}
//	// stream.Summary counts the lines that could not be read.
package transcript

import (
	"strconv"
	"time"

	"hookmux/internal/event"
)

// Events that a transcript shows, beside those that package wire names.
const (
	SubagentStart = "SubagentStart"
	Expansion     = "UserPromptExpansion"
	PreCompact    = "PreCompact"
	PostCompact   = "PostCompact"
)

// Shows reports whether an event can be rebuilt from a transcript.
func Shows(eventName string) bool {
	switch eventName {
	case event.SessionStart, event.UserPromptSubmit, Expansion,
		event.PreToolUse, event.PostToolUse, event.PostToolUseFailure,
		event.Stop, event.StopFailure, SubagentStart, event.SubagentStop, PreCompact, PostCompact:
		return true
	}
	return false
}

// ShowsField reports whether a rebuilt event has a top-level field, where the
// live one had it.
func ShowsField(name string) bool {
	switch name {
	case "effort", "mcp_server", "is_interrupt", "background_tasks", "session_crons", "session_title", "model",
		"seconds_since_last_response", "context_tokens", "error_details", "custom_instructions", "command_source":
		return false
	}
	return true
}

// Place is a line of a transcript.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Moment is one event of a past session. Its strings point into large blocks
// of the file: clone those that you keep.
type Moment struct {
	event.Sketch
	Place
	Time  time.Time
	Start string // the directory in which the session began

	// Opens marks the first moment of a conversation: nothing before it is its history.
	Opens bool
	// Repeat marks history that a resumed or forked session copied. The moment
	// has been yielded before, and is not to be counted again.
	Repeat bool
	// Joined marks a prompt that arrived during a turn, and began none.
	Joined bool

	// Said is how many characters the assistant wrote: at a stop, in its last
	// message; in a record, on that line.
	Said int
	// Run is set in the record of a hook's run.
	Run *Run

	key       uint64 // the same in every copy; 0 if the line has no id
	undecided bool   // a call that may yet prove invalid
	void      bool   // and one that did
}

// Record reports whether the moment is no event, but a note of what the
// assistant wrote or a hook did. Only a Stream with Records set yields these.
func (m *Moment) Record() bool { return m.Event == "" }

func (m *Moment) size() int {
	const fixed = 1024 // the struct, and the rest of the line that it keeps alive
	return fixed + len(m.Input) + 2*len(m.Response) + len(m.Output) + len(m.Prompt) + len(m.Reply)
}

func (m *Moment) set(field, value string) {
	if value != "" {
		m.More = append(m.More, event.Member{Name: field, Value: string(event.AppendString(nil, value))})
	}
}

// Run is what the host recorded of one run of one hook.
type Run struct {
	Event    string
	Command  string // "" if the record does not name the hook
	Duration time.Duration
	Timed    bool // Duration was recorded
	Failed   bool // it crashed, could not start or gave an invalid answer
	TimedOut bool
	Blocked  bool // it refused
	Answered bool // it gave a decision, context or a message
}

// Summary is what a Stream read.
type Summary struct {
	Sessions int   `json:"sessions"`
	Files    int   `json:"files"`
	Bytes    int64 `json:"bytes"`
	Lines    int   `json:"lines"`
	Repeated int   `json:"repeated"` // events that were copies of earlier ones
	// Unreadable counts lines, and whole files, that could not be read.
	// Problems holds the first few.
	Unreadable int       `json:"unreadable"`
	Problems   []Problem `json:"problems"`
}

// Problem is a line that could not be read. Line is 0 for a whole file.
type Problem struct {
	Place
	Cause string `json:"cause"`
}

func (s *Summary) note(place Place, cause string) {
	const kept = 20
	if s.Unreadable++; len(s.Problems) < kept {
		s.Problems = append(s.Problems, Problem{place, cause})
	}
}
