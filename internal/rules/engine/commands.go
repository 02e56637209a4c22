package engine

import (
	"fmt"
	"strings"

	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
)

// Commands fills in an action's commands. It returns their arguments and the
// directory in which they are to run.
func (r *Result) Commands(exec *rule.Exec) (argvs [][]string, dir string, err error) {
	dir = r.Path(exec.Dir)
	for _, command := range exec.Commands {
		argv, err := template.Command(command, r.Lookup(dir))
		if err != nil {
			return nil, "", err
		}
		if strings.ContainsRune(strings.Join(argv, ""), 0) {
			const format = "a value for `%s` holds a NUL byte, which no program can be given"
			return nil, "", fmt.Errorf(format, command)
		}
		argvs = append(argvs, argv)
	}
	return argvs, dir, nil
}

// Path fills in a path that starts at the worktree's root, or with / or ~/.
func (r *Result) Path(path string) string {
	return r.hit.fromHome(r.hit.Root(), template.Text(path, r.Lookup("")))
}
