package script

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// start runs a script. As make does, it spares the shell a line that only names
// a program and its words, which pays for the shell that started hookmux.
// Whatever the kernel will not execute, such as a file with no #! line, still
// goes to the shell.
func (c Client) start(ctx context.Context, inv *rule.Invocation, e *event.Event) run {
	spec := c.Spec(inv, e)
	throughSh := !inv.Direct && spec.Argv[0] == "/bin/sh"
	argv := plainCall(inv.Command, spec.Env)
	if argv != nil && throughSh && c.Env == nil && prepared(spec.Dir) {
		direct := spec
		direct.Argv = argv
		if r := launch(ctx, direct, host.Of(e)); r.started {
			return r
		}
	}
	return launch(ctx, spec, host.Of(e))
}

// prepared reports whether a shell has started hookmux in dir. A second one
// would then pass the environment on as it is, and search PATH as hookmux does.
func prepared(dir string) bool {
	pwd := os.Getenv("PWD")
	wanted, errWanted := os.Stat(dir)
	named, errNamed := os.Stat(pwd)
	actual, errActual := os.Stat(".")
	if !paths.IsAbs(pwd) || errors.Join(errWanted, errNamed, errActual) != nil {
		return false
	}
	return os.SameFile(wanted, named) && os.SameFile(wanted, actual)
}

// plainCall returns the words of a line if the first is a path or an interpreter,
// and the shell would do nothing to them but fill in a quoted folder.
func plainCall(line string, env []string) []string {
	words := strings.Split(line, " ")
	for i, word := range words {
		dir, rest := cutFolder(word, env)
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

// cutFolder fills in the quoted variable with which a path starts, as in "$DIR"/x.
func cutFolder(word string, env []string) (dir, rest string) {
	inside, opened := strings.CutPrefix(word, `"$`)
	inside, outside, closed := strings.Cut(inside, `"`)
	if !opened || !closed {
		return "", word
	}
	for _, variable := range slices.Backward(env) {
		name, value, _ := strings.Cut(variable, "=")
		for _, spelling := range [...]string{name, "{" + name + "}"} {
			tail, named := strings.CutPrefix(inside, spelling)
			if named && paths.IsAbs(value) && strings.HasPrefix(tail+outside, "/") {
				return value, tail + outside
			}
		}
	}
	return "", word
}
