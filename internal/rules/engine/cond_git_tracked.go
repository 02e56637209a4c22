package engine

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

var _ = register(&trackedCondition)

var trackedCondition = condition{
	op:    "git.tracked",
	doc:   `Globs for a file that git tracks. "{file}" is the file that the rule is about.`,
	shape: textsShape, cost: costProcess + 2, live: true, globs: true, judge: (*evaluation).isTracked,
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.subjectGlobs(k.value)} },
}

func (ev *evaluation) isTracked(c *rule.Cond, cmd *command.Command) Truth {
	result := No
	var globs pattern.Globs
	for _, word := range c.Words {
		if strings.HasPrefix(word, fileWord) {
			result = max(result, ev.aboutSubject(word, cmd, ev.tracksBelow))
		} else {
			globs = append(globs, word)
		}
	}
	dir := ev.dirOf(cmd)
	top := ev.worktree(dir)
	if result == Yes || globs == nil || top == "" {
		return result
	}
	paths, err := ev.tracked(top)
	if err != nil {
		return ev.fault(err)
	}
	return max(result, truth(slices.ContainsFunc(paths, ev.fitsIn(dir, top, globs))))
}

// tracksBelow holds if git tracks a file that fits an absolute glob, or lies in a folder that does.
func (ev *evaluation) tracksBelow(glob string) Truth {
	fixed := pattern.FixedPart(glob)
	top := ev.worktree(fixed)
	if top == "" {
		return No
	}
	paths, err := ev.tracked(top)
	if err != nil {
		return ev.fault(err)
	}
	first, _ := slices.BinarySearch(paths, fixed)
	for i := first; i < len(paths) && strings.HasPrefix(paths[i], fixed); i++ {
		if doublestar.MatchUnvalidated(glob, paths[i]) || (!ev.chosen.Shallow && covers(glob, paths[i])) {
			return Yes
		}
	}
	return No
}
