package script

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
)

// start runs a script. As make does, it spares the shell a line that only names
// a program and its words, which pays for the shell that started hookmux. Whatever the
// kernel will not execute, such as a file with no #! line, still goes to the shell.
func (h Host) start(ctx context.Context, exec *rule.Exec, e *event.Event) run {
	spec := h.Spec(exec, e)
	if argv := h.plainCall(exec.Commands[0]); argv != nil && !exec.Direct && h.Env == nil && prepared(spec.Dir) {
		direct := spec
		direct.Argv = argv
		if r := launch(ctx, direct); r.started {
			return r
		}
	}
	return launch(ctx, spec)
}

// prepared reports whether a shell has started hookmux in dir. A second one
// would then pass the environment on as it is, and search PATH as hookmux does.
func prepared(dir string) bool {
	pwd := os.Getenv("PWD")
	wanted, errWanted := os.Stat(dir)
	named, errNamed := os.Stat(pwd)
	actual, errActual := os.Stat(".")
	return filepath.IsAbs(pwd) && errors.Join(errWanted, errNamed, errActual) == nil && os.SameFile(wanted, named) && os.SameFile(wanted, actual)
}

// plainCall returns the words of a line if the first is a path or an interpreter,
// and the shell would do nothing to them but fill in a quoted project directory.
func (h Host) plainCall(line string) []string {
	words := strings.Split(line, " ")
	for i, word := range words {
		dir, rest := h.cutProject(word)
		if text.Quote(rest) != rest {
			return nil
		}
		words[i] = dir + rest
	}
	// Any other bare name could be built into the shell.
	interpreter := slices.Contains([]string{"sh", "bash", "python", "python3", "node"}, words[0])
	if !interpreter && !strings.Contains(words[0], "/") {
		return nil
	}
	return words
}

func (h Host) cutProject(word string) (dir, rest string) {
	for _, opening := range [...]string{`"$` + projectVariable, `"${` + projectVariable + "}"} {
		inside, opened := strings.CutPrefix(word, opening)
		inside, outside, closed := strings.Cut(inside, `"`)
		if opened && closed && strings.HasPrefix(inside+outside, "/") {
			return h.Project, inside + outside
		}
	}
	return "", word
}
