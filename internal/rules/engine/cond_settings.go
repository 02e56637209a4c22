package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

// The conditions on the named values that one command is given.

var _ = register(&optionsCondition)

var optionsCondition = condition{
	op: "options", doc: "A flag with a wildcard for its value, as in --expire=now.",
	levels: onCommand, shape: textsShape, cost: costWords + 10,
	compile: func(k clause) rule.Cond { return compileSettings(k, "-", "--flag=value") },
	judge: func(_ *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return anySetting(c, func(flag, wildcard string) bool {
			return slices.ContainsFunc(cmd.Options, func(o command.Option) bool {
				return o.Flag == flag && fitsAnyCase(wildcard, o.Value)
			})
		})
	},
}

var _ = register(&varsCondition)

var varsCondition = condition{
	op:     "vars",
	doc:    "A variable that the line exports to it, with a wildcard for its value, as in HUSKY=0.",
	levels: onCommand, shape: textsShape, cost: costWords + 11,
	compile: func(k clause) rule.Cond { return compileSettings(k, "", "NAME=value") },
	judge: func(_ *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return anySetting(c, func(name, wildcard string) bool {
			value := cmd.Var(name)
			return value != "" && fitsAnyCase(wildcard, value)
		})
	},
}

func compileSettings(k clause, prefix, form string) rule.Cond {
	return rule.Cond{Words: k.words(k.value, func(word string) string {
		name, value, _ := strings.Cut(word, "=")
		isName := name != "" && strings.HasPrefix(name, prefix) && !strings.ContainsAny(name, " *$")
		if !isName || value == "" {
			return "does not have the form " + form + "; write * for any value"
		}
		return valueMistake(value)
	})}
}

func anySetting(c *rule.Cond, has func(name, wildcard string) bool) Truth {
	return truth(slices.ContainsFunc(c.Words, func(word string) bool {
		name, wildcard, _ := strings.Cut(word, "=")
		return has(name, wildcard)
	}))
}

func fitsAnyCase(wildcard, value string) bool {
	return pattern.Wildcard(strings.ToLower(wildcard), strings.ToLower(value))
}
