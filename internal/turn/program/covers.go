package program

import (
	"slices"
	"strings"

	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
)

// call is a run of a runner with no flag that makes it prove less.
type fullRun struct {
	dir      string
	operands []string
	flags    map[string][]string // with their values
}

// Is reports whether a command starts the runner.
func (r Runner) Is(c Run) bool {
	n := len(r.command)
	return r.covers != nil && len(c.Words) >= n && slices.Equal(c.Words[:n], r.command)
}

// Covers reports whether a command that passed has done the work for one target of an entry
// that runs in dir.
func (r Runner) Covers(c Run, dir, target string) bool {
	run, ok := r.parse(c)
	return ok && r.covers(run, dir, target)
}

func (r Runner) parse(c Run) (run fullRun, ok bool) {
	if !r.Is(c) {
		return run, false
	}
	run = fullRun{dir: c.Dir, flags: map[string][]string{}}
	harmless := strings.Fields(r.flags)
	for words := c.Words[len(r.command):]; len(words) > 0; words = words[1:] {
		name, value, joined := strings.Cut(words[0], "=")
		takesValue := slices.Contains(harmless, name+"=")
		switch {
		case takesValue && !joined && len(words) > 1 && !strings.HasPrefix(words[1], "-"):
			words, value = words[1:], words[1]
		case takesValue || slices.Contains(harmless, name):
		case strings.HasPrefix(name, "-"):
			return run, false
		default:
			run.operands = append(run.operands, words[0])
			continue
		}
		run.flags[name] = append(run.flags[name], value)
	}
	return run, true
}

func (r fullRun) values(names ...string) (values []string) {
	for _, name := range names {
		values = append(values, r.flags[name]...)
	}
	return values
}

// names reports whether an operand is the target or a folder above it.
func (r fullRun) names(target string) bool {
	holds := func(path string) bool { return paths.Inside(paths.From(r.dir, path), target) }
	return slices.ContainsFunc(r.operands, holds)
}

func pathsCover(r fullRun, _, target string) bool {
	return r.names(target) || (len(r.operands) == 0 && paths.Inside(r.dir, target))
}

func goCovers(r fullRun, dir, target string) bool {
	if slices.Contains(r.values("-count"), "0") {
		return false
	}
	if len(r.operands) == 0 {
		return r.dir == target
	}
	return slices.ContainsFunc(r.operands, func(operand string) bool {
		path, below := strings.CutSuffix(paths.From(r.dir, operand), "/...")
		isPath := strings.HasPrefix(operand, ".") || paths.IsAbs(operand)
		sameModule := affected.Holder("go.mod", path, "/") == affected.Holder("go.mod", dir, "/")
		return isPath && (path == target || (below && sameModule && paths.Inside(path, target)))
	})
}

func pytestCovers(r fullRun, _, target string) bool {
	if len(r.operands) > 0 {
		return r.names(target)
	}
	return paths.Inside(r.dir, target) && affected.ReadPytest(r.dir).Collects(target)
}

func mypyCovers(r fullRun, dir, target string) bool {
	return r.names(target) || (len(r.operands) == 0 && r.dir == dir && target == dir)
}

func cargoCovers(r fullRun, _, target string) bool {
	if len(r.operands) > 0 { // names of tests
		return false
	}
	dir := affected.Holder("Cargo.toml", r.dir, "/")
	here := affected.ReadManifest(dir)
	crate := affected.ReadManifest(target)
	if packages := r.values("-p", "--package"); len(packages) > 0 {
		return slices.Contains(packages, crate.Name)
	}
	everyMember := here.Name == "" || len(r.values("--workspace", "--all")) > 0
	isMember := here.IsWorkspace && !crate.IsWorkspace && paths.Inside(dir, target)
	return !here.Selects && (dir == target || (everyMember && isMember))
}

// scriptTestsCover takes a run with paths only for those very test files: which others
// import a source is not known.
func scriptTestsCover(r fullRun, dir, target string) bool {
	if len(r.operands) == 0 {
		return r.dir == dir || (paths.Inside(r.dir, dir) && !affected.SelectsTests(dir, r.dir))
	}
	base := paths.Base(target)
	isTest := strings.Contains(base, ".test.") || strings.Contains(base, ".spec.")
	return isTest && paths.Inside(dir, r.dir) && r.names(target)
}

// turboCovers takes no run that may have come from the cache, whose key can leave out the
// packages that a test imports.
func turboCovers(r fullRun, dir, _ string) bool {
	return r.dir == dir && slices.Contains(r.operands, "test") && len(r.values("--force")) > 0
}

func tscCovers(r fullRun, dir, _ string) bool {
	project := affected.Holder("tsconfig.json", r.dir, "/")
	for _, path := range r.values("-p", "--project") {
		project = strings.TrimSuffix(paths.From(r.dir, path), "/tsconfig.json")
	}
	// Without --build, tsc passes over the projects that this one refers to.
	whole := len(r.values("-b", "--build")) > 0 || !affected.HasReferences(dir)
	return len(r.operands) == 0 && project == dir && whole
}
