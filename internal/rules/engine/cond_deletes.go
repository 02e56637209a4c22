package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

var _ = register(&deletesCondition)

var deletesCondition = condition{
	op: "deletes", doc: "Globs for a file that is removed, or moved away.",
	levels: everyLevel, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Shell, event.Write},
	cost: costAnalysis + 3, globs: true, compile: compilePaths, judge: (*inquiry).deletes,
}

// deletes takes a file that is removed by name, or with a folder above it.
func (q *inquiry) deletes(c *rule.Cond, cmd *command.Command) Truth {
	removed := func(file command.File) bool { return file.Remove }
	result := q.touches(c, cmd, removed)
	if result == Yes || q.strict {
		return result
	}
	commands := []*command.Command{cmd}
	if cmd == nil {
		script, _ := q.Shell()
		commands = script.Commands
	}
	globs := q.expand(c.Words)
	for i := 0; i < len(commands) && result != Yes; i++ {
		holdsOne := func(folder command.File) bool {
			if q.holdsNamed(folder.Path, globs) {
				return true
			}
			holds, err := q.holdsTracked(commands[i], folder, globs)
			if err != nil {
				result = max(result, q.fault(err))
			}
			return holds
		}
		found := q.among(commands[i].Files, removed, holdsOne)
		result = max(result, found)
	}
	return result
}

// holdsTracked reports whether a folder or a pattern that cmd removes covers a tracked file that fits
// the globs. Other files do not count, or removing node_modules would delete one of every kind.
func (q *inquiry) holdsTracked(cmd *command.Command, file command.File, globs pattern.Globs) (bool, error) {
	cleans := cmd.Program == "git" && len(cmd.Args) > 0 && cmd.Args[0].Text == "clean"
	if q.world.Machine == nil || cleans || file.Unknown || file.Some {
		return false, nil
	}
	glob := file.Glob()
	fixed := pattern.FixedPart(glob)
	top := q.worktree(fixed)
	if entries, _ := q.world.Machine.List(fixed); top == "" || len(entries) == 0 {
		return false, nil
	}
	paths, err := q.tracked(top)
	fits := q.fitsIn(fixed, top, globs)
	return slices.ContainsFunc(paths, func(path string) bool {
		return within(fixed, path) && covers(glob, path) && fits(path)
	}), err
}

// covers reports whether a path fits a glob, or lies in a folder that does.
func covers(glob, path string) bool {
	return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
}

// holdsNamed reports whether a folder lies above a place that one of the globs
// spells out. The project's root does not count: git clean would, whatever it removes.
func (q *inquiry) holdsNamed(folder string, globs pattern.Globs) bool {
	root := q.rootOf(folder)
	if folder == root || !filepath.IsAbs(folder) {
		return false
	}
	return slices.ContainsFunc(globs, func(glob string) bool {
		anchored := strings.Contains(strings.TrimSuffix(glob, "/"), "/") && glob[0] != '!'
		place := q.fromHome(root, pattern.FixedPart(pattern.Bare(glob)))
		if !anchored || !within(folder, place) {
			return false
		}
		if m := q.world.Machine; m != nil {
			_, exists := m.Stat(pattern.Literal(place))
			return exists
		}
		return true
	})
}
