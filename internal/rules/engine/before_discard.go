package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// earlier is what the commands before a discard do to it.
type earlier struct {
	changes bool // they may make work that the disk does not show yet
	saves   bool // they stash or copy some of what it discards
}

// lineBefore takes out of a discard what the line has saved by then.
func lineBefore(cmd *command.Command, script *command.Line, d *git.Discard) (past earlier) {
	whole := *d
	stashed := false
	for _, c := range script.Before(cmd) {
		isGit := c.Program == "git"
		switch {
		case isGit && d.Stash == "" && setsAside(c):
			if cmd.Follows(c) && c.Dir == cmd.Dir && stashHolds(c, cmd) {
				stashed = true
				leaveOutStashed(c, d)
				left := d.Untracked || d.Ignored || d.Tips != nil
				past = earlier{saves: true, changes: past.changes && left}
			}
		case isGit && !keepsWork(c), writesWork(c, cmd, whole):
			past.changes = true
		case !isGit && !c.Accounted():
			// After a stash, a program can only make what it could make again.
			past.changes = past.changes || !stashed
		case c.Program == "cp" && cmd.Follows(c) && copiesAll(c, cmd):
			past = earlier{saves: true}
			d.Staged = false
			d.Unstaged = false
		}
	}
	return past
}

func hasFlag(cmd *command.Command, flags ...string) bool { return anyFits(flags, cmd.Flags) == Yes }

// setsAside reports whether a git command makes a stash.
func setsAside(c *command.Command) bool {
	isBare := len(c.Args) == 1 || hasFlag(c, "--")
	return startsWith(c.Args, "stash") &&
		(isBare || startsWith(c.Args, "stash push") || startsWith(c.Args, "stash save"))
}

// stashHolds reports whether a stash takes all the changes to the files that cmd writes.
func stashHolds(stash, cmd *command.Command) bool {
	if hasFlag(stash, "-p", "--patch", "-S", "--staged", "--pathspec-from-file") {
		return false
	}
	pathspecs := stash.Args[1:]
	if startsWith(pathspecs, "push") {
		pathspecs = pathspecs[1:]
	}
	if len(pathspecs) == 0 || startsWith(pathspecs, "save") {
		return true
	}
	return writesOnly(cmd, func(file command.File) bool {
		return slices.ContainsFunc(pathspecs, func(w command.Word) bool {
			return !w.Unknown && paths.Inside(paths.From(stash.Dir, w.Text), file.Path)
		})
	})
}

func leaveOutStashed(stash *command.Command, d *git.Discard) {
	d.Staged = false
	d.Unstaged = false
	d.Untracked = d.Untracked && !hasFlag(stash, "-u", "--include-untracked", "-a", "--all")
	d.Ignored = d.Ignored && !hasFlag(stash, "-a", "--all")
}

// copiesAll reports whether cp makes a copy of each file that cmd writes.
func copiesAll(cp, cmd *command.Command) bool {
	return len(cp.Flags) == 0 && writesOnly(cmd, func(file command.File) bool {
		return !file.Pattern && slices.ContainsFunc(cp.Files, func(source command.File) bool {
			return !source.Write && source.Path == file.Path
		})
	})
}

// writesOnly reports whether a command names files, and all of them pass a test.
func writesOnly(cmd *command.Command, test func(command.File) bool) bool {
	named := namedBy(cmd)
	return len(named) > 0 && !slices.ContainsFunc(named, func(f command.File) bool { return !test(f) })
}

// namedBy returns the files that a command's own words name.
func namedBy(cmd *command.Command) []command.File {
	return slices.DeleteFunc(slices.Clone(cmd.Files), func(f command.File) bool { return f.Redirect })
}

// keepsWork reports whether a git command makes no commit, and no change that git has no copy of.
func keepsWork(c *command.Command) bool {
	if len(c.Args) == 0 {
		return true
	}
	switch verb := c.Args[0].Text; verb {
	case "reset":
		return hasFlag(c, "--hard")
	case "restore":
		return !hasFlag(c, "-S", "--staged")
	case "checkout", "switch":
		return !hasFlag(c, "-B", "-C", "--force-create", "--orphan")
	case "branch":
		return !hasFlag(c, "-m", "-M", "--move", "-c", "-C", "--copy", "-f")
	case "stash":
		return startsWith(c.Args, "stash list") || startsWith(c.Args, "stash show")
	default:
		return command.Listed("status diff log show rev-parse ls-files fetch pull push clean", verb) ||
			startsWith(c.Args, "worktree remove") || startsWith(c.Args, "worktree prune") || c.Accounted()
	}
}

// writesWork reports whether c writes a file that a later command discards.
func writesWork(c, later *command.Command, d git.Discard) bool {
	if !d.Staged && !d.Unstaged && !d.Untracked && !d.Ignored {
		return false
	}
	discarded := namedBy(later)
	return slices.ContainsFunc(c.Files, func(file command.File) bool {
		makes := file.Write && !file.Remove && c.Program != "mkdir" && (c.Program != "git" || file.Redirect)
		if !makes || strings.HasPrefix(file.Path, "/dev/") {
			return false
		}
		meets := func(other command.File) bool { return overlap(file, other) }
		return len(discarded) == 0 || len(d.Paths) == 0 || slices.ContainsFunc(discarded, meets)
	})
}
