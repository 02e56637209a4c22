package engine

import (
	"slices"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&fileCondition)

var fileCondition = condition{
	op: "file", doc: "A file on the disk.",
	levels: onEvent | onCommand,
	shape: func(g grammar) *shape {
		return &shape{Name: "file", Keys: []yamldoc.Key{
			{Name: "exists", Shape: textsShape(g), Doc: "Paths or globs, from the worktree's root.", Required: true},
			{Name: "age", Shape: yamldoc.Duration.One(), Doc: "It changed at most this long ago."},
		}}
	},
	cost: costDisk, live: true,
	compile: func(k clause) rule.Cond {
		return rule.Cond{Words: k.Globs(k.value.Get("exists")), Detail: &rule.Detail{Age: k.value.Get("age").Duration()}}
	},
	judge: func(q *inquiry, c *rule.Cond, cmd *shell.Command) Truth {
		return truth(slices.ContainsFunc(c.Words, func(name string) bool { return q.exists(c, q.dirOf(cmd), name) }))
	},
	show: func(c *rule.Cond) string {
		keys := "exists: " + Listed(c.Words)
		if c.Age > 0 {
			keys += ", age: " + c.Age.String()
		}
		return "{" + keys + "}"
	},
}

func (q *inquiry) exists(c *rule.Cond, dir, name string) bool {
	if pattern.IsGlob(name) {
		dir = pattern.Literal(dir)
	}
	changed, ok := q.world.Machine.Stat(q.fromHome(dir, name))
	return ok && (c.Age == 0 || q.world.Now.Sub(changed) <= c.Age)
}
