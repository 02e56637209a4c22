// Package rule defines a compiled rule set and its stored form. Package config
// builds one from YAML, and package engine judges events by it.
package rule

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/pattern"
)

// Set is everything that a scope's rule files say.
type Set struct {
	Hash          string // of the files' text
	StopBudget    int    // Stop refusals per turn and agent
	SessionBudget int    // Stop refusals per session; 0 is no cap
	DrainWait     time.Duration
	Rules         []Rule // gates, nudges and scripts
	Drains        []Drain

	whole     string   // the encoded set, if Decode left rules out
	Extended  []string // the absolute paths of the files that extends brought in
	Overrides []Override
	// Ignored has a line for each attempt on a locked entry: file:line:col: cause; next step.
	Ignored []string
}

// Margin is how long before the registered timeout hookmux stops waiting, and answers.
const Margin = 5 * time.Second

// Class says what a rule may do.
type Class uint8

// The classes.
const (
	Gate   Class = iota // may refuse
	Nudge               // only speaks
	Script              // an existing hook, run unchanged
)

func (c Class) String() string { return [...]string{"gate", "nudge", "script"}[c] }

// Mode says whether a rule has an effect.
type Mode uint8

// The modes.
const (
	Enforce Mode = iota
	Shadow       // evaluated and traced, with no effect
	Off
)

func (m Mode) String() string { return [...]string{"enforce", "shadow", "off"}[m] }

// Rule is a gate, a nudge or a script.
type Rule struct {
	ID      string
	Rev     string // a digest of the logic: not of mode, why or examples
	Class   Class
	Mode    Mode
	Local   bool // from hookmux.local.yaml
	On      Events
	Matcher Matcher
	If      string // a script's, as in the host's settings
	When    *Cond  // nil holds
	Unless  *Cond  // nil does not
	Limits  *Limits
	Actions []Action // a script has one, Launch

	Replaces string   // a script's id
	Hosts    []string // those whose payloads a script was written for

	// Source is nil in a set that was loaded from the cache.
	Source *Source
}

// Source is what only people and the verbs need of a rule.
type Source struct {
	Why      string
	Position string // file:line:col
	File     string // the rule file that defines it, or switches a built-in on
	LockedBy string // the rule file that locks it, or ""
	Status   string // what the host showed while a script ran as its hook
	Builtin  bool
	Examples []Example
}

// Routed reports whether the rule is to be evaluated on e.
func (r *Rule) Routed(e *event.Event) bool {
	if r.Mode == Off || r.On&For(e.Kind) == 0 || !r.Matcher.Selects(e) {
		return false
	}
	return r.Class != Script || r.Offered(e) != nil
}

// RunsUnder reports whether the rule is for a host. Only a script is ever not.
func (r *Rule) RunsUnder(name string) bool {
	if r.Class != Script {
		return true
	}
	if r.Hosts == nil {
		return name == host.Default().Name()
	}
	return slices.Contains(r.Hosts, name)
}

// Action returns the rule's action with that verb, or nil.
func (r *Rule) Action(verb Verb) *Action {
	for i := range r.Actions {
		if r.Actions[i].Verb == verb {
			return &r.Actions[i]
		}
	}
	return nil
}

// Verb is the rule's main action. For a gate that is its decision.
func (r *Rule) Verb() Verb { return r.Actions[0].Verb }

// Events is a set of rows of event.Kinds.
type Events uint64

// Only returns the set that holds one event, which is empty for an unknown event.
func Only(kind *event.Kind) Events {
	for i := range event.Kinds {
		if kind == &event.Kinds[i] {
			return 1 << i
		}
	}
	return 0
}

// For returns the events whose rules judge one event.
func For(kind *event.Kind) Events {
	if as := kind.CountsAs(); as != nil {
		return Only(kind) | Only(as)
	}
	return Only(kind)
}

// Has reports whether the set holds an event.
func (s Events) Has(kind *event.Kind) bool { return s&Only(kind) != 0 }

// Kinds lists the set's events.
func (s Events) Kinds() []*event.Kind {
	var kinds []*event.Kind
	for i := range event.Kinds {
		if s&(1<<i) != 0 {
			kinds = append(kinds, &event.Kinds[i])
		}
	}
	return kinds
}

// Where returns the events that pass a test.
func Where(test func(*event.Kind) bool) (events Events) {
	for i := range event.Kinds {
		if test(&event.Kinds[i]) {
			events |= 1 << i
		}
	}
	return events
}

// String names the events as "A, B or C".
func (s Events) String() string {
	var names []string
	for _, kind := range s.Kinds() {
		names = append(names, kind.Name)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}

// Limits hold back a rule whose conditions are met.
type Limits struct {
	Exempt []Exemption

	Once   Per           // fire once for each of these; "" is no limit
	Within time.Duration // and again after this long; 0 is never

	CountPer Per // count the matches for each of these; "" is no counting
	At       int // fire on exactly this match
	Every    int // or on each multiple of this
}

// Per is what a limit is kept for, within a session.
type Per string

// The choices for Per.
const (
	PerSession Per = "session"
	PerContext Per = "context" // until the model's context is compacted or cleared
	PerTurn    Per = "turn"
	PerFile    Per = "file"
	PerReply   Per = "reply"
	PerCommand Per = "command"
)

// Exemption is a stated exception to a rule.
type Exemption struct {
	When   Cond
	Reason string
	Until  string // the last day on which it holds, as 2006-01-02; "" is for ever
}

// Verb names an action. It is the action's key in YAML.
type Verb string

// The actions.
const (
	Deny    Verb = "deny"
	Ask     Verb = "ask"
	Allow   Verb = "allow"
	Rewrite Verb = "rewrite"
	Check   Verb = "check"
	Context Verb = "context"
	Message Verb = "message"
	Log     Verb = "log"
	Run     Verb = "run"
	Launch  Verb = "command" // a script's
)

// Action is one thing that a rule does when it fires. Its strings are templates.
type Action struct {
	Verb     Verb
	Text     string    // the words; or a file's path, for Log and with FromFile
	FromFile bool      // the words are in the file that Text names
	Exec     *Exec     // for Check, Run and Launch; else the words are its output
	Fields   []Setting // what Rewrite sets in the tool's input; what Log adds to its line
}

// Exec is commands to run, in order.
type Exec struct {
	// Commands are lines for /bin/sh. A script has one, which is no template.
	Commands []string
	// Direct is set for a script in the host's args form: Commands[0] is the
	// program, Args its arguments, and no shell is started.
	Direct   bool
	Args     []string
	Dir      string
	Timeout  time.Duration // for all of them; 0, only in a script, is the host's default
	Optional bool          // a missing program is skipped without a word
	// FailClosed is a script's onFailure: block.
	FailClosed bool
	// AlwaysStart is a script's predict: false.
	AlwaysStart bool
	// Background says that nobody waits for a script, or hears its answer.
	Background bool
}

// Setting gives a value to a named member.
type Setting struct {
	Name    string
	Value   string
	JSON    bool          // Value is a number or a boolean
	Replace pattern.Regex // if set, Value replaces its matches in the present text
}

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
