// Package agreement compares a script with the rules that replace it. A Pair holds what the
// two sides made of one event, and names their Difference.
//
// verify makes pairs by running both sides. Claim.Recorded takes them from the trace, and a
// Tally counts those for stats.
package agreement

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// Reaction is what one side made of an event.
type Reaction struct {
	event.Answer
	Fault string // why it could give none
	Why   string // what kept it silent
	Open  bool   // it hangs on a check, which is never run here
}

// Decided returns the reaction that a decision amounts to.
func Decided(decision *engine.Decision, e *event.Event) Reaction {
	r := Reaction{Answer: decision.DryRun(false)}
	var misses []string
	for _, result := range decision.Results {
		id := result.Rule.ID
		r.Reason = strings.Replace(r.Reason, "["+id+"] ", "", 1) // a script does not sign its reasons
		switch {
		case result.Err != nil:
			r.Fault = id + " " + result.Text
		case !result.Outcome.Hit():
			miss := id + ": " + string(result.Outcome) + " at " + result.At
			misses = append(misses, strings.TrimSuffix(miss, " at "))
		case result.Verb == rule.Check:
			r.Open = true
		}
	}
	r.Why = strings.Join(misses, ", ")
	if len(decision.Results) == 0 {
		r.Why = "not routed to " + strings.TrimSpace(e.Name+" "+e.Tool)
	}
	return r
}

// answer turns an action, as the trace names it, into what the host would get.
func answer(action, words string) event.Answer {
	for d := event.Allow; d <= event.Deny; d++ {
		if action == d.String() {
			return event.Answer{Decision: d, Reason: words}
		}
	}
	switch rule.Verb(action) {
	case rule.Rewrite:
		return event.Answer{Input: "{}"}
	case rule.Context:
		return event.Answer{Context: cmp.Or(words, engine.Unspoken)}
	case rule.Message:
		return event.Answer{Message: cmp.Or(words, engine.Unspoken)}
	case "halt":
		return event.Answer{Halt: true, HaltReason: words}
	case "other":
		return event.Answer{Top: []event.Member{{}}}
	}
	return event.Answer{}
}

// Refuses reports whether the side denied, asked, deferred or halted.
func (r *Reaction) Refuses() bool { return r.Decision >= event.Ask || r.Halt }

// strictness orders reactions. All that do not refuse rank alike.
func (r *Reaction) strictness() event.Decision {
	if r.Decision < event.Ask {
		return event.None
	}
	return r.Decision
}

// Side puts the reaction into words.
func (r *Reaction) Side() Side {
	switch {
	case r.Fault != "":
		return Side{"error", r.Fault}
	case r.Action() == "":
		return Side{"silent", r.Why}
	}
	var does []string
	for _, part := range []event.Answer{
		{Decision: r.Decision}, {Halt: r.Halt}, {Input: r.Input},
		{Context: r.Context}, {Message: r.Message}, {Top: r.Top, Specific: r.Specific},
	} {
		if part.Action() != "" {
			does = append(does, part.Action())
		}
	}
	return Side{strings.Join(does, "+"), cmp.Or(r.Input, r.Words())}
}

// Words returns what a side said.
func (r *Reaction) Words() string {
	return strings.TrimSpace(cmp.Or(r.Reason, r.HaltReason, r.Context, r.Message))
}

// Pair is both sides' reactions on one event.
type Pair struct {
	From, Event, Subject string
	Continued            bool // a stop that follows a refused one
	Live                 bool // from the trace
	Script, Engine       Reaction
}

// LeftOut says why a pair can show nothing, if so.
func (p *Pair) LeftOut() string {
	switch {
	case p.Script.Fault != "":
		return ""
	case p.Engine.Open && p.Engine.Decision != event.Deny:
		return "the verdict hangs on a check, and verify runs no action"
	case p.Continued && p.Script.Action() == "" && p.Engine.Action() != "":
		return "the script let a repeated stop go; for rules the Stop budget does that"
	}
	return ""
}

// Difference names the way in which the reactions differ, or is "".
func (p *Pair) Difference() Difference {
	s, e := &p.Script, &p.Engine
	switch {
	case s.Fault != "":
		return ScriptFailed
	case s.strictness() > e.strictness(), s.Halt && !e.Halt:
		return LostRefusal
	case e.Fault != "":
		return RuleFailed
	case s.strictness() < e.strictness():
		return NewRefusal
	case s.Decision == event.Deny:
		return ""
	case s.Decision != e.Decision,
		!reflect.DeepEqual(gjson.Parse(s.Input).Value(), gjson.Parse(e.Input).Value()),
		(s.Context == "") != (e.Context == ""),
		(s.Message == "") != (e.Message == ""),
		len(s.Top)+len(s.Specific)+len(s.Permission) != len(e.Top)+len(e.Specific)+len(e.Permission):
		return OtherAnswer
	}
	return ""
}

// Side is a reaction in words.
type Side struct {
	Verdict string `json:"verdict"`
	Detail  string `json:"detail,omitempty"`
}

// Difference is a kind of disagreement.
type Difference string

// The differences, gravest first.
const (
	WrongSkip    Difference = "wrong_skip"   // the script was predicted to be silent, and was not
	LostRefusal  Difference = "lost_refusal" // an ask in place of a deny is one too
	ScriptFailed Difference = "script_failed"
	RuleFailed   Difference = "rule_failed"
	NewRefusal   Difference = "new_refusal"
	OtherAnswer  Difference = "other_answer"
)
