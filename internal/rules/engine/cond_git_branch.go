package engine

import (
	"cmp"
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
	dir := ev.Cwd()
	if cmd != nil && cmd.Dir != "" {
		dir = cmd.Dir
	} else if ev.Event.Path != "" {
		dir = paths.Dir(ev.Event.Path)
	}
	branch, err := ev.branchFor(dir, cmd, c.Words)
	if err != nil {
		return ev.fault(err)
	}
	ev.branch = branch
	return truth(branch != "" && pattern.OneOf(c.Words, branch))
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
		case !here && (!maybeHere || !pattern.OneOf(guarded, s.Branch)):
		case s.Branch != "-":
			branch, previous = s.Branch, branch
		case previous != "":
			branch, previous = previous, branch
		case top != "":
			branch, previous = cmp.Or(m.PreviousBranch(top), branch), branch
		}
	}
	return branch, nil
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
