package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// lineBefore takes out of a discard in dir what the line has stashed or copied by then. It
// reports whether the line may make work that the disk does not show yet.
func lineBefore(
	cmd *command.Command, script *command.Line, dir string, d *git.Discard,
) (changes bool) {
	whole := *d
	stashed := false
	for _, c := range script.Before(cmd) {
		isGit := c.Program == "git"
		switch {
		case isGit && d.Stash == "" && setsAside(c):
			if cmd.Follows(c) && c.Dir == dir && stashHolds(c, cmd) {
				stashed = true
				leaveOutStashed(c, d)
				changes = changes && (d.TakesFiles() || d.Tips != nil)
			}
		case writesWork(c, cmd, whole):
			changes = true
		case isGit && unstages(c) && takesOnlyChanges(whole):
			// What is staged now will be in the worktree alone.
			d.Staged = d.Unstaged
			d.Source = "HEAD"
		case isGit && !keepsWork(c) && !addsToOtherBranch(c, cmd, script):
			changes = true
		case !isGit && !c.Accounted():
			// After a stash, a program can only make what it could make again.
			changes = changes || !stashed
		case c.Program == "cp" && d.Unstaged && cmd.Follows(c) && copiesAll(c, cmd) &&
			copyLasts(c, script.Before(cmd)):
			changes = false
			d.Staged = false
			d.Unstaged = false
		}
	}
	return changes
}

func hasFlag(cmd *command.Command, flags ...string) bool { return anyFits(flags, cmd.Flags) == Yes }

// unstages reports whether all that a git command does is to set the index back to HEAD.
func unstages(c *command.Command) bool {
	if startsWith(c.Args, "restore") {
		return hasFlag(c, "-S", "--staged") && c.HasOnlyFlags("-S --staged -q --quiet --")
	}
	isToHead := startsWith(c.Args, "reset HEAD") || (startsWith(c.Args, "reset") && len(c.Args) == 1)
	return isToHead && c.HasOnlyFlags("--mixed -q --quiet --")
}

// takesOnlyChanges reports whether a discard sets tracked files back to the index or to HEAD.
func takesOnlyChanges(d git.Discard) bool {
	return d.Unstaged && !d.Untracked && d.Tips == nil && (d.Source == "" || d.Source == "HEAD")
}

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

// copyLasts reports whether what cp writes is a file, and none of the commands removes it.
func copyLasts(cp *command.Command, commands []*command.Command) bool {
	later := commands[slices.Index(commands, cp)+1:]
	copies := namedBy(cp)
	return len(copies) > 0 && !slices.ContainsFunc(copies, func(copied command.File) bool {
		takesIt := func(file command.File) bool { return file.Remove && overlap(file, copied) }
		removes := func(c *command.Command) bool { return slices.ContainsFunc(c.Files, takesIt) }
		return isDevice(copied.Path) || slices.ContainsFunc(later, removes)
	})
}

// withIgnoreRules adds to a git clean what may take the ignore rules' protection from a file.
func withIgnoreRules(d git.Discard, clean *command.Command, script *command.Line) git.Discard {
	negates := func(o command.Option) bool { return strings.HasPrefix(o.Value, "!") }
	removesRules := func(f command.File) bool { return f.Remove && paths.Base(f.Path) == ".gitignore" }
	d.Ignored = d.Ignored || slices.ContainsFunc(clean.Options, negates)
	for _, c := range script.Before(clean) {
		d.Ignored = d.Ignored || slices.ContainsFunc(c.Files, removesRules)
		if revision := checkedOut(c); revision != "" {
			d.IgnoresOf = append(d.IgnoresOf, revision)
		}
	}
	return d
}

// checkedOut returns the revision whose files a command puts into the worktree, or "".
func checkedOut(c *command.Command) string {
	if c.Program != "git" || len(c.Args) == 0 {
		return ""
	}
	revisions := c.Args[1:max(len(c.Args)-len(namedBy(c)), 1)]
	switch verb := c.Args[0].Text; {
	case verb == "pull":
		return "@{upstream}"
	case setsAside(c):
		return "HEAD"
	case !command.Listed("checkout switch reset restore", verb):
		return ""
	case len(revisions) == 0:
		return "HEAD"
	case revisions[0].Text == "-":
		return "@{-1}"
	}
	return revisions[0].Text
}

// writesOnly reports whether a command names files, and all of them pass a test.
func writesOnly(cmd *command.Command, test func(command.File) bool) bool {
	named := namedBy(cmd)
	return len(named) > 0 && !slices.ContainsFunc(named, func(f command.File) bool { return !test(f) })
}

// namedBy returns the files that a command's own words tell it to change.
func namedBy(cmd *command.Command) []command.File {
	isOther := func(file command.File) bool { return file.Redirect || !file.Write }
	return slices.DeleteFunc(slices.Clone(cmd.Files), isOther)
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
		return !hasFlag(c, "-m", "-M", "--move", "-c", "-C", "--copy", "-f", "--force")
	case "stash":
		return startsWith(c.Args, "stash list") || startsWith(c.Args, "stash show")
	default:
		return command.Listed("status diff log show rev-parse ls-files fetch pull push clean", verb) ||
			startsWith(c.Args, "worktree remove") || startsWith(c.Args, "worktree prune") || c.Accounted()
	}
}

// writesWork reports whether c writes a file that a later command discards.
func writesWork(c, later *command.Command, d git.Discard) bool {
	if !d.TakesFiles() {
		return false
	}
	discarded := namedBy(later)
	return slices.ContainsFunc(c.Files, func(file command.File) bool {
		isNew := file.Redirect || !command.Listed("git mkdir", c.Program)
		if !file.Write || file.Remove || !isNew || strings.HasPrefix(file.Path, "/dev/") {
			return false
		}
		meets := func(other command.File) bool { return overlap(file, other) }
		return len(discarded) == 0 || len(d.Paths) == 0 || slices.ContainsFunc(discarded, meets)
	})
}
