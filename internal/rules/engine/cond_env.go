package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&envCondition)

var envCondition = condition{
	op: "env", doc: "Wildcards for variables in the hook's environment.",
	levels: onEvent, perName: true,
	shape: func(grammar) *shape { return &shape{Values: yamldoc.AnyText.One().Some()} },
	cost:  costLookup + 2, live: true,
	compile: func(k clause) rule.Cond {
		name := k.value.Key
		if strings.ContainsAny(name, "$= ") {
			k.Add(k.value.KeyAt, `%q is not a variable's name; write it as in env: {CI: "true"}`, name)
		}
		return rule.Cond{Words: k.words(k.value, valueMistake), Detail: &rule.Detail{Name: name}}
	},
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		value := ev.world.Machine.Env(c.Name)
		if value == "" { // which "*" does not take
			return truth(slices.Contains(c.Words, ""))
		}
		return truth(pattern.OneOf(c.Words, value))
	},
	show: func(c *rule.Cond) string { return "{" + c.Name + ": " + Listed(c.Words) + "}" },
}
