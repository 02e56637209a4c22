package engine

import (
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

// The conditions that search the text of one command.

var _ = register(&operandsCondition)

var operandsCondition = condition{
	op:     "operands",
	doc:    "A regular expression for its operands, joined by spaces. A space inside one is a tab.",
	levels: onCommand, shape: searchShape, cost: costSearch + 10, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.inAnyReading(cmd, func(args []command.Word) bool {
			texts := make([]string, len(args))
			for i, arg := range args {
				texts[i] = strings.ReplaceAll(arg.Text, " ", "\t")
			}
			return ev.text(c, &pattern.Text{Value: strings.Join(texts, " ")}) == Yes
		})
	},
}

var _ = register(&inputCondition)

var inputCondition = condition{
	op: "input", doc: "A regular expression for the text that it is fed: " +
		"its standard input, or a query in its words.",
	levels: onCommand, shape: searchShape, cost: costSearch + 11, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		for _, text := range cmd.Input() {
			if ev.text(c, &pattern.Text{Value: text}) == Yes {
				return Yes
			}
		}
		return No
	},
}

var _ = register(&sqlCondition)

var sqlCondition = condition{
	op:     "sql",
	doc:    "A regular expression for one statement of its input, without comments and quoted text.",
	levels: onCommand, shape: searchShape, cost: costSearch + 12, compile: compileSearch,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		for _, text := range cmd.Input() {
			for _, statement := range pattern.Statements(text) {
				if ev.text(c, &pattern.Text{Value: statement}) == Yes {
					return Yes
				}
			}
		}
		return No
	},
}
