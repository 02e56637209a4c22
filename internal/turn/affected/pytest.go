package affected

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/find"
)

// PytestSettings says where pytest looks for tests, and by which names it knows them.
type PytestSettings struct {
	paths, names []string
	options      []string // those that it adds to every command line
	setsPath     bool
}

// ReadPytest reads the settings of the project in dir.
func ReadPytest(dir string) PytestSettings {
	files := []string{
		"pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg",
	}
	s := PytestSettings{
		names:    setting(dir, files, "pytest", "python_files"),
		options:  setting(dir, files, "pytest", "addopts"),
		setsPath: setting(dir, files, "pytest", "pythonpath") != nil,
	}
	s.options = append(s.options, strings.Fields(os.Getenv("PYTEST_ADDOPTS"))...)
	for _, glob := range setting(dir, files, "pytest", "testpaths") {
		found := disk.Glob(paths.Join(pattern.Literal(dir), glob))
		s.paths = append(s.paths, found...)
	}
	if s.isRunWithDoctests(dir) {
		s.options = append(s.options, DoctestModules)
	}
	return s
}

// DoctestModules is the flag by which pytest imports every module, and runs its examples.
const DoctestModules = "--doctest-modules"

// isRunWithDoctests reports whether one of the project's own commands has DoctestModules,
// for all that pytest collects. With other paths, the flag could import a script.
func (s PytestSettings) isRunWithDoctests(dir string) bool {
	const commands = "/{tox.ini,Makefile,justfile,.github/workflows/*.{yml,yaml}}"
	for _, file := range find.New().Files(pattern.Literal(dir) + commands) {
		for line := range strings.Lines(read(file)) {
			line, _, _ = strings.Cut(line, "#")
			_, args, _ := strings.Cut(strings.ReplaceAll(line, "py.test ", "pytest "), "pytest ")
			words := strings.Fields(args)
			if slices.Contains(words, DoctestModules) && s.isAllIn(dir, words) {
				return true
			}
		}
	}
	return false
}

// isAllIn reports whether pytest, given some arguments, takes all that it does without them.
func (s PytestSettings) isAllIn(dir string, args []string) bool {
	var given []string
	for _, arg := range args {
		if strings.HasPrefix(arg, "--ignore") || arg == `\` {
			return false
		}
		if !strings.HasPrefix(arg, "-") {
			given = append(given, paths.From(dir, arg))
		}
	}
	isLeftOut := func(path string) bool {
		return !slices.ContainsFunc(given, func(dir string) bool { return paths.Inside(dir, path) })
	}
	return len(given) == 0 || (len(s.paths) > 0 && !slices.ContainsFunc(s.paths, isLeftOut))
}

// RunsDoctests reports whether the project tests the examples in its modules.
func (s PytestSettings) RunsDoctests() bool { return s.has(DoctestModules) }

// IsTest reports whether a file has the name of a test module.
func (s PytestSettings) IsTest(file string) bool {
	names := s.names
	if len(names) == 0 {
		names = []string{"test_*.py", "*_test.py"}
	}
	return slices.ContainsFunc(names, func(name string) bool {
		matched, _ := path.Match(name, paths.Base(file))
		return matched || (strings.Contains(name, "/") && pattern.Wildcard("*/"+name, file))
	})
}

// Collects reports whether pytest looks at a file when it is given no path.
func (s PytestSettings) Collects(file string) bool {
	holds := func(dir string) bool { return paths.Inside(dir, file) }
	return len(s.paths) == 0 || slices.ContainsFunc(s.paths, holds)
}

// SetsPath reports whether the settings say from where the tests import.
func (s PytestSettings) SetsPath() bool { return s.setsPath }

// MeasuresCoverage reports whether every run has pytest-cov at work.
func (s PytestSettings) MeasuresCoverage() bool { return s.has("--cov") || s.has("--cov=*") }

func (s PytestSettings) has(option string) bool {
	fits := func(word string) bool { return pattern.Wildcard(option, word) }
	return slices.ContainsFunc(s.options, fits)
}

// isDoctest reports whether pytest runs the examples in a text file.
func (s PytestSettings) isDoctest(file string) bool {
	return s.Collects(file) && pattern.OneOf(s.doctestGlobs(), paths.Base(file))
}

func (s PytestSettings) doctestGlobs() (globs []string) {
	words := strings.Fields(strings.ReplaceAll(strings.Join(s.options, " "), "=", " "))
	for i, word := range words {
		if i > 0 && words[i-1] == "--doctest-glob" {
			globs = append(globs, word)
		}
	}
	return globs
}

func (s PytestSettings) doctests(finder *find.Finder, dir string) (files []string) {
	for _, glob := range s.doctestGlobs() {
		files = append(files, finder.Named(dir, glob)...)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !s.Collects(file) })
}

// OwnImport is a top-level module of a project that its tests import.
type OwnImport struct {
	Folder, Name string
	Established  bool // a test that was not edited imports it
}

// OwnImports lists what the tests of the project in dir import from it, or from its src.
func (s PytestSettings) OwnImports(dir string, edited []string) (imports []OwnImport) {
	established := map[string]bool{}
	for _, file := range find.New().Named(dir, "*.py") {
		if !s.Collects(file) || (!s.IsTest(file) && paths.Base(file) != "conftest.py") {
			continue
		}
		for _, name := range pythonImports(read(file)) {
			name, _, _ = strings.Cut(name, ".")
			established[name] = established[name] || !slices.Contains(edited, file)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(established)) {
		for _, folder := range []string{dir + "/src", dir} {
			module := folder + "/" + name
			if name != "" && (find.IsDir(module) || disk.Exists(module+".py")) {
				imports = append(imports, OwnImport{Folder: folder, Name: name, Established: established[name]})
				break
			}
		}
	}
	return imports
}
