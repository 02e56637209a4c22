package engine

import (
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
)

var _ = register(&gitCondition)

// gitCondition only holds the conditions whose op starts with its own.
var gitCondition = condition{
	op: "git", doc: "The state of the repository.",
	levels: onEvent | onCommand,
	shape:  func(g grammar) *shape { return g.group("git") },
}

var _ = register(&changedCondition)

var changedCondition = condition{
	op: "git.changed", doc: "Globs for a changed or untracked file.",
	shape: textsShape, cost: costProcess, live: true, globs: true, judge: (*inquiry).changed,
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.Globs(k.value)} },
}

func (q *inquiry) changed(c *rule.Cond, cmd *shell.Command) Truth {
	top := q.worktree(q.dirOf(cmd))
	if top == "" {
		return No
	}
	changes, err := q.world.Machine.Status(top)
	if err != nil {
		return q.fault(err)
	}
	for _, change := range changes {
		if pattern.Globs(c.Words).Match(q.place(change.Path, c.Words)) {
			q.file = change.Path
			return Yes
		}
	}
	return No
}
