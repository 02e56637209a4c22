package program

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
)

// longestArgument is well within what a system passes to a program as one word.
const longestArgument = 100_000

// drivePytest names no path, since pytest runs a file that it is given even if the settings
// or a conftest.py leave that out. It narrows the names by which pytest knows a test instead.
func drivePytest(x *execution) {
	python := "python3"
	if pytest := x.find("pytest"); pytest == "" {
		x.replaceProgram("pytest", python+" -m pytest")
	} else if beside := paths.Dir(disk.Resolve(pytest)) + "/python"; disk.Exists(beside) {
		python = beside
	}
	settings := affected.ReadPytest(x.Dir)
	x.extendPythonPath(python, settings)
	var args []string
	if settings.MeasuresCoverage() { // which is too low in any part of the suite
		args = append(args, "--no-cov")
	}
	if settings.RunsDoctests() {
		args = append(args, affected.DoctestModules)
	}
	literal := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]", "'", `'"'"'`)
	names := "python_files="
	for _, target := range x.Targets {
		if settings.IsTest(target) {
			names += "'" + literal.Replace(paths.Rel(x.Dir, target)) + "' "
		}
	}
	if len(names) < longestArgument {
		args = append(args, "-o", names)
	}
	x.run(append(args, x.foldersToIgnore()...)...)
}

// foldersToIgnore keeps pytest from loading the conftest.py of a folder without a target.
func (x *execution) foldersToIgnore() (flags []string) {
	entries, _ := os.ReadDir(x.Dir) // then neither can pytest, which will say so
	for _, entry := range entries {
		holds := func(target string) bool { return paths.Inside(x.Dir+"/"+entry.Name(), target) }
		if entry.IsDir() && entry.Name()[0] != '.' && !slices.ContainsFunc(x.Targets, holds) {
			flags = append(flags, "--ignore="+entry.Name())
		}
	}
	return flags
}

// whereImported prints, for each name, the file that an import would load, or an empty line.
// It ends with the names of the standard library.
const whereImported = `import sys
sys.path[:] = filter(None, sys.path)
from importlib.util import find_spec
for name in sys.argv[1:]:
    spec = find_spec(name)
    print(spec and (spec.origin or next(iter(spec.submodule_search_locations))) or "")
print(*getattr(sys, "stdlib_module_names", ()))`

// extendPythonPath adds the project's folder, or its src, only if the tests would otherwise
// get another copy of its code, or if those that the turn left alone could not import it.
// The project's own command must then add it too.
func (x *execution) extendPythonPath(python string, settings affected.PytestSettings) {
	if settings.SetsPath() {
		return
	}
	imports := settings.OwnImports(x.Dir, x.Files)
	if len(imports) == 0 {
		return
	}
	args := []string{"-c", whereImported}
	for _, own := range imports {
		args = append(args, own.Name)
	}
	output, _ := x.ask(python, args...)
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	if len(lines) <= len(imports) {
		return
	}
	lines = lines[len(lines)-len(imports)-1:] // a start-up file may have printed more
	standard := strings.Fields(lines[len(imports)])
	var folders []string
	for i, own := range imports {
		origin := strings.TrimSpace(lines[i])
		module := paths.Join(own.Folder, own.Name)
		isCopy := origin != "" && isModule(module) && !slices.Contains(standard, own.Name) &&
			!strings.HasPrefix(disk.Resolve(origin), disk.Resolve(module))
		isNeeded := isCopy || (origin == "" && own.Established)
		shadows := func(name string) bool { return isModule(paths.Join(own.Folder, name)) }
		switch {
		case !isNeeded:
		case !isCopy || !slices.ContainsFunc(standard, shadows):
			folders = append(folders, own.Folder)
		default:
			x.result.Unread = x.filesWith(".py")
		}
	}
	if len(folders) > 0 {
		folders = slices.Compact(slices.Sorted(slices.Values(folders)))
		x.Env = append(x.Env, "PYTHONPATH="+joinPaths(append(folders, x.variable("PYTHONPATH"))))
	}
}

func isModule(path string) bool {
	return disk.Exists(path+".py") || disk.Exists(path+"/__init__.py")
}

// driveMypy has mypy search the directory for the targets, since its exclude does not hold
// for a file that it is given.
func driveMypy(x *execution) {
	if x.wantsAll() { // the settings name what to check
		x.run()
		return
	}
	var names []string
	for _, target := range x.Targets {
		names = append(names, regexp.QuoteMeta(paths.Rel(x.Dir, target)))
	}
	x.run("--exclude", `^(?!(?:`+strings.Join(names, "|")+`)$).*\.pyi?$`, ".")
}

// driveRuff formats before the check, and again what the check has fixed. A file that
// cannot be formatted fails the check too.
func driveRuff(x *execution) {
	if x.onlyChecks {
		x.run("--no-fix")
		return
	}
	format := func() {
		if !affected.UsesBlack(x.Dir) {
			x.ask("ruff", append([]string{"format", "-q", "--force-exclude"}, x.relative(x.Files)...)...)
		}
	}
	format()
	if x.run() {
		format()
	}
}
