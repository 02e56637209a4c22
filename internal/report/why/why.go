// Package why puts into words what the engine made of an event: for each rule, its outcome
// and the condition that decided it. The verbs explain, test and replay show these words.
//
// Start at Findings. because.go narrows a rule's conditions down to the one that mattered.
package why

import (
	"cmp"
	"fmt"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/text"
)

// NotRouted is the outcome of a rule that is off, or is for other events or tools.
const NotRouted event.Outcome = "not_routed"

// Finding is what one rule makes of an event.
type Finding struct {
	ID      string        `json:"id"`
	Outcome event.Outcome `json:"outcome"`
	Action  rule.Verb     `json:"action,omitempty"`
	At      string        `json:"at,omitempty"` // the key that decided against it, as in the trace
	Because string        `json:"because"`
	Text    string        `json:"reason,omitempty"`
	Input   string        `json:"input,omitempty"` // the tool's input after a rewrite

	Builtin bool `json:"-"`
}

// Findings gives one finding for each rule's result and each choice of a script, in
// their order, and then one for each rule and script that the event did not reach.
func Findings(
	set *rule.Set, call *engine.Situation, results []engine.Result, choices []script.Choice,
) (findings []Finding) {
	for _, result := range results {
		f := finding(call, result.Match, result.Rule)
		f.Action, f.Text, f.Input = result.Verb, result.Text, result.Input
		findings = append(findings, f)
	}
	for _, choice := range choices {
		f := finding(call, choice.Match, nil)
		f.Action = choice.Verb()
		findings = append(findings, f)
	}
	e := call.Event
	for _, r := range set.Rules {
		if !r.Routed(e) {
			findings = append(findings, passedBy(&r.Trigger, e))
		}
	}
	for _, s := range set.Scripts {
		if script.Offer(&s, e) != nil {
			continue
		}
		f := passedBy(&s.Trigger, e)
		if f.At == "matcher" && s.If != "" && s.Matcher.Selects(e) {
			f.At, f.Because = "if", "its if is "+s.If
		}
		findings = append(findings, f)
	}
	return findings
}

// finding explains a match. The rule is nil for a script's.
func finding(call *engine.Situation, match engine.Match, r *rule.Rule) Finding {
	t := match.Trigger
	return Finding{
		ID: t.ID, Outcome: match.Outcome, At: match.At, Because: because(call, match, r),
		Builtin: t.Source != nil && t.Source.Builtin,
	}
}

func passedBy(r *rule.Trigger, e *event.Event) Finding {
	f := Finding{
		ID: r.ID, Outcome: NotRouted, At: "matcher", Because: "its matcher is " + r.Matcher.Source,
	}
	switch {
	case r.Mode == rule.Off:
		f.At = "mode"
		f.Because = "its mode is off"
	case !r.On.Has(e.Kind):
		var names []string
		for _, kind := range r.On.Kinds() {
			names = append(names, kind.Name)
		}
		f.At = "on"
		f.Because = fmt.Sprintf("it is on %s", strings.Join(names, ", "))
	}
	return f
}

// Headline names an event in one short line.
func Headline(e *event.Event) string {
	const longest = 200
	line := strings.TrimSpace(e.Name + " " + e.Tool)
	if subject := cmp.Or(e.Label(), e.Prompt, e.Reply); subject != "" {
		line += ": " + text.Head(subject, longest)
	}
	return line
}

// Brief writes a condition as its YAML has it, short enough for a table's cell.
func Brief(c *rule.Cond) string {
	const longest = 70
	return text.Head(engine.Describe(*c), longest)
}
