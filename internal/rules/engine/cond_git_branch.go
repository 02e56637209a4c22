package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

var _ = register(&branchCondition)

var branchCondition = condition{
	op: rule.Branch, doc: "Wildcards for the branch that is checked out.",
	shape: textsShape, cost: costDisk + 1, live: true, judge: (*evaluation).onBranch,
	compile: func(k clause) rule.Cond { return rule.Cond{Words: k.words(k.value, nameMistake)} },
}

func (ev *evaluation) onBranch(c *rule.Cond, cmd *command.Command) Truth {
	if cmd == nil && ev.focus != nil {
		cmd = ev.gitInFocus()
	}
	dir := ev.Cwd()
	if cmd != nil && cmd.Dir != "" {
		dir = cmd.Dir
	} else if ev.Event.Path != "" {
		dir = paths.Dir(ev.Event.Path)
	}
	branch, err := ev.branchFor(dir, cmd, c.Words)
	ev.branch = branch
	fits := func(name string) bool { return name != "" && pattern.OneOf(c.Words, name) }
	switch {
	case errors.Is(err, errUnsureBranch) && !ev.mayGuess():
		return No
	case errors.Is(err, errUnsureBranch) && fits(branch): // it may well stay where it is
		return Yes
	case err != nil:
		return ev.fault(err)
	}
	if ev.focus != nil && cmd != nil {
		return wholly(ev, append(branchesChanged(cmd), branch), fits)
	}
	return truth(fits(branch))
}

// branchesChanged lists the branches that a git command names, and overwrites or deletes.
// Those that cannot be told are "".
func branchesChanged(cmd *command.Command) (branches []string) {
	if cmd.Program != "git" || len(cmd.Args) == 0 {
		return nil
	}
	names := cmd.Args[1:]
	switch cmd.Args[0].Text {
	case "push":
		if anyFits([]string{"--all", "--branches", "--mirror", "--tags"}, cmd.Flags) == Yes {
			return []string{""}
		}
		names = names[min(1, len(names)):] // the remote comes first
	case "branch":
		if anyFits([]string{"-d", "-D", "--delete", "-m", "-M", "--move"}, cmd.Flags) == No {
			names = names[:min(1, len(names))] // a starting point may follow
		}
	default:
		return nil
	}
	for _, name := range names {
		branch := strings.TrimPrefix(name.Text[strings.LastIndexByte(name.Text, ':')+1:], "+")
		if branch != "HEAD" && branch != "@" {
			branches = append(branches, strings.TrimPrefix(branch, "refs/heads/"))
		}
	}
	return branches
}

// errUnsureBranch comes with the last branch that is known.
var errUnsureBranch = errors.New("the line switches to a branch that cannot be known")

// mayLeadTo reports whether a switch could be to one of some branches, without surely being so.
func mayLeadTo(s command.Switch, guarded []string) bool {
	fits := func(name string) bool { return pattern.Wildcard(s.Branch, name) }
	return s.Unsure && !pattern.OneOf(guarded, s.Branch) && slices.ContainsFunc(guarded, fits)
}

// branchFor returns the branch that dir is on by the time that cmd, if any, runs.
// A switch that may be in another repository counts if it leads to one.
func (p *pathResolver) branchFor(
	dir string, cmd *command.Command, guarded []string,
) (branch string, err error) {
	m := p.world.Machine
	top := p.worktree(p.resolve(dir))
	var previous string
	if top != "" {
		branch, err = m.Branch(top)
	}
	if cmd == nil || err != nil {
		return branch, err
	}
	for _, s := range cmd.After {
		sameWorktree := top != "" && p.worktree(p.resolve(s.Dir)) == top
		here := s.Dir == dir || sameWorktree || (s.Visit != 0 && s.Visit == cmd.Visit)
		maybeHere := s.Dir == "" || cmd.Dir == ""
		switch {
		case (here || maybeHere) && mayLeadTo(s, guarded):
			previous = branch
			err = errUnsureBranch
		case !here && (!maybeHere || !pattern.OneOf(guarded, s.Branch)):
		case s.Branch != "-":
			err = nil
			branch, previous = s.Branch, branch
		case previous != "":
			branch, previous = previous, branch
		case top != "":
			branch, previous = cmp.Or(m.PreviousBranch(top), branch), branch
		}
	}
	return branch, err
}

// checksOutPath settles whether git checkout takes a name for a path. Git prefers a revision.
func (p *pathResolver) checksOutPath(dir, name string, likely bool) bool {
	m := p.world.Machine
	if m == nil {
		return likely
	}
	if _, exists := m.Stat(pattern.Literal(paths.From(dir, name))); !exists && !likely {
		return false
	}
	top := p.worktree(p.resolve(dir))
	return top == "" || strings.HasPrefix(name, ".") || !m.IsRevision(top, name)
}
