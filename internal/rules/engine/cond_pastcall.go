package engine

import (
	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

// The conditions that only a finished call in the history has.

var _ = register(&toolCondition)

var toolCondition = condition{
	op: "tool", doc: "A matcher for the tool's name.",
	levels: onPastCall, basic: true, shape: textsShape,
	cost: costLookup,
	compile: func(k clause) rule.Cond {
		m := k.Matcher(k.value)
		k.CheckTools(k.value, m)
		if m.Regex.Source != "" {
			return rule.Cond{Regex: []pattern.Regex{m.Regex}}
		}
		return rule.Cond{Words: []string{m.Source}}
	},
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		return truth(toolMatcher(c).Takes(ev.Event.Tool, ev.Event.Aliases))
	},
}

func toolMatcher(c *rule.Cond) rule.Matcher {
	if len(c.Regex) > 0 {
		return rule.Matcher{Source: c.Regex[0].Source, Regex: c.Regex[0]}
	}
	return rule.Matcher{Source: c.Words[0]}
}

var _ = register(&failedCondition)

var failedCondition = condition{
	op: "failed", doc: "It ended in an error.",
	levels: onPastCall, shape: booleanShape,
	cost: costLookup + 1, compile: compileBoolean, show: showBoolean,
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		return truth(!ev.pending && ev.Event.Failed() == (c.N == 1))
	},
}
