package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
)

// touches judges path, reads and writes: on one command, or on whatever tool is used.
func (q *inquiry) touches(c *rule.Cond, cmd *shell.Command) Truth {
	globs := q.expand(c.Words)
	if cmd != nil {
		return q.globbed(c, globs, cmd.Files)
	}
	if len(q.Event.Files) > 0 {
		return q.globbed(c, globs, q.namedFiles(c))
	}
	if q.strict {
		return No // that a line touches a file says nothing of what else it does
	}
	script, err := q.Shell()
	if err != nil {
		return q.fault(err)
	}
	for _, cmd := range script.Commands {
		if q.globbed(c, globs, cmd.Files) == Yes {
			q.program = cmd
			return Yes
		}
	}
	return q.named(script, func(word string) bool {
		return globs.Match(q.place(q.fromHome(q.Cwd(), word), globs))
	})
}

// namedFiles returns the files of a file tool's call that a condition could be about.
func (q *inquiry) namedFiles(c *rule.Cond) (files []shell.File) {
	for _, file := range q.Event.Files {
		switch {
		case file.Access == event.Names && c.Op != rule.Path:
		case !file.Glob:
			files = append(files, shell.File{Path: file.Path, Write: file.Changed()})
		case q.strict && q.Event.Path == "": // a search may be allowed only by the folder that it starts in
			files = append(files, shell.File{Path: q.Cwd()})
		case !q.strict:
			for _, glob := range pattern.Alternatives(file.Path) {
				files = append(files, shell.File{Path: glob, Pattern: pattern.IsGlob(glob)})
			}
		}
	}
	return files
}

// globbed judges path, reads or writes on a list of files.
func (q *inquiry) globbed(c *rule.Cond, globs pattern.Globs, files []shell.File) Truth {
	return q.among(files,
		func(file shell.File) bool { return c.Op == rule.Path || file.Write == (c.Op == rule.Writes) },
		func(file shell.File) bool { return q.takes(globs, file, q.strict) })
}

// among holds if one of the files that count fits; for an allow rule, if all of them do.
func (q *inquiry) among(files []shell.File, counts, fits func(shell.File) bool) Truth {
	result := No
	for _, file := range files {
		if !counts(file) {
			continue
		}
		if result = truth(fits(file)); result == Yes {
			q.file = file.Path
		}
		if (result == Yes) != q.strict {
			break
		}
	}
	return result
}

// expand fills in the places that a glob can start with.
func (q *inquiry) expand(globs []string) pattern.Globs {
	expanded := globs
	for i, glob := range globs {
		name, _, _ := strings.Cut(strings.TrimPrefix(glob, "!"), "/")
		if path := q.placeNamed(name); filepath.IsAbs(path) {
			expanded = slices.Clone(expanded)
			expanded[i] = strings.Replace(glob, name, pattern.Literal(filepath.Clean(path)), 1)
		}
	}
	return expanded
}

// placeNamed returns the place that a name in braces stands for, or "".
func (q *inquiry) placeNamed(name string) string {
	switch name {
	case "{state}":
		return q.world.State
	case "{user}":
		return host.UserDir(q.env, q.world.Home)
	case "{binary}":
		path, _ := os.Executable()
		return path
	}
	return ""
}

// env returns a variable of the machine, or "" if there is none.
func (c *Call) env(name string) string {
	if c.world.Machine == nil {
		return ""
	}
	return c.world.Machine.Env(name)
}

// fromHome makes a path absolute that starts at dir, or with ~/.
func (c *Call) fromHome(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(c.world.Home, rest)
	}
	return absolute(dir, path)
}

// live judges the conditions that read the machine. Below a shell condition
// they look at the command's directory, if that is known.
func (q *inquiry) live(c *rule.Cond, cmd *shell.Command) Truth {
	m := q.world.Machine
	if m == nil {
		return Maybe
	}
	if c.Op == rule.Env {
		value := m.Env(c.Name)
		return truth(slices.Contains(c.Words, value) || value != "" && pattern.OneOf(c.Words, value))
	}
	var dir string
	switch {
	case cmd != nil && cmd.Dir != "":
		dir = cmd.Dir
	case c.Op == rule.Branch && q.Event.Path != "":
		dir = filepath.Dir(q.Event.Path)
	case c.Op == rule.Branch:
		dir = q.Cwd()
	default:
		dir = q.Root()
	}
	switch c.Op {
	case rule.Branch:
		branch, err := q.branchFor(dir, cmd, c.Words)
		if err != nil {
			return q.fault(err)
		}
		q.branch = branch
		return truth(q.branch != "" && pattern.OneOf(c.Words, q.branch))
	case rule.File:
		return truth(slices.ContainsFunc(c.Words, func(name string) bool { return q.exists(c, dir, name) }))
	}
	top := q.worktree(dir)
	if top == "" {
		return No
	}
	changed, err := m.Status(top)
	if err != nil {
		return q.fault(err)
	}
	for _, change := range changed {
		if pattern.Globs(c.Words).Match(q.place(change.Path, c.Words)) {
			q.file = change.Path
			return Yes
		}
	}
	return No
}

// branchFor returns the branch that dir is on by the time that cmd, if any, runs.
// A checkout that may only restore a file is not taken to leave a guarded
// branch, and a switch that may be in another repository counts if it leads to one.
func (p *pathResolver) branchFor(dir string, cmd *shell.Command, guarded []string) (branch string, err error) {
	m, top := p.world.Machine, p.worktree(p.resolve(dir))
	var previous string
	if top != "" {
		branch, err = m.Branch(top)
	}
	if cmd == nil || err != nil {
		return branch, err
	}
	for _, s := range cmd.After {
		_, isFile := m.Stat(pattern.Literal(absolute(cmp.Or(s.Dir, dir), s.Branch)))
		here := s.Dir == dir || top != "" && p.worktree(p.resolve(s.Dir)) == top || s.Visit != 0 && s.Visit == cmd.Visit
		maybeHere := s.Dir == "" || cmd.Dir == ""
		switch {
		case !here && (!maybeHere || !pattern.OneOf(guarded, s.Branch)):
		case s.OrPath && isFile && pattern.OneOf(guarded, branch):
		case s.Branch != "-":
			branch, previous = s.Branch, branch
		case previous != "":
			branch, previous = previous, branch
		}
	}
	return branch, nil
}

func (q *inquiry) exists(c *rule.Cond, dir, name string) bool {
	if pattern.IsGlob(name) {
		dir = pattern.Literal(dir)
	}
	changed, ok := q.world.Machine.Stat(q.fromHome(dir, name))
	return ok && (c.Detail == nil || c.Age == 0 || q.world.Now.Sub(changed) <= c.Age)
}
