package engine

import (
	"cmp"
	"slices"

	"hookmux/internal/command"
	"hookmux/internal/rules/rule"
)

var _ = register(&runsInCondition)

var runsInCondition = condition{
	op:     "runs_in",
	doc:    "The very folder in which it runs: a path from the project's root, `~/` or `/`.",
	levels: onCommand, shape: textsShape, cost: costAnalysis + 21,
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.value.Texts()} },
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		dir := cmp.Or(ev.strandedIn(cmd), cmd.Dir)
		if dir == "" {
			return No
		}
		root := cmp.Or(ev.rootOf(dir), ev.Root())
		isIt := func(name string) bool { return ev.resolve(ev.fromHome(root, name)) == ev.resolve(dir) }
		return truth(slices.ContainsFunc(c.Words, isIt))
	},
}
