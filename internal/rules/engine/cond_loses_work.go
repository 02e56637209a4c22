package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/git"
)

var _ = register(&losesWorkCondition)

// Without a disk it holds, as it does in any doubt. So it is not live.
var losesWorkCondition = condition{
	op: "loses_work",
	doc: "Git cannot show that all which the command discards is safe; {match} names the rest. " +
		"Outside shell, it is about removing the present worktree.",
	levels: onEvent | onCommand, shape: booleanShape, needs: event.HasTool,
	cost: costProcess + 3, compile: compileBoolean, show: showBoolean,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		var lost []string
		if cmd == nil {
			lost = ev.lostWithWorktree()
		} else {
			lost = ev.lostBy(cmd)
		}
		if lost != nil {
			ev.match = firstFew(lost)
		}
		return truth((lost != nil) == (c.N == 1))
	},
}

// unknownLoss is what is lost when git cannot be asked.
func unknownLoss() []string { return []string{"whatever git has no other copy of"} }

func firstFew(names []string) string {
	const most = 5
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:most], ", ") + " and " + strconv.Itoa(len(names)-most) + " more"
}

// losses asks git. It reports false if there is no answer.
func (ev *evaluation) losses(dir string, d git.Discard) (lost []string, known bool) {
	if ev.world.Machine == nil || ev.worktree(ev.resolve(dir)) == "" {
		return nil, false
	}
	lost, err := ev.world.Machine.Losses(dir, d)
	return lost, err == nil
}

func wholeWorktree() git.Discard {
	return git.Discard{Staged: true, Unstaged: true, Untracked: true, Tips: []string{"HEAD"}}
}

func (ev *evaluation) lostWithWorktree() []string {
	if ev.world.Machine == nil {
		return unknownLoss()
	}
	branch, err := ev.branchFor(ev.Cwd(), nil, nil)
	d := wholeWorktree()
	d.Gone = []string{branch}
	lost, known := ev.losses(ev.Cwd(), d)
	// From anywhere else it cannot be told which worktree is meant.
	if err != nil || !known || git.MainCheckout(ev.worktree(ev.Cwd())) == "" {
		return unknownLoss()
	}
	return lost
}

func (ev *evaluation) lostBy(cmd *command.Command) []string {
	if ev.cleansOutput(cmd) {
		return nil
	}
	inSubmodules := slices.Contains(cmd.Via, "git") // as by submodule foreach
	if cmd.Program != "git" || len(cmd.Args) == 0 || cmd.Dir == "" || cmd.OtherDir != "" || inSubmodules {
		return unknownLoss()
	}
	d, dir, ok := ev.discardOf(cmd)
	if !ok {
		return unknownLoss()
	}
	isRemoval := startsWith(cmd.Args, "rm")
	wipes := func(file command.File) bool { return ev.target(file) == rule.Root }
	if isRemoval && (slices.Contains(d.Paths, "*") || slices.Contains(d.Paths, ":/") ||
		slices.ContainsFunc(cmd.Files, wipes)) {
		return []string{"every file that git tracks"}
	}
	script, _ := ev.Shell()
	tookFiles := d.TakesFiles()
	if d.Tips != nil {
		d.Gone = slices.Concat(d.Gone, branchesDeleted(script), ev.branchesReset(script.Before(cmd)))
		if !startsWith(cmd.Args, "worktree") { // that has another HEAD than the line's
			d.Kept = ev.keptByLine(cmd, script, d.Gone)
		}
	}
	changes := lineBefore(cmd, script, dir, &d)
	if changes && !isRemoval {
		return unknownLoss()
	}
	if startsWith(cmd.Args, "clean") {
		d = withIgnoreRules(d, cmd, script)
	}
	lost, known := ev.losses(dir, d)
	// To remove a file is everyday work, so that counts only if git shows a loss.
	if saved := tookFiles && !d.TakesFiles(); !known && !saved && !isRemoval {
		return unknownLoss()
	}
	return lost
}

// discardOf says what a git command throws away, and where, if that can be told.
func (ev *evaluation) discardOf(cmd *command.Command) (d git.Discard, dir string, ok bool) {
	var words []string
	for _, arg := range cmd.Args[1:] {
		words = append(words, arg.Text)
	}
	files := namedBy(cmd)
	revisions := words[:max(len(words)-len(files), 0)]
	// A pattern means less to git than it may to the shell, so then the whole tree counts.
	isWide := func(f command.File) bool { return f.Unknown || strings.Contains(f.Path, "**") }
	if !slices.ContainsFunc(files, isWide) && !hasFlag(cmd, "--pathspec-from-file") {
		d.Paths = words[len(revisions):]
	}
	dir = cmd.Dir
	switch verb := cmd.Args[0].Text; {
	case verb == "reset":
		d = git.Discard{Staged: true, Unstaged: true, Source: "HEAD"}
		if len(words) > 0 && words[0] != "HEAD" {
			return ev.withReset(d, cmd, words[0]), dir, len(words) == 1 && staysPut(cmd, words[0])
		}
	case verb == "checkout" || verb == "switch" || verb == "restore":
		for _, option := range cmd.Options {
			if option.Flag == "-s" || option.Flag == "--source" {
				revisions = []string{option.Value}
			}
		}
		if len(revisions) > 0 {
			d.Source = revisions[0]
		}
		d.Unstaged = true
		d.Staged = d.Source != "" || len(files) == 0 || hasFlag(cmd, "-S", "--staged")
		if d.Staged {
			d.Source = cmp.Or(d.Source, "HEAD")
		}
	case verb == "rm":
		d.Staged = true
		d.Unstaged = true
	case verb == "clean":
		d.Untracked = !hasFlag(cmd, "-X")
		d.Ignored = hasFlag(cmd, "-x", "-X")
		d.KeepsFolders = !hasFlag(cmd, "-d") && len(words) == 0
		if len(words) == 0 {
			d.Paths = []string{"."}
		}
	case verb == "branch" && !cmd.Unknown && !hasFlag(cmd, "-r", "--remotes"):
		d = git.Discard{}
		for _, name := range words {
			d.Tips = append(d.Tips, "refs/heads/"+name)
		}
		return d, dir, len(words) > 0
	case startsWith(cmd.Args, "stash drop") && !cmd.Unknown && !cmd.Repeats: // each drops another
		d = git.Discard{Stash: cmp.Or(strings.Join(words[1:], ""), "0")}
		if _, err := strconv.Atoi(d.Stash); err == nil {
			d.Stash = "stash@{" + d.Stash + "}"
		}
	case startsWith(cmd.Args, "worktree remove") && len(files) == 1 && !files[0].Pattern:
		dir = files[0].Path
		return wholeWorktree(), dir, ev.world.Machine != nil && ev.worktree(dir) == dir
	default:
		return d, dir, false
	}
	return d, dir, !strings.HasPrefix(d.Source, "-")
}

// staysPut reports whether a revision means now what it will when cmd runs.
func staysPut(cmd *command.Command, revision string) bool {
	isRelative := strings.Contains(revision, "HEAD") || strings.HasPrefix(revision, "@")
	return !cmd.Unknown && !strings.HasPrefix(revision, "-") && (!isRelative || len(cmd.After) == 0)
}

// withReset adds the commits that a branch lets go of when it is reset to a revision.
func (ev *evaluation) withReset(d git.Discard, cmd *command.Command, revision string) git.Discard {
	d.Source = revision
	d.Tips = []string{"HEAD"}
	if ev.world.Machine != nil {
		if branch, _ := ev.branchFor(cmd.Dir, cmd, nil); branch != "" {
			d.Tips = []string{"refs/heads/" + branch}
			d.Gone = []string{branch}
		}
	}
	return d
}

// branchesReset returns the branches that some commands point at another commit.
func (ev *evaluation) branchesReset(commands []*command.Command) (moved []string) {
	for _, c := range commands {
		if c.Program == "git" && startsWith(c.Args, "reset") && checkedOut(c) != "HEAD" {
			moved = append(moved, ev.withReset(git.Discard{}, c, "").Gone...)
		}
	}
	return moved
}

// branchesDeleted returns patterns for the branches that a line deletes, here or on a remote.
func branchesDeleted(script *command.Line) (gone []string) {
	prunes := false
	for _, cmd := range script.Commands {
		emptiesRef := func(arg command.Word) bool { return strings.HasPrefix(arg.Text, ":") }
		switch {
		case cmd.Program != "git":
		case startsWith(cmd.Args, "branch") && hasFlag(cmd, "-d", "-D", "--delete"):
			for _, arg := range cmd.Args[1:] {
				gone = append(gone, arg.Text)
			}
		case hasFlag(cmd, "-d", "--delete", "-p", "--prune"), slices.ContainsFunc(cmd.Args, emptiesRef):
			prunes = true
		}
	}
	if prunes {
		for _, name := range gone {
			gone = append(gone, "*/"+name)
		}
	}
	return gone
}
