package engine

import (
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
)

var _ = register(&deletesCondition)

var deletesCondition = condition{
	op: "deletes", doc: "Globs for a file that is removed, or moved away.",
	levels: everyLevel, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Shell, event.Write},
	cost: costAnalysis + 3, globs: true, compile: compilePaths, judge: (*inquiry).deletes,
}

// deletes takes a file that is removed by name, or with a folder above it.
func (q *inquiry) deletes(c *rule.Cond, cmd *shell.Command) Truth {
	removed := func(file shell.File) bool { return file.Remove }
	result := q.touches(c, cmd, removed)
	if result == Yes || q.strict {
		return result
	}
	commands := []*shell.Command{cmd}
	if cmd == nil {
		script, _ := q.Shell()
		commands = script.Commands
	}
	globs := q.expand(c.Words)
	for i := 0; i < len(commands) && result != Yes; i++ {
		holdsOne := func(folder shell.File) bool { return q.holdsNamed(folder.Path, globs) }
		result = max(result, q.among(commands[i].Files, removed, holdsOne))
	}
	return result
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
		place := q.fromHome(root, pattern.FixedPart(glob))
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
