package verify

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// verdict is what one side made of an event.
type verdict struct {
	event.Answer
	fault string // why it could give none
	why   string // what kept it silent
	open  bool   // it hangs on a check, which is never run here
}

// judge returns the verdict that a decision amounts to.
func judge(decision engine.Decision, e *event.Event) verdict {
	v := verdict{Answer: decision.Answer}
	var misses []string
	for _, r := range decision.Results {
		v.Reason = strings.Replace(v.Reason, "["+r.Rule.ID+"] ", "", 1) // a script does not sign its reasons
		switch {
		case r.Err != nil:
			v.fault = r.Rule.ID + " " + r.Text
		case !r.Outcome.Hit():
			misses = append(misses, strings.TrimSuffix(r.Rule.ID+": "+string(r.Outcome)+" at "+r.At, " at "))
		case r.Verb == rule.Check:
			v.open = true
		}
	}
	v.why = strings.Join(misses, ", ")
	if len(decision.Results) == 0 {
		v.why = "not routed to " + strings.TrimSpace(e.Name+" "+e.Tool)
	}
	return v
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

func (v *verdict) refuses() bool { return v.Decision >= event.Ask || v.Halt }

// strictness orders verdicts. All that do not refuse rank alike.
func (v *verdict) strictness() event.Decision {
	if v.Decision < event.Ask {
		return event.None
	}
	return v.Decision
}

func (v *verdict) side() Side {
	switch {
	case v.fault != "":
		return Side{"error", v.fault}
	case v.Action() == "":
		return Side{"silent", v.why}
	}
	var does []string
	for _, part := range []event.Answer{
		{Decision: v.Decision}, {Halt: v.Halt}, {Input: v.Input},
		{Context: v.Context}, {Message: v.Message}, {Top: v.Top, Specific: v.Specific},
	} {
		if part.Action() != "" {
			does = append(does, part.Action())
		}
	}
	return Side{strings.Join(does, "+"), cmp.Or(v.Input, v.words())}
}

// words returns what a side said.
func (v *verdict) words() string {
	return strings.TrimSpace(cmp.Or(v.Reason, v.HaltReason, v.Context, v.Message))
}

// pair is both sides' verdicts on one event.
type pair struct {
	from, event, subject string
	continued            bool // a stop that follows a refused one
	live                 bool // from the trace
	script, engine       verdict
}

// leftOut says why a pair can show nothing, if so.
func (p *pair) leftOut() string {
	switch {
	case p.script.fault != "":
		return ""
	case p.engine.open && p.engine.Decision != event.Deny:
		return "the verdict hangs on a check, and verify runs no action"
	case p.continued && p.script.Action() == "" && p.engine.Action() != "":
		return "the script let a repeated stop go; for rules the Stop budget does that"
	}
	return ""
}

// difference names the way in which the verdicts differ, or is "".
func (p *pair) difference() Difference {
	s, e := &p.script, &p.engine
	switch {
	case s.fault != "":
		return ScriptFailed
	case s.strictness() > e.strictness(), s.Halt && !e.Halt:
		return LostRefusal
	case e.fault != "":
		return RuleFailed
	case s.strictness() < e.strictness():
		return NewRefusal
	case s.Decision == event.Deny:
		return ""
	case s.Decision != e.Decision,
		!reflect.DeepEqual(gjson.Parse(s.Input).Value(), gjson.Parse(e.Input).Value()),
		(s.Context == "") != (e.Context == ""),
		(s.Message == "") != (e.Message == ""),
		len(s.Top)+len(s.Specific)+len(s.Verdict) != len(e.Top)+len(e.Specific)+len(e.Verdict):
		return OtherAnswer
	}
	return ""
}
