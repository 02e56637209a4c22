package engine

import (
	"strconv"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

var _ = register(&gitCondition)

// gitCondition only holds the conditions whose op starts with its own.
var gitCondition = condition{
	op: "git", doc: "The state of the repository.",
	levels: onEvent | onCommand,
	shape:  func(g grammar) *shape { return g.group("git") },
}

var _ = register(&mergingCondition)

var mergingCondition = condition{
	op: "git.merging", doc: "A merge has begun, and is not yet committed.",
	shape: booleanShape, cost: costDisk + 1, live: true, compile: compileBoolean, show: showBoolean,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		top := ev.worktree(ev.dirOf(cmd))
		merging := top != "" && ev.world.Machine.Merging(top)
		return truth(merging == (c.N == 1))
	},
}

var _ = register(&changedCondition)

var changedCondition = condition{
	op: "git.changed", doc: "Globs for a changed or untracked file.",
	shape: textsShape, options: atLeastOption,
	cost: costProcess, live: true, globs: true, compile: compileChanges, show: showChanges,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.changes(c, cmd, func(git.Change) bool { return true })
	},
}

var _ = register(&stagedCondition)

var stagedCondition = condition{
	op: "git.staged", doc: "Globs for a file that the next commit would change.",
	shape: textsShape, options: atLeastOption,
	cost: costProcess + 1, live: true, globs: true, compile: compileChanges, show: showChanges,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.changes(c, cmd, func(change git.Change) bool { return change.Staged })
	},
}

func atLeastOption() []yamldoc.Key {
	const doc = "So many files must be changed, or staged. The default is 1."
	return []yamldoc.Key{{Name: "at_least", Shape: yamldoc.Positive.One(), Doc: doc}}
}

func compileChanges(k clause) rule.Cond {
	return rule.Cond{Words: k.Globs(k.value), N: int32(max(k.mapping.Get("at_least").Int(), 1))}
}

func showChanges(c *rule.Cond) string {
	if c.N > 1 {
		return Listed(c.Words) + ", at_least: " + strconv.Itoa(int(c.N))
	}
	return Listed(c.Words)
}

// changes holds if enough of the changes that count fit the globs.
func (ev *evaluation) changes(
	c *rule.Cond, cmd *command.Command, counts func(git.Change) bool,
) Truth {
	dir := ev.dirOf(cmd)
	top := ev.worktree(dir)
	if top == "" {
		return No
	}
	changes, err := ev.Status(top)
	if err != nil {
		return ev.fault(err)
	}
	fits := ev.fitsIn(dir, top, c.Words)
	var files []command.File
	for _, change := range changes {
		if counts(change) && fits(change.Path) {
			files = append(files, command.File{Path: change.Path, Write: true})
		}
	}
	if len(files) < int(c.N) {
		return No
	}
	ev.count = len(files)
	if ev.Event.Is(event.HasTool) { // there "{file}" is one of the call's own
		ev.file = files[0].Path
		return Yes
	}
	every := func(command.File) bool { return true }
	return ev.among(nil, files, every, every)
}

// fitsIn returns the test of globs for the many files that git lists for the
// worktree at top. They start at the project's root, or in another repository at its top.
func (ev *evaluation) fitsIn(dir, top string, globs pattern.Globs) func(path string) bool {
	root := ev.rootOf(dir)
	if root == "" && paths.Inside(top, ev.world.Root) {
		root = ev.world.Root
	} else if root == "" {
		root = top
	}
	return func(path string) bool {
		place := pattern.Place{Abs: path}
		place.Rel, _ = paths.Below(root, path)
		place.Home, _ = paths.Below(ev.world.Home, path)
		return globs.Match(place)
	}
}
