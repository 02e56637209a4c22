package engine

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

var _ = register(&deletesCondition)

var deletesCondition = condition{
	op: "deletes", doc: "Globs for a file that is removed, or moved away.",
	levels: everyLevel, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Shell, event.Write},
	cost: costAnalysis + 3, globs: true, compile: compilePaths, judge: (*evaluation).deletes,
}

// deletes takes a file that is removed by name, or with a folder above it.
func (ev *evaluation) deletes(c *rule.Cond, cmd *command.Command) Truth {
	removed := func(file command.File) bool { return file.Remove }
	result := ev.touches(c, cmd, removed)
	if result == Yes || ev.strict || ev.excusing() {
		return result
	}
	if cmd == nil && ev.focus != nil {
		if cmd = ev.focus.cmd; cmd == nil {
			return result
		}
	}
	commands := []*command.Command{cmd}
	if cmd == nil {
		script, _ := ev.Shell()
		commands = script.Commands
	}
	globs := ev.expand(c.Words)
	for i := 0; i < len(commands) && result != Yes; i++ {
		holdsOne := func(folder command.File) bool {
			if ev.holdsNamed(folder.Path, globs) {
				return true
			}
			holds, err := ev.holdsTracked(commands[i], folder, globs)
			if err != nil {
				result = max(result, ev.fault(err))
			}
			return holds
		}
		found := ev.among(commands[i], commands[i].Files, removed, holdsOne)
		result = max(result, found)
	}
	return result
}

// holdsTracked reports whether a folder or a pattern that cmd removes covers a
// tracked file that fits the globs. Other files do not count, or removing
// node_modules would delete one of every kind.
func (ev *evaluation) holdsTracked(
	cmd *command.Command, file command.File, globs pattern.Globs,
) (bool, error) {
	cleans := cmd.Program == "git" && len(cmd.Args) > 0 && cmd.Args[0].Text == "clean"
	if ev.world.Machine == nil || cleans || file.Unknown || file.Some {
		return false, nil
	}
	glob := file.Glob()
	fixed := pattern.FixedPart(glob)
	top := ev.worktree(fixed)
	if entries, _ := ev.world.Machine.List(fixed); top == "" || len(entries) == 0 {
		return false, nil
	}
	files, err := ev.tracked(top)
	fits := ev.fitsIn(fixed, top, globs)
	return slices.ContainsFunc(files, func(path string) bool {
		return paths.Inside(fixed, path) && covers(glob, path) && fits(path)
	}), err
}

// covers reports whether a path fits a glob, or lies in a folder that does.
func covers(glob, path string) bool {
	return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
}

// holdsNamed reports whether a folder lies above a place that one of the globs
// spells out. The project's root does not count: git clean would, whatever it removes.
func (ev *evaluation) holdsNamed(folder string, globs pattern.Globs) bool {
	root := ev.rootOf(folder)
	if folder == root || !paths.IsAbs(folder) {
		return false
	}
	return slices.ContainsFunc(globs, func(glob string) bool {
		anchored := strings.Contains(strings.TrimSuffix(glob, "/"), "/") && glob[0] != '!'
		place := ev.fromHome(root, pattern.FixedPart(pattern.Bare(glob)))
		if !anchored || !paths.Inside(folder, place) {
			return false
		}
		if m := ev.world.Machine; m != nil {
			_, exists := m.Stat(pattern.Literal(place))
			return exists
		}
		return true
	})
}
