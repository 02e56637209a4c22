package allow

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/state/refusal"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// when is the conditions of an exception, as a rule file has them.
type when struct {
	Command string            `yaml:"command,omitempty"`
	Shell   shell             `yaml:"shell,omitempty,flow"`
	Git     checkout          `yaml:"git,omitempty,flow"`
	Path    []string          `yaml:"path,omitempty,flow"`
	Reads   []string          `yaml:"reads,omitempty,flow"`
	Writes  []string          `yaml:"writes,omitempty,flow"`
	Field   map[string]string `yaml:"field,omitempty"`
}

type shell struct {
	Operands string `yaml:"operands,omitempty"`
	RunsIn   string `yaml:"runs_in,omitempty"`
}

type checkout struct {
	Branch string `yaml:"branch,omitempty"`
}

var (
	errPartial = errors.New("the call holds a secret or a here-document, which hookmux has not kept")
	errUnknown = errors.New("what the command acts on is not known until it runs")
	errMoved   = errors.New("git may have switched branches since the refusal, " +
		"so have the agent make the call again first")
)

func exactly(s string) string { return "^" + regexp.QuoteMeta(s) + "$" }

// forTool returns the conditions for a call that runs no command: its files, or else its input.
func forTool(r *refusal.Record) (when, error) {
	switch {
	case r.Files != nil && r.Writes:
		return when{Writes: globs(r, r.Files)}, nil
	case r.Files != nil && r.Reads:
		return when{Reads: globs(r, r.Files)}, nil
	case r.Files != nil:
		return when{Path: globs(r, r.Files)}, nil
	case r.Partial:
		return when{}, errPartial
	}
	fields := maps.Clone(r.Fields)
	for name, value := range fields {
		fields[name] = exactly(value)
	}
	return when{Field: fields}, nil
}

// forCommand returns the conditions for one command, wherever in a line it stands: its
// text, what that came to, and where it runs. If it takes its meaning from others, ok
// is false.
func forCommand(r *refusal.Record, cmd *command.Command) (w when, ok bool) {
	if cmd.Source == "" || cmd.Unknown || len(cmd.FedBy)+len(cmd.Executes) > 0 {
		return w, false
	}
	w.Command = exactly(cmd.Source)
	if strings.ContainsAny(cmd.Source, "$`") {
		if expandsElsewhere(cmd) {
			return w, false
		}
		var args []string
		for _, arg := range cmd.Args {
			args = append(args, strings.ReplaceAll(arg.Text, " ", "\t"))
		}
		w.Shell.Operands = exactly(strings.Join(args, " "))
	}
	for _, file := range cmd.Files {
		switch {
		case file.Redirect:
		case file.Unknown:
			return w, false
		case file.Pattern:
			w.Path = append(w.Path, file.Glob())
		default:
			w.Path = append(w.Path, globs(r, []string{file.Path})...)
		}
	}
	w.Path = slices.Compact(w.Path)
	filesTellAll := w.Path != nil && cmd.Program != "git" && !slices.ContainsFunc(cmd.Files, isRedirect)
	if cmd.Remote || filesTellAll {
		return w, true
	}
	// What `terraform destroy` or `git push -f` acts on depends on where it stands.
	w.Shell.RunsIn = cmd.Dir
	if relative, inside := paths.Below(r.Project, cmd.Dir); inside && !r.User {
		w.Shell.RunsIn = relative
	}
	if actsOnBranch(cmd) {
		w.Git.Branch = branchOf(cmd)
	}
	return w, cmd.Dir != ""
}

func isRedirect(file command.File) bool {
	return file.Redirect && !strings.HasPrefix(file.Path, "/dev/")
}

// expandsElsewhere reports whether a variable may decide a flag's value or a redirect, which
// no exception holds to what it was.
func expandsElsewhere(cmd *command.Command) bool {
	isExpanded := func(o command.Option) bool { return !strings.Contains(cmd.Source, o.Value) }
	return slices.ContainsFunc(cmd.Options, isExpanded) || slices.ContainsFunc(cmd.Files, isRedirect)
}

// actsOnBranch reports whether a git command's effect depends on the branch that is checked out.
func actsOnBranch(cmd *command.Command) bool {
	if cmd.Program != "git" || len(cmd.Args) == 0 {
		return false
	}
	isHead := func(arg command.Word) bool { return command.Listed("HEAD +HEAD @ +@", arg.Text) }
	if cmd.Args[0].Text == "push" { // a remote and a branch may follow
		return len(cmd.Args) < 3 || slices.ContainsFunc(cmd.Args, isHead)
	}
	return command.Listed("commit reset rebase merge pull cherry-pick revert", cmd.Args[0].Text)
}

// leftBranch reports whether a refused command would have acted on a branch that may no
// longer be checked out. The record does not say which that was.
func leftBranch(r *refusal.Record, cmd *command.Command) bool {
	if !actsOnBranch(cmd) || cmd.Remote || len(cmd.After) > 0 {
		return false
	}
	top := git.Top(cmd.Dir)
	isNewer := func(name string) bool {
		changed, exists := disk.Changed(paths.Join(git.Dir(top), name))
		return exists && changed.After(r.Time)
	}
	// A switch rewrites HEAD or, where the refs are kept in a reftable, the list of its tables.
	return top != "" && (isNewer("HEAD") || isNewer("reftable/tables.list"))
}

// branchOf returns the branch that is checked out when a command runs, or "" if there is none.
func branchOf(cmd *command.Command) string {
	if n := len(cmd.After); n > 0 {
		return cmd.After[n-1].Branch
	}
	top := git.Top(cmd.Dir)
	if top == "" {
		return ""
	}
	branch, _ := engine.Live{}.Branch(top)
	return branch
}

// globs returns one for each path that takes no other. In the project's own rules it
// starts at the root, and so holds in each worktree.
func globs(r *refusal.Record, files []string) (globs []string) {
	for _, path := range files {
		if relative, inside := paths.Below(r.Project, path); inside && !r.User && relative != "." {
			globs = append(globs, "./"+pattern.Literal(relative))
		} else {
			globs = append(globs, pattern.Literal(path))
		}
	}
	return globs
}
