package engine

import (
	"slices"

	"hookmux/internal/command"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&hostCondition)

var hostCondition = condition{
	op: rule.Host, doc: "The agent that sent the event.",
	levels: onEvent, cost: costLookup,
	shape:   func(g grammar) *shape { return yamldoc.Choice("host", g.hosts.Names()...).Some() },
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.value.Texts()} },
	judge: func(ev *evaluation, c *rule.Cond, _ *command.Command) Truth {
		return truth(slices.Contains(c.Words, ev.Event.Host))
	},
}
