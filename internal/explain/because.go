package explain

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/engine"
	"hookmux/internal/pattern"
	"hookmux/internal/rule"
	"hookmux/internal/trace"
)

// because names the condition that decided a result.
func because(call *engine.Call, result engine.Result) string {
	r := result.Rule
	switch result.Outcome {
	case trace.Fired, trace.Shadow:
		if r.When == nil {
			return "it has no conditions"
		}
		return "holds: " + describe(inquest{result.Call(), r}.credit(*r.When))
	case trace.NoMatch, trace.NoText, trace.NoEvidence:
		return inquest{call, r}.blame(*r.When)
	case trace.Unless:
		return "unless holds: " + describe(inquest{call: call}.credit(*r.Unless))
	case trace.Exempt:
		return "exempt: " + result.At
	case trace.Duplicate:
		return "once: it has fired for this " + string(r.Limits.Once)
	case trace.Counting:
		return "count: this is not the match on which it fires"
	case trace.Error:
		return result.Err.Error()
	}
	return result.At
}

// inquest narrows a verdict down by putting parts of a rule to the engine.
type inquest struct {
	call *engine.Call
	rule *rule.Rule // nil outside its when
}

func (q inquest) allows() bool { return q.rule != nil && q.rule.Verb() == rule.Allow }

func (q inquest) holds(c rule.Cond) bool {
	if !q.allows() {
		return q.call.Probe(&c) == engine.Yes
	}
	// An allow rule reads its conditions more strictly than a probe does.
	part := rule.Rule{On: q.rule.On, When: &c, Actions: q.rule.Actions}
	return q.call.Judge(&rule.Set{Rules: []rule.Rule{part}})[0].Outcome.Hit()
}

// credit drops the alternatives that played no part in a condition that holds.
func (q inquest) credit(c rule.Cond) rule.Cond {
	if c.Op == rule.All {
		c.Sub = slices.Clone(c.Sub)
		for i := range c.Sub {
			c.Sub[i] = q.credit(c.Sub[i])
		}
	}
	for _, sub := range c.Sub {
		if c.Op == rule.Any && q.holds(sub) {
			return q.credit(sub)
		}
		if one := shellOf(sub); c.Op == rule.Shell && q.holds(one) {
			return one
		}
	}
	return c
}

func (q inquest) blame(c rule.Cond) string {
	switch c.Op {
	case rule.All:
		if i := slices.IndexFunc(c.Sub, func(sub rule.Cond) bool { return !q.holds(sub) }); i >= 0 {
			return q.blame(c.Sub[i])
		}
	case rule.Shell:
		return q.blameShell(c)
	}
	return "fails: " + describe(c)
}

// blameShell finds the key at which the closest of the alternatives ran out of commands.
func (q inquest) blameShell(c rule.Cond) string {
	if script, _ := q.call.Shell(); q.allows() && !script.Plain {
		return "fails: shell: an allow rule needs a plain line, with no wrapper, assignment, substitution, program path or file written"
	} else if q.allows() {
		return "fails: shell: not every command is " + braced(c.Sub)
	}
	var passed, failed []rule.Cond
	for _, alternative := range c.Sub {
		keys := []rule.Cond{alternative}
		if alternative.Op == rule.All {
			keys = alternative.Sub
		}
		n := 0
		for n < len(keys)-1 && q.holds(shellOf(rule.Cond{Op: rule.All, Sub: keys[:n+1]})) {
			n++
		}
		if n > len(passed) {
			passed, failed = keys[:n], nil
		}
		if n == len(passed) && (n == 0 || failed == nil) {
			failed = append(failed, keys[n])
		}
	}
	if len(passed) == 0 {
		return "fails: shell: no command has " + strings.Join(slices.Compact(describeEach(failed)), " or ")
	}
	return "fails: shell: " + describe(failed[0]) + ", in the command with " + strings.Join(describeEach(passed), ", ")
}

func shellOf(command rule.Cond) rule.Cond {
	return rule.Cond{Op: rule.Shell, Sub: []rule.Cond{command}}
}

// describe writes a condition back as the keys of a YAML mapping.
func describe(c rule.Cond) string {
	value := listed(c.Words)
	switch c.Op {
	case rule.All:
		return strings.Join(describeEach(c.Sub), ", ")
	case rule.Any, rule.Not, rule.Shell, rule.FedBy, rule.Executes:
		value = braced(c.Sub)
	case rule.History:
		value = "{" + strings.TrimPrefix(describe(c.Sub[0])+window(c.Detail), ", ") + "}"
	case rule.Failed, rule.Unknown:
		value = strconv.FormatBool(c.N == 1)
	case rule.MaxArgs:
		value = strconv.Itoa(int(c.N))
	case rule.Env:
		value = "{" + c.Name + ": " + value + "}"
	case rule.Field:
		value = "{" + c.Name + ": " + search(c) + "}"
	case rule.Branch:
		value = "{branch: " + value + "}"
	case rule.Changed:
		value = "{changed: " + value + "}"
	case rule.File:
		if c.Age > 0 {
			value += ", age: " + c.Age.String()
		}
		value = "{exists: " + value + "}"
	default:
		if c.Regex != nil {
			value = search(c)
		}
	}
	return c.Op.String() + ": " + value
}

func describeEach(conds []rule.Cond) []string {
	texts := make([]string, len(conds))
	for i, c := range conds {
		texts[i] = describe(c)
	}
	return texts
}

func braced(conds []rule.Cond) string {
	texts := describeEach(conds)
	for i := range texts {
		texts[i] = "{" + texts[i] + "}"
	}
	return listed(texts)
}

func listed(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	return "[" + strings.Join(words, ", ") + "]"
}

func window(d *rule.Detail) string {
	var keys string
	if d.Since != rule.SinceSession {
		keys += ", since: " + string(d.Since)
	}
	if d.Last > 0 {
		keys += ", last: " + strconv.Itoa(d.Last)
	}
	if d.AtLeast > 1 {
		keys += ", at_least: " + strconv.Itoa(d.AtLeast)
	}
	return keys
}

func search(c rule.Cond) string {
	sources := func(regexes []pattern.Regex) string {
		texts := make([]string, len(regexes))
		for i, r := range regexes {
			texts[i] = "'" + r.Source + "'"
		}
		return listed(texts)
	}
	if c.Detail != nil && c.Except != nil {
		return "{matches: " + sources(c.Regex) + ", except: " + sources(c.Except) + "}"
	}
	return sources(c.Regex)
}
