package program

import (
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
)

// packageScript reads a line such as `pnpm -r test` as the scripts that it runs.
// It reports whether the words are such a line.
func (r *reader) packageScript(words []string, sure bool) bool {
	manager := words[0]
	args := words[1:]
	if r.dir == "" || !slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, manager) {
		return false
	}
	dirs := []string{affected.Holder("package.json", r.dir, "/")}
	var rest []string // the script's name and its arguments
	for ; len(args) > 0; args = args[1:] {
		name, value, joined := strings.Cut(args[0], "=")
		switch {
		case len(rest) > 0 && (manager != "npm" || slices.Contains(rest, "--")):
			rest = append(rest, args[0])
		case slices.Contains([]string{"run", "-s", "--silent", "--color", "--if-present"}, name):
		case slices.Contains([]string{"-r", "--recursive", "--workspaces", "-ws"}, name):
			dirs = members(dirs[0], "*")
		case name == "--filter", name == "-F", name == "--workspace", name == "-w" && manager == "npm":
			if !joined && len(args) > 1 {
				args, value = args[1:], args[1]
			}
			dirs = members(dirs[0], value)
		default:
			rest = append(rest, args[0])
		}
		if len(dirs) == 0 {
			return false
		}
	}
	if len(rest) == 0 || strings.HasPrefix(rest[0], "-") {
		return false
	}
	script := rest[0]
	passedOn := slices.DeleteFunc(rest[1:], func(arg string) bool { return arg == "--" })
	for _, dir := range dirs {
		r.runScript(dir, script, passedOn, sure)
	}
	return true
}

func (r *reader) runScript(dir, name string, args []string, sure bool) {
	script := affected.ReadPackage(dir).Script(name)
	// pnpm and yarn run an installed program by its name.
	if script == "" && slices.Contains(Names(), name) {
		script = name
	}
	if script == "" {
		if name != "test" {
			r.passed = nil
		}
		return
	}
	for _, arg := range args {
		script += " '" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	// One package's script leaves another's sources alone.
	child := reader{dir: dir, depth: r.depth + 1}
	child.script(script, sure)
	if len(child.passed) == 0 && name != "test" {
		r.passed = nil
	}
	r.passed = append(r.passed, child.passed...)
}

// members lists the packages of the workspace at root whose name or path fits a wildcard pattern.
func members(root, wanted string) []string {
	return slices.DeleteFunc(affected.Members(root), func(dir string) bool {
		return !pattern.Wildcard(wanted, affected.ReadPackage(dir).Name()) &&
			paths.From(root, wanted) != dir
	})
}
