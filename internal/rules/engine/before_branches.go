package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
)

// This file has what a line does to its branches before it lets go of some commits.

// keptByLine returns the revisions that a branch must have taken up for cmd to run, as in
// git branch backup && git reset --hard. The branches that are gone hold nothing.
func (ev *evaluation) keptByLine(
	cmd *command.Command, script *command.Line, gone []string,
) (kept []string) {
	mayUndo := func(c *command.Command) bool { return c != cmd && movesBranch(c) }
	if slices.ContainsFunc(script.Commands, mayUndo) {
		return nil
	}
	for passed := cmd.Passed; passed != nil; passed = passed.Earlier {
		for _, c := range passed.Commands {
			if c.Program != "git" || c.Unknown || !sameRepository(c, cmd) {
				continue
			}
			branch, revision := startsBranch(c, script)
			if addsToOtherBranch(c, cmd, script) && startsWith(c.Args, "merge") {
				branch, revision = ev.merges(c, script)
			}
			if branch != "" && !pattern.OneOf(gone, branch) {
				kept = append(kept, revision)
			}
		}
	}
	return kept
}

// movesBranch reports whether a command may point a branch at a commit that lacks its present one.
func movesBranch(c *command.Command) bool {
	if c.Program != "git" || len(c.Args) == 0 {
		return false
	}
	isRefspec := func(arg command.Word) bool { return strings.Contains(arg.Text, ":") }
	switch c.Args[0].Text {
	case "branch", "checkout", "switch":
		return !keepsWork(c)
	case "fetch", "pull", "push":
		return slices.ContainsFunc(c.Args, isRefspec)
	case "reset":
		return checkedOut(c) != "HEAD"
	}
	return command.Listed("rebase update-ref", c.Args[0].Text)
}

func sameRepository(a, b *command.Command) bool {
	return a.Dir == b.Dir && a.OtherDir == b.OtherDir && !slices.Contains(a.Via, "git")
}

// startsBranch returns the branch that a git command makes at the commit that is HEAD now.
func startsBranch(c *command.Command, script *command.Line) (branch, revision string) {
	mayMoveHead := func(earlier *command.Command) bool { return !earlier.Accounted() }
	if slices.ContainsFunc(script.Before(c), mayMoveHead) {
		return "", ""
	}
	if startsWith(c.Args, "branch") && len(c.Args) == 2 && c.HasOnlyFlags("-q --quiet") {
		return c.Args[1].Text, "HEAD"
	}
	if switches(c) && len(c.Args) == 1 && c.HasOnlyFlags("-b -c --create -q --quiet") {
		for _, option := range c.Options {
			if slices.Contains(c.Flags, option.Flag) { // and so is not one of git's own
				branch = option.Value
			}
		}
	}
	return branch, "HEAD"
}

// merges returns the branch on which git merge runs, and the one whose commits that takes up.
func (ev *evaluation) merges(c *command.Command, script *command.Line) (branch, revision string) {
	const commits = "--ff --no-ff --ff-only --no-edit -m --message -q --quiet"
	mayDetach := func(earlier *command.Command) bool {
		return switches(earlier) && (hasFlag(earlier, "-d", "--detach") || !c.Follows(earlier))
	}
	if ev.world.Machine == nil || len(c.Args) != 2 || !c.HasOnlyFlags(commits) {
		return "", ""
	}
	isBranch := func(name string) bool {
		return !strings.ContainsAny(name, "~^@") && ev.world.Machine.IsRevision(c.Dir, "refs/heads/"+name)
	}
	branch, _ = ev.branchFor(c.Dir, c, nil)
	revision = c.Args[1].Text
	if slices.ContainsFunc(script.Before(c), mayDetach) || !isBranch(branch) || !isBranch(revision) {
		return "", ""
	}
	return branch, revision
}

// addsToOtherBranch reports whether a git command only adds work to the branch that is
// checked out when a later one deletes branches. Git refuses to delete that one.
func addsToOtherBranch(c, later *command.Command, script *command.Line) bool {
	isKnown := len(c.Args) > 0 && !c.Unknown
	if !isKnown || !startsWith(later.Args, "branch") || !sameRepository(c, later) {
		return false
	}
	before := script.Before(later)
	since := before[max(slices.Index(before, c), 0):]
	adds := command.Listed("add commit merge", c.Args[0].Text) && !hasFlag(c, "--amend")
	return adds && !slices.ContainsFunc(since, switches)
}

func switches(c *command.Command) bool {
	return c.Program == "git" && (startsWith(c.Args, "checkout") || startsWith(c.Args, "switch"))
}
