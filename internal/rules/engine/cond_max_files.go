package engine

import (
	"slices"
	"strconv"

	"hookmux/internal/command"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&maxFilesCondition)

var maxFilesCondition = condition{
	op:      "max_files",
	doc:     "It touches at most so many files, and names each: a pattern counts as too many.",
	levels:  onCommand,
	shape:   func(grammar) *shape { return yamldoc.Count.One() },
	cost:    costWords + 12,
	compile: func(k clause) rule.Cond { return rule.Cond{N: int32(k.value.Int())} },
	show:    func(c *rule.Cond) string { return strconv.Itoa(int(c.N)) },
	judge: func(_ *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		isPattern := func(file command.File) bool { return file.Pattern }
		return truth(len(cmd.Files) <= int(c.N) && !slices.ContainsFunc(cmd.Files, isPattern))
	},
}
