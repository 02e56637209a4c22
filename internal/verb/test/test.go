// Package test tries a rule set without the host: it plays the rules'
// examples through the engine, and warns of what is valid but will not work.
package test

import (
	"cmp"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/report/why"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
)

// Report is what came of a rule set's examples.
type Report struct {
	Rules    int       `json:"rules"` // drain entries included
	Examples int       `json:"examples"`
	Failures []Failure `json:"failures"`
}

// Failure is an example that got another verdict than it expects.
type Failure struct {
	Position string    `json:"position"`
	Rule     string    `json:"rule"`
	Call     string    `json:"call"`
	Expected rule.Verb `json:"expected"`
	Got      rule.Verb `json:"got"`
	Because  string    `json:"because"`
}

// Play adds a set to the report. Each example is played to its own rule alone,
// whatever the rule's mode.
func (report *Report) Play(set *rule.Set, now time.Time) {
	report.Rules += set.Len()
	enforced := &rule.Set{Rules: slices.Clone(set.Rules), Scripts: slices.Clone(set.Scripts)}
	for t, alone := range enforced.Singly() {
		t.Mode = rule.Enforce
		for i := range t.Source.Examples {
			report.Examples++
			if failure := play(t, alone, &t.Source.Examples[i], now); failure != nil {
				report.Failures = append(report.Failures, *failure)
			}
		}
	}
}

// play gives an example to a set that holds only its own rule or script.
func play(r *rule.Trigger, alone *rule.Set, x *rule.Example, now time.Time) *Failure {
	world := &engine.World{
		Now: now, Root: root, Home: home, State: state, Memory: &engine.Scratch{}, Machine: stage{x, now},
		Hosts: host.Catalog{},
	}
	failure := &Failure{Position: x.Position, Rule: r.ID, Expected: x.Expect}
	e, err := host.Stage(&x.Call, root, home)
	if err == nil {
		err = playHistory(alone, x.History, e.Agent, world)
	}
	if err != nil {
		failure.Got = rule.Verb(event.Error)
		failure.Because = err.Error()
		return failure
	}
	call := engine.Begin(e, world)
	finding := why.Findings(alone, call, call.Judge(alone), script.Judge(alone.Scripts, call))[0]
	failure.Call = why.Headline(e)
	failure.Got = cmp.Or(finding.Action, rule.Pass)
	failure.Because = finding.Because
	if failure.Got == rule.Launch {
		failure.Got = rule.Fire
	}
	// Those who make an exception to a built-in cannot mend its examples.
	excepted := r.Source.Builtin && (finding.Outcome == event.Unless || finding.Outcome == event.Exempt)
	acts := func(r rule.Rule) bool { return r.Action(x.Expect) != nil }
	fired := finding.Outcome.Hit() && (x.Expect == rule.Fire || slices.ContainsFunc(alone.Rules, acts))
	if failure.Got == x.Expect || fired || excepted {
		return nil
	}
	return failure
}

// playHistory sends earlier calls as the host would have, so that they fill the
// history and also spend the rule's once and count.
func playHistory(set *rule.Set, history []event.Sketch, agent string, world *engine.World) error {
	now := world.Now
	defer func() { world.Now = now }()
	for i, call := range history {
		world.Now = now.Add(time.Duration(i-len(history)) * time.Millisecond)
		call.Agent = agent
		events := []string{call.Event}
		if call.Event == event.PostToolUse || call.Event == event.PostToolUseFailure {
			events = []string{event.PreToolUse, call.Event}
		}
		for _, call.Event = range events {
			e, err := host.Stage(&call, root, home)
			if err != nil {
				return err
			}
			past := engine.Begin(e, world)
			past.Judge(set)
			script.Judge(set.Scripts, past)
			if err := past.Remember(); err != nil {
				return err
			}
		}
	}
	return nil
}
