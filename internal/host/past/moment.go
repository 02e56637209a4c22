package past

import (
	"strconv"
	"time"

	"hookmux/internal/event"
)

// Events that a transcript shows, beside those that package event names.
const (
	SubagentStart = "SubagentStart"
	Expansion     = "UserPromptExpansion"
	PreCompact    = "PreCompact"
	PostCompact   = "PostCompact"
)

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

	// Key is the same in every copy of the moment, or 0 if its line has no id. See Identify.
	Key uint64
}

// Record reports whether the moment is no event, but a note of what the
// assistant wrote or a hook did. Only a Stream with Records set yields these.
func (m *Moment) Record() bool { return m.Event == "" }

func (m *Moment) size() int {
	const fixed = 1024 // the struct, and the rest of the line that it keeps alive
	return fixed + len(m.Input) + 2*len(m.Response) + len(m.Output) + len(m.Prompt) + len(m.Reply)
}

// Set adds a member to the event's payload, unless it is empty.
func (m *Moment) Set(field, value string) {
	if value != "" {
		m.More = append(m.More, event.Member{Name: field, Value: event.Quote(value)})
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

// Note counts a line, or a whole file, that could not be read.
func (s *Summary) Note(place Place, cause string) {
	const kept = 20
	if s.Unreadable++; len(s.Problems) < kept {
		s.Problems = append(s.Problems, Problem{place, cause})
	}
}
