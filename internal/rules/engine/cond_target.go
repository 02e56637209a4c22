package engine

import (
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&targetCondition)

var targetCondition = condition{
	op: "target", doc: "Where a file lies that the program itself writes or removes.",
	levels: onCommand,
	shape: func(grammar) *shape {
		return yamldoc.Choice("target", rule.Inside, rule.Root, rule.Temp, rule.Outside, rule.Unsure).Some()
	},
	cost:    costWords + 7,
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.value.Texts()} },
	judge: func(q *inquiry, c *rule.Cond, cmd *shell.Command) Truth {
		return q.among(cmd.Files,
			func(file shell.File) bool { return file.Write && !file.Redirect },
			func(file shell.File) bool { return slices.Contains(c.Words, q.target(file)) })
	},
}

// target says where a file that is written or removed lies. Removing a link
// leaves what it points to, so the last name is followed only before a slash.
func (p *pathResolver) target(file shell.File) string {
	if !filepath.IsAbs(file.Path) {
		return rule.Unsure
	}
	dir := p.resolve(filepath.Dir(file.Path))
	path := filepath.Join(dir, filepath.Base(file.Path))
	if file.Followed {
		path = p.resolve(path)
		dir = filepath.Dir(path)
	}
	root := p.rootOf(path)
	switch {
	case path == root || file.Path == p.world.Root:
		return rule.Root
	case root != "" && file.Unknown && path == root+"/*":
		return rule.Unsure // an empty variable would make it the root
	case root != "":
		return rule.Inside
	}
	for _, precious := range []string{p.resolve(p.world.Root), p.resolve(p.world.Home)} {
		mayHoldIt := file.Pattern && !file.Unknown && doublestar.MatchUnvalidated(path+"/**", precious)
		if mayHoldIt || within(path, precious) {
			return rule.Outside
		}
	}
	for _, temp := range []string{"/tmp", "/var/tmp"} {
		home := p.resolve(p.world.Home)
		if within(p.resolve(temp), dir) && (!within(home, path) || within(home, temp)) {
			return rule.Temp
		}
	}
	return rule.Outside
}
