package engine

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

// These two hold only if the disk shows a loss. Without a disk they do not, so they are not live.

var _ = register(&destroysCondition)

var destroysCondition = condition{
	op:     "destroys",
	doc:    "Globs for a file from before the session that it removes, empties or replaces.",
	levels: onCommand, shape: textsShape, cost: costDisk + 13, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.loses(c, cmd, (*evaluation).lostFile)
	},
}

var _ = register(&removesUntrackedCondition)

var removesUntrackedCondition = condition{
	op: "removes_untracked",
	doc: "Globs for a file from before the session that git neither tracks nor ignores, " +
		"in a folder that it removes.",
	levels: onCommand, shape: textsShape, cost: costProcess + 4, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		return ev.loses(c, cmd, (*evaluation).lostUntracked)
	},
}

// lossFinder returns a file that is lost with a path, which is one of those that file stands for.
// It returns "" if there is none that the globs take.
type lossFinder func(ev *evaluation, globs pattern.Globs, file command.File, path string) string

// loses holds if a command destroys something in which find sees a loss. {match} names that.
func (ev *evaluation) loses(c *rule.Cond, cmd *command.Command, find lossFinder) Truth {
	if ev.world.Machine == nil || !slices.ContainsFunc(cmd.Files, cmd.Destroys) {
		return No
	}
	globs := ev.expand(c.Words)
	return ev.among(cmd, cmd.Files, cmd.Destroys, func(file command.File) bool {
		for _, path := range ev.matchesOf(file) {
			own := paths.Join(ev.resolve(paths.Dir(path)), paths.Base(path))
			if isDevice(path) || (cmd.ReplacesLinks(file) && ev.resolve(path) != own) {
				continue
			}
			if lost := find(ev, globs, file, ev.resolve(path)); lost != "" && !ev.savedBefore(cmd, path) {
				ev.match = lost
				if relative, inside := paths.Below(ev.rootOf(lost), lost); inside {
					ev.match = relative
				}
				return true
			}
		}
		return false
	})
}

func (ev *evaluation) lostFile(globs pattern.Globs, file command.File, path string) string {
	isLost := func(path string) bool {
		return ev.takes(globs, command.File{Path: path}, false) && ev.isFile(path) && !ev.isNew(path)
	}
	if isLost(path) {
		return path
	}
	if file.Remove {
		for below := range ev.dataBelow(path) {
			if isLost(below) {
				return below
			}
		}
	}
	return ""
}

func (ev *evaluation) lostUntracked(globs pattern.Globs, file command.File, path string) string {
	top := ev.worktree(paths.Dir(path))
	if !file.Remove || top == "" || ev.rootOf(path) == "" || inMadeFolder(top, path) {
		return ""
	}
	entries, _ := ev.world.Machine.List(path)
	if emptiesFolder := paths.Base(file.Path) == "*" && !file.Some; len(entries) == 0 && !emptiesFolder {
		return ""
	}
	changes, _ := ev.Status(top)
	for _, change := range changes {
		if change.Untracked && paths.Inside(path, change.Path) && !inMadeFolder(top, paths.Dir(change.Path)) &&
			ev.takes(globs, command.File{Path: change.Path}, false) && !ev.isNew(change.Path) {
			return change.Path
		}
	}
	return ""
}

func inMadeFolder(top, dir string) bool {
	below, _ := paths.Below(top, dir)
	isMade := func(name string) bool { return command.Listed(madeFolders, name) }
	return slices.ContainsFunc(strings.Split(below, "/"), isMade)
}

// isFile reports whether a path is on the disk, and is no folder.
func (ev *evaluation) isFile(path string) bool {
	if !ev.isOnDisk(path) {
		return false
	}
	if _, err := ev.world.Machine.List(path); err != nil {
		return true
	}
	_, readable := ev.world.Machine.Read(path)
	return readable
}

// isNew reports whether a file was made after the first thing that the session remembers.
func (s *Situation) isNew(path string) bool {
	var began time.Time
	for entry := range s.world.Memory.History("") {
		began = entry.Time
	}
	made, known := s.world.Machine.Born(path)
	return known && !began.IsZero() && made.After(began)
}

// savedBefore reports whether the line has copied, moved or stashed a path by the time cmd runs.
func (ev *evaluation) savedBefore(cmd *command.Command, path string) bool {
	script, _ := ev.Shell()
	holdsIt := func(file command.File) bool {
		inFolder := file.Pattern && paths.Base(file.Path) == "*" && paths.Inside(paths.Dir(file.Path), path)
		return !file.Write && (inFolder || paths.Inside(file.Path, path))
	}
	return slices.ContainsFunc(script.Before(cmd), func(earlier *command.Command) bool {
		switch {
		case !cmd.Follows(earlier):
			return false
		case earlier.Program == "git":
			inProject := ev.rootOf(path) != ""
			return inProject && setsAside(earlier) && hasFlag(earlier, "-u", "--include-untracked", "-a", "--all")
		}
		return command.Listed("cp mv rsync tar zip", earlier.Program) && slices.ContainsFunc(earlier.Files, holdsIt)
	})
}
