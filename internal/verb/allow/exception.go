package allow

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/state/refusal"
	"hookmux/internal/sys/paths"
)

// when is the conditions of an exception, as a rule file has them.
type when struct {
	Command string            `yaml:"command,omitempty"`
	Shell   *operands         `yaml:"shell,omitempty,flow"`
	Path    []string          `yaml:"path,omitempty,flow"`
	Reads   []string          `yaml:"reads,omitempty,flow"`
	Writes  []string          `yaml:"writes,omitempty,flow"`
	Field   map[string]string `yaml:"field,omitempty"`
}

type operands struct {
	Operands string `yaml:"operands"`
}

var (
	errPartial = errors.New("the call holds a secret or a here-document, which hookmux has not kept")
	errUnknown = errors.New("what the command acts on is not known until it runs")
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
// text, and what that came to. If it takes its meaning from others, ok is false.
func forCommand(r *refusal.Record, cmd *command.Command) (w when, ok bool) {
	if cmd.Source == "" || cmd.Unknown || len(cmd.FedBy)+len(cmd.Executes) > 0 {
		return w, false
	}
	w.Command = exactly(cmd.Source)
	if strings.ContainsAny(cmd.Source, "$`") {
		var args []string
		for _, arg := range cmd.Args {
			args = append(args, strings.ReplaceAll(arg.Text, " ", "\t"))
		}
		w.Shell = &operands{exactly(strings.Join(args, " "))}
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
	return w, true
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
