package engine

import (
	"hookmux/internal/command"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/runner"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&saidCondition)

var saidCondition = condition{
	op: "said", doc: "What the output of a test runner, a compiler or a linter reported.",
	levels: onPastCall, cost: costLookup + 2,
	shape:   func(grammar) *shape { return yamldoc.Choice("finding", runner.Names[:]...).Some() },
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.value.Texts()} },
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		return truth(ev.said&runner.Parse(c.Words...) != 0)
	},
}
