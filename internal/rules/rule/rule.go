// Package rule defines a compiled rule set and its stored form. Package config
// builds one from YAML, and package engine judges events by it.
//
// Start at Set. Its rules, scripts and drain entries share one space of ids.
package rule

import (
	"iter"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
)

// Set is everything that a scope's rule files say.
type Set struct {
	Hash          string // of the files' text
	StopBudget    int    // Stop refusals per turn and agent
	SessionBudget int    // Stop refusals per session; 0 is no cap
	DrainWait     time.Duration
	Rules         []Rule
	Scripts       []Script
	Drains        []Drain

	recalls   Recall   // as Encode found it, which spares decoding every rule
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
	Gate  Class = iota // may refuse
	Nudge              // only speaks
)

func (c Class) String() string { return [...]string{"gate", "nudge"}[c] }

// Mode says whether a rule has an effect.
type Mode uint8

// The modes.
const (
	Enforce Mode = iota
	Shadow       // evaluated and traced, with no effect
	Off
)

func (m Mode) String() string { return [...]string{"enforce", "shadow", "off"}[m] }

// Trigger is what rules and scripts have in common: a name, and the events that call for them.
type Trigger struct {
	ID      string
	Rev     string // a digest of the logic: not of mode, why or examples
	Mode    Mode
	Local   bool // from hookmux.local.yaml
	Locked  bool // the user cannot allow a call that it refuses
	On      Events
	Matcher Matcher
	When    *Cond // nil holds
	Unless  *Cond // nil does not
	Limits  *Limits
	// SecondHand has it judged on what inline code, script files and tasks would run too.
	SecondHand bool

	// Source is nil in a set that was loaded from the cache.
	Source *Source
}

// Rule is a gate or a nudge.
type Rule struct {
	Trigger
	Class    Class
	Actions  []Action
	Replaces string // a script's id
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

// Routed reports whether the trigger is to be judged on e.
func (t *Trigger) Routed(e *event.Event) bool {
	return t.Mode != Off && t.On&For(e.Kind) != 0 && t.Matcher.Selects(e)
}

// Triggers yields those of the rules, and then those of the scripts.
func (s *Set) Triggers() iter.Seq[*Trigger] {
	return func(yield func(*Trigger) bool) {
		for i := range s.Rules {
			if !yield(&s.Rules[i].Trigger) {
				return
			}
		}
		for i := range s.Scripts {
			if !yield(&s.Scripts[i].Trigger) {
				return
			}
		}
	}
}

// Locks reports whether the rule or script with an id is locked.
func (s *Set) Locks(id string) bool {
	for t := range s.Triggers() {
		if t.ID == id {
			return t.Locked
		}
	}
	return false
}

// Singly yields each rule and script with a set that holds only it.
func (s *Set) Singly() iter.Seq2[*Trigger, *Set] {
	return func(yield func(*Trigger, *Set) bool) {
		for i := range s.Rules {
			if !yield(&s.Rules[i].Trigger, &Set{Rules: s.Rules[i : i+1]}) {
				return
			}
		}
		for i := range s.Scripts {
			if !yield(&s.Scripts[i].Trigger, &Set{Scripts: s.Scripts[i : i+1]}) {
				return
			}
		}
	}
}

// Len counts the rules, scripts and drain entries.
func (s *Set) Len() int { return len(s.Rules) + len(s.Scripts) + len(s.Drains) }

// CanRefuse reports whether the rule, when it is enforced, can hold a call back.
func (r *Rule) CanRefuse() bool { return r.Class == Gate && r.Verb() != Allow }

// Routed reports whether the rule is to be judged on e.
func (r *Rule) Routed(e *event.Event) bool {
	inPowerShell := e.Dialect == event.PowerShell && r.GuardsEveryShell()
	throughMCP := r.SecondHand && e.MCPName() != ""
	return r.Trigger.Routed(e) || ((inPowerShell || throughMCP) && r.Mode != Off && r.On&For(e.Kind) != 0)
}

// GuardsEveryShell reports whether the rule refuses calls of Bash. It then does so in
// PowerShell too, or the same command would pass there.
func (r *Rule) GuardsEveryShell() bool {
	return r.CanRefuse() && r.Verb() != Rewrite && r.Matcher.Exactly(event.Bash)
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

// Limits hold back a rule whose conditions are met.
type Limits struct {
	Exempt []Exemption

	Once   Per           // fire once for each of these; "" is no limit
	Within time.Duration // and again after this long; 0 is never

	CountPer Per // count the matches for each of these; "" is no counting
	At       int // fire on exactly this match
	Every    int // or on each multiple of this
}

// Counts reports whether the trigger has a once or a count, and so keeps marks.
func (t *Trigger) Counts() bool {
	return t.Limits != nil && (t.Limits.Once != "" || t.Limits.CountPer != "")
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
	Launch  Verb = "command" // what reports say that a script does
)

// Action is one thing that a rule does when it fires. Its strings are templates.
type Action struct {
	Verb     Verb
	Text     string    // the words; or a file's path, for Log and with FromFile
	FromFile bool      // the words are in the file that Text names
	Exec     *Exec     // for Check and Run; else the words are its output
	Fields   []Setting // what Rewrite sets in the tool's input; what Log adds to its line
}

// Exec is commands to run, in order.
type Exec struct {
	Commands []string // lines for /bin/sh
	Dir      string
	Timeout  time.Duration // for all of them
	Optional bool          // a missing program is skipped without a word
}

// Setting gives a value to a named member.
type Setting struct {
	Name    string
	Value   string
	JSON    bool          // Value is a number or a boolean
	Replace pattern.Regex // if set, Value replaces its matches in the present text
}
