// Package event is the vocabulary that every other package shares. It knows no
// host's JSON.
//
// Start with Event, which a host makes of one payload, and Answer, which goes
// back. An event's Kind is its row in Kinds, whose traits say what it carries
// and which answers it honours. If it is about a tool, its Call says what that
// runs and touches. Merge makes one answer of several, and Event.Fit makes that
// one which the host can honour.
//
// A Sketch describes an event that no host sent, such as a rule's example. An
// Outcome is the trace's word for what became of a rule.
package event

import (
	"errors"
	"time"
)

// Limits on a payload.
const (
	MaxPayload = 128 << 20 // bytes
	MaxNesting = 1000      // arrays and objects inside each other
)

// ErrLimit marks a payload that passed a limit.
var ErrLimit = errors.New("limit passed")

// Quirk is a set of ways in which a host would lose a refusal or an edit, unless
// hookmux makes up for it.
type Quirk uint8

// The quirks.
const (
	EndlessStops   Quirk = 1 << iota // it has no cap on refused stops
	EchoedStops                      // a refused stop comes back as a prompt; Continued is unreliable
	UnreportedEnds                   // a command can end with no event
	UnseenTyping                     // the model can type into a running command with no event
	UnseenEscapes                    // a request for permission hides whether the call leaves the sandbox
)

// Event is one payload, as its host has described it.
type Event struct {
	*Kind
	Host   string
	Lacks  Trait // the answers of its Kind that this host does not honour
	Quirks Quirk
	Raw    string // the bytes as the host sent them
	Topic  string // the value of the Kind's Subject

	Session        string
	PromptID       string // "" if the host names no turns
	Agent          string // "" on the main thread
	AgentType      string
	Cwd            string // for a command, where it runs
	PermissionMode string

	Call

	Prompt string
	Reply  string

	Continued  bool     // the host claims that a refusal has already restarted this turn
	Redundant  bool     // it only passes for its Kind, and another event tells what it does
	Compacting bool     // the subagent that stops is the host's own summariser
	Cleared    bool     // the session starts or ends because the user cleared it
	Client     string   // tells the client from others, if the host can, when a session starts or ends
	Running    []string // the ids of the background tasks that are still at work at a stop

	// Details is nil in an event that was recalled from a session's history.
	Details
}

// Details is what a host reads from a payload only on demand, since it can be large.
type Details interface {
	// Label says in a word what a tool call is about: the skill, the kind of
	// subagent, the command or the path.
	Label() string
	// Changes lists the text that a file tool puts in and takes out.
	// It is empty if the payload lacks that.
	Changes() []Change
	// Member returns the payload's field at a dotted path. A tool's input has the
	// default host's names too, and under those speaks of one file of the call.
	Member(path, file string) (value string, ok bool)
	// InputName returns the host's name for a member of the tool's input.
	InputName(usual string) string
	// Output is the text of a finished call.
	Output() string
	// Succeeded reports whether a finished call neither failed nor says that it did.
	Succeeded() bool
	// Duration is how long a finished call took, or 0 if the host does not say.
	Duration() time.Duration
	// WithInput returns the event as it would be with another input for its tool.
	WithInput(input string) *Event
}

// Is reports whether the event has one of the traits under its host.
func (e *Event) Is(t Trait) bool { return e.Traits&^e.Lacks&t != 0 }

// Has reports whether the event's host has one of the quirks.
func (e *Event) Has(q Quirk) bool { return e.Quirks&q != 0 }

// Failed reports whether the event is a tool call that ended in an error.
func (e *Event) Failed() bool { return e.Name == PostToolUseFailure }

// Field returns the text of the payload's field at a dotted path. An object or
// an array is given as JSON.
func (e *Event) Field(path string) (value string, ok bool) {
	if e.Details == nil {
		return "", false
	}
	return e.Member(path, e.Path)
}
