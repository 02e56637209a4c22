// Package label owns people's verdicts on what rules did: which fires were
// wrong, and where a rule should have fired and did not.
//
// Start at Point, one rule on one run of the hook. A Store offers the points of a Source and
// keeps their verdicts, and Measure turns those into the rates that stats shows.
package label

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/text"
)

// Verdict is a judgement of one point.
type Verdict string

// The verdicts.
const (
	TrueCatch     Verdict = "true-catch"
	FalsePositive Verdict = "false-positive"
	ParserFix     Verdict = "parser-fix" // the rule is right, but its input was misread
	Miss          Verdict = "miss"
	Correct       Verdict = "correct" // it was right not to fire
	Clear         Verdict = "clear"   // takes a label back
)

// choice is a verdict that can be given, and its key.
type choice struct {
	verdict Verdict
	key     byte
	words   string
	fired   bool // it is for a fire, not for a point where the rule was quiet
}

var choices = [...]choice{
	{TrueCatch, 't', "true catch", true},
	{FalsePositive, 'f', "false positive", true},
	{ParserFix, 'p', "needs a parser fix", true},
	{Miss, 'm', "miss: it should have fired", false},
	{Correct, 'c', "correct not to fire", false},
}

// Point is one rule on one run of the hook. It holds all that is needed to
// judge it again, so that a label outlives its trace line.
type Point struct {
	ID      string        `json:"id"`
	Verdict Verdict       `json:"verdict,omitempty"`
	Rule    string        `json:"rule"`
	Rev     string        `json:"rev,omitempty"`
	Outcome event.Outcome `json:"outcome"`
	At      string        `json:"at,omitempty"`
	Action  string        `json:"action,omitempty"`
	Reason  string        `json:"reason,omitempty"`
	// Sentence is the one on which the rule fired, if it searched a reply or a prompt.
	Sentence string `json:"sentence,omitempty"`
	Step
	// Transcript is the file and line of a point that comes from a replay, and so is in no trace.
	Transcript string `json:"transcript,omitempty"`
	Session    string `json:"session_id"`
	Agent      string `json:"agent_id,omitempty"`
	ToolUseID  string `json:"tool_use_id,omitempty"`
	// Prompt is the user's latest, and Result the output of the point's call. See AddSetting.
	Prompt string `json:"prompt,omitempty"`
	Result string `json:"result,omitempty"`
	Failed bool   `json:"failed,omitempty"`
	// Before and After are the same agent's neighbouring steps.
	Before []*Step `json:"before,omitempty"`
	After  []*Step `json:"after,omitempty"`
}

// Step is something that an agent did.
type Step struct {
	Time    time.Time `json:"ts"`
	Event   string    `json:"event"`
	Tool    string    `json:"tool,omitempty"`
	Subject string    `json:"subject,omitempty"`
}

// Quiet reports whether an outcome is a rule's judgement that there was nothing
// to do. Only such a point can be a miss: a fault or a limit is counted already.
func Quiet(o event.Outcome) bool {
	switch o {
	case event.NoMatch, event.NoEvidence, event.Unless, event.Exempt, event.Passed, event.Silent:
		return true
	}
	return false
}

// choices lists the verdicts that fit the point.
func (p *Point) choices() []choice {
	unfit := func(c choice) bool { return c.fired != p.Outcome.Hit() }
	return slices.DeleteFunc(slices.Clone(choices[:]), unfit)
}

// fits says why a verdict cannot be given to the point.
func (p *Point) fits(v Verdict) error {
	var names []string
	for _, c := range p.choices() {
		names = append(names, string(c.verdict))
	}
	if v == Clear || slices.Contains(names, string(v)) {
		return nil
	}
	return fmt.Errorf("%s cannot be labelled %s, since its outcome is %s; use one of: %s",
		p.ID, v, text.Line(string(p.Outcome)), strings.Join(names, ", "))
}

// Order is a verdict for the point whose id starts with ID.
type Order struct {
	ID      string
	Verdict Verdict
}

// ParseOrders reads arguments in which each verdict, or its key, follows the ids that it is for.
func ParseOrders(args []string) ([]Order, error) {
	names := []string{string(Clear)}
	verdicts := map[string]Verdict{string(Clear): Clear}
	for _, c := range choices {
		names = append(names, string(c.verdict))
		verdicts[string(c.verdict)] = c.verdict
		verdicts[string(c.key)] = c.verdict
	}
	var orders []Order
	var ids []string
	for _, arg := range args {
		arg = strings.ReplaceAll(strings.ToLower(arg), "_", "-")
		verdict, isVerdict := verdicts[arg]
		switch {
		case isVerdict && len(ids) == 0:
			return nil, fmt.Errorf("%s follows no id; write: hookmux label ID %[1]s", arg)
		case isVerdict:
			for _, id := range ids {
				orders = append(orders, Order{id, verdict})
			}
			ids = nil
		case len(arg) >= shortestID && strings.Trim(arg, "0123456789abcdef") == "":
			ids = append(ids, arg)
		default:
			return nil, fmt.Errorf("%q is neither an id from 'hookmux label --list' nor a verdict; %s",
				arg, text.Hint(arg, names))
		}
	}
	if len(ids) > 0 {
		return nil, fmt.Errorf("%s has no verdict after it; use one of: %s",
			ids[0], strings.Join(names, ", "))
	}
	return orders, nil
}
