package why

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
)

// because names the condition that decided a result, and what an exception has excused.
func because(call *engine.Situation, result engine.Match, of *rule.Rule) string {
	const longest = 60
	var excused []string
	for _, excuse := range result.Excused {
		if excuse.Subject != "" {
			excused = append(excused, "`"+text.Head(text.Line(excuse.Subject), longest)+"`")
		}
	}
	if excused == nil {
		return decider(call, result, of)
	}
	return decider(call, result, of) + "; excused: " + engine.Listed(excused)
}

func decider(call *engine.Situation, result engine.Match, of *rule.Rule) string {
	r := result.Trigger
	switch result.Outcome {
	case event.Fired, event.Shadow:
		if r.When == nil {
			return "it has no conditions"
		}
		return "holds: " + engine.Describe(credit(*r.When, narrower{result.Situation(), of}.holds))
	case event.NoMatch, event.NoText, event.NoEvidence:
		if result.At == engine.NotAnalysed {
			return "a line that was not analysed is never allowed"
		}
		if result.At == engine.Sandbox {
			return "the call may leave the sandbox, which only a rule with `unsandboxed: true` allows"
		}
		return narrower{call, of}.blame(*r.When)
	case event.Unless:
		return "unless holds: " + engine.Describe(credit(*r.Unless, narrower{call: call}.holds))
	case event.Exempt:
		return "exempt: " + result.At
	case event.Duplicate:
		return "once: it has fired for this " + string(r.Limits.Once)
	case event.Counting:
		return "count: this is not the match on which it fires"
	case event.Error:
		return result.Err.Error()
	}
	return result.At
}

// narrower narrows a result down by putting parts of a rule to the engine.
type narrower struct {
	call *engine.Situation
	rule *rule.Rule // nil outside its when, and for a script
}

func (q narrower) allows() bool { return q.rule != nil && q.rule.Verb() == rule.Allow }

func (q narrower) holds(c rule.Cond) bool {
	if !q.allows() {
		return q.call.Probe(&c) == engine.Yes
	}
	// An allow rule reads its conditions more strictly than a probe does.
	part := rule.Rule{Trigger: rule.Trigger{On: q.rule.On, When: &c}, Actions: q.rule.Actions}
	return q.call.Judge(&rule.Set{Rules: []rule.Rule{part}})[0].Outcome.Hit()
}

// credit drops the alternatives that played no part in a condition that holds.
// holds judges the whole with another condition in the place of c.
func credit(c rule.Cond, holds func(rule.Cond) bool) rule.Cond {
	with := func(i int, sub rule.Cond) rule.Cond {
		other := c
		if other.Sub = []rule.Cond{sub}; c.Op == rule.All {
			other.Sub = slices.Replace(slices.Clone(c.Sub), i, i+1, sub)
		}
		return other
	}
	for i, sub := range c.Sub {
		if c.Op == rule.Not || (c.Op != rule.All && !holds(with(i, sub))) {
			continue
		}
		sub = credit(sub, func(part rule.Cond) bool { return holds(with(i, part)) })
		if c.Op == rule.Any {
			return sub
		}
		if c = with(i, sub); c.Op != rule.All {
			break
		}
	}
	return creditValue(c, holds)
}

// creditValue keeps the one word or expression of a list that is enough.
func creditValue(c rule.Cond, holds func(rule.Cond) bool) rule.Cond {
	one := c
	for i, word := range c.Words {
		includes := func(glob string) bool { return !strings.HasPrefix(glob, "!") }
		exceptions := slices.DeleteFunc(slices.Clone(c.Words[i:]), includes)
		one.Words = append([]string{word}, exceptions...)
		if !strings.HasPrefix(word, "!") && holds(one) {
			one.Words = one.Words[:1]
			return one
		}
	}
	for i := range c.Regex {
		if one.Regex = c.Regex[i : i+1]; holds(one) {
			return one
		}
	}
	return c
}

func (q narrower) blame(c rule.Cond) string {
	switch c.Op {
	case rule.All:
		if i := slices.IndexFunc(c.Sub, func(sub rule.Cond) bool { return !q.holds(sub) }); i >= 0 {
			return q.blame(c.Sub[i])
		}
	case rule.Shell:
		return q.blameShell(c)
	}
	return "fails: " + engine.Describe(c)
}

// blameShell finds the key at which the closest of the alternatives ran out of commands.
func (q narrower) blameShell(c rule.Cond) string {
	if script, _ := q.call.Shell(); q.allows() && !script.Plain {
		return "fails: shell: an allow rule needs a plain line, " +
			"with no wrapper, assignment, substitution, program path or file written"
	} else if q.allows() {
		return "fails: shell: not every command is " + engine.DescribeList(c.Sub)
	}
	var passed, failed []rule.Cond
	alternatives := c.Sub
	if len(c.Sub) == 1 && c.Sub[0].Op == rule.Any {
		alternatives = c.Sub[0].Sub
	}
	for _, alternative := range alternatives {
		keys := []rule.Cond{alternative}
		if alternative.Op == rule.All {
			keys = alternative.Sub
		}
		n := 0
		for n < len(keys)-1 && q.holds(shellOf(rule.Cond{Op: rule.All, Sub: keys[:n+1]})) {
			n++
		}
		if n > len(passed) {
			passed = keys[:n]
			failed = nil
		}
		if n == len(passed) && (n == 0 || failed == nil) {
			failed = append(failed, keys[n])
		}
	}
	if len(passed) == 0 {
		keys := slices.Compact(engine.DescribeEach(failed))
		return "fails: shell: no command has " + strings.Join(keys, " or ")
	}
	holdsOfOne := func(c rule.Cond) bool { return q.holds(shellOf(c)) }
	found := credit(rule.Cond{Op: rule.All, Sub: passed}, holdsOfOne)
	return "fails: shell: " + engine.Describe(failed[0]) +
		", in the command with " + engine.Describe(found)
}

func shellOf(command rule.Cond) rule.Cond {
	return rule.Cond{Op: rule.Shell, Sub: []rule.Cond{command}}
}
