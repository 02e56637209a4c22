package affected

import (
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Pytest gives the test files that import an edited module, directly or not, or are
// named after one, and the files whose examples the settings have pytest run.
func Pytest(p Project, edited []string) Impact {
	py := readPython(p, edited)
	impact := Impact{Files: py.files}
	stems := map[string]bool{}
	for _, file := range py.files {
		if isPython(file) {
			stems[p.Nearest(paths.Dir(file))+"/"+paths.Base(moduleOf(file))] = true
		}
	}
	settings := map[string]PytestSettings{}
	settingsOf := func(dir string) PytestSettings {
		if _, known := settings[dir]; !known {
			settings[dir] = ReadPytest(dir)
		}
		return settings[dir]
	}
	for _, file := range py.sources {
		dir := p.Nearest(paths.Dir(file))
		s := settingsOf(dir)
		isTest := s.IsTest(file) && (py.reached[file] || namedAfter(file, dir, stems))
		if s.Collects(file) && (isTest || (py.reached[file] && s.RunsDoctests())) {
			impact.add(dir, file)
		}
	}
	for _, file := range edited {
		if settingsOf(p.Nearest(paths.Dir(file))).isDoctest(file) {
			impact.Files = append(impact.Files, file)
		}
	}
	for dir, s := range settings { // what these import is not known
		for _, file := range s.doctests(p.Find, dir) {
			if p.Nearest(paths.Dir(file)) == dir && len(impact.Files) > 0 {
				impact.add(dir, file)
			}
		}
	}
	impact.Files = slices.Compact(slices.Sorted(slices.Values(impact.Files)))
	return impact
}

// namedAfter recognises test_calc.py, test_calc_add.py and calc_test.py, which
// may reach calc.py in a way that no import shows.
func namedAfter(test, dir string, stems map[string]bool) bool {
	name := strings.TrimSuffix(strings.TrimPrefix(paths.Base(moduleOf(test)), "test_"), "_test")
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '_') {
		if stems[dir+"/"+name[:end]] {
			return true
		}
	}
	return false
}

// Mypy gives the edited modules and those, tests aside, that import them. Where
// the settings say what to check, it gives their directory instead.
func Mypy(p Project, edited []string) Impact {
	py := readPython(p, slices.DeleteFunc(slices.Clone(edited), func(file string) bool {
		return !isPython(file) && !isPythonManifest(file)
	}))
	impact := Impact{Files: py.files}
	choosers := map[string]string{}
	for _, file := range py.sources {
		dir := p.Nearest(paths.Dir(file))
		if _, known := choosers[dir]; !known {
			choosers[dir] = mypyChooser(dir, p.Base)
		}
		_, isEdited := slices.BinarySearch(edited, file)
		isStubbed := disk.Exists(file + "i") // mypy takes one of the two
		switch {
		case !py.reached[file]:
		case choosers[dir] != "":
			impact.add(choosers[dir], choosers[dir])
		case !isStubbed && (isEdited || !amongTests(dir, file)):
			impact.add(dir, file)
		}
	}
	return impact
}

func isPython(file string) bool { return hasExtension(file, ".py", ".pyi") }

func isPythonManifest(file string) bool {
	return pattern.OneOf([]string{
		"pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "*pytest.ini", "*pytest.toml", "*mypy.ini",
		"requirements*.txt", "constraints*.txt", "uv.lock", "poetry.lock", "pdm.lock",
		"Pipfile*", "pylock*.toml",
	}, paths.Base(file))
}

// python is a project's modules, and what some edits reach of them.
type python struct {
	sources []string
	files   []string // the edits that matter
	reached map[string]bool
}

func readPython(p Project, edited []string) (py python) {
	if len(edited) == 0 {
		return py
	}
	py.sources = slices.DeleteFunc(p.Find.Named(p.Base, "*.{py,pyi}"), func(file string) bool {
		project := p.Nearest(paths.Dir(file))
		isCopy := InFolder(p.Base, file, "site-packages", "venv") ||
			paths.Inside(project+"/build/lib", file)
		return isCopy || isUneditedSample(p, project, edited)
	})
	sources := texts{}
	var starts []string
	for _, file := range edited {
		if users := pythonUsers(p, file, py.sources, sources); len(users) > 0 {
			py.files = append(py.files, file)
			starts = append(starts, users...)
		}
	}
	if len(starts) > 0 {
		py.reached = pythonImporters(p, slices.Concat(py.sources, edited), sources).reach(starts)
	}
	return py
}

// isUneditedSample recognises a project among the examples, whose own dependencies are
// seldom installed.
func isUneditedSample(p Project, project string, edited []string) bool {
	isOwn := func(file string) bool { return paths.Inside(project, file) }
	return project != p.Base && InFolder(p.Base, project, "examples", "samples") &&
		!slices.ContainsFunc(edited, isOwn)
}

// pythonUsers returns the modules that an edit changes, or whose settings or data it does.
func pythonUsers(p Project, file string, modules []string, sources texts) []string {
	below := func(dir string) []string {
		isElsewhere := func(module string) bool { return !paths.Inside(dir, module) }
		return slices.DeleteFunc(slices.Clone(modules), isElsewhere)
	}
	dir := paths.Dir(file)
	project := p.Nearest(dir)
	switch {
	case isPythonManifest(file):
		return below(project)
	case isPython(file):
		return []string{file}
	}
	// A setup.py names the README, and no test imports it.
	users := slices.DeleteFunc(sources.naming(file, below(project)), isPythonManifest)
	if len(users) > 0 {
		return users
	}
	if amongTests(project, file) { // data that the tests near it find by a pattern
		for at := range paths.UpTo(dir, project) {
			if users = below(at); slices.ContainsFunc(users, PytestSettings{}.IsTest) {
				return users
			}
		}
	}
	if pkg := Holder("__init__.py", dir, project); pkg != "" && !hasExtension(file, ".md", ".rst") {
		return below(pkg)
	}
	return nil
}

// mypyChooser returns the folder of the settings that mypy takes in dir, if they tell
// it what to check.
func mypyChooser(dir, top string) string {
	files := []string{"mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"}
	for at := range paths.UpTo(dir, top) {
		chooses := func(key string) bool { return setting(at, files, "mypy", key) != nil }
		if slices.ContainsFunc([]string{"files", "packages", "modules"}, chooses) {
			return at
		}
		configures := func(name string) bool { return strings.Contains(read(at+"/"+name), "mypy]") }
		if slices.ContainsFunc(files, configures) {
			break
		}
	}
	return ""
}

// UsesBlack reports whether the project in dir has settings for that formatter.
func UsesBlack(dir string) bool {
	return strings.Contains("\n"+read(dir+"/pyproject.toml"), "\n[tool.black")
}

// setting returns the words of a tool's key, from the first INI or TOML file that has it.
func setting(dir string, files []string, tool, key string) (words []string) {
	sections := []string{
		"[" + tool + "]", "[tool:" + tool + "]", "[tool." + tool + "]", "[tool." + tool + ".ini_options]",
	}
	separates := func(r rune) bool { return strings.ContainsRune(" \t\r\n,[]'\"", r) }
	for _, name := range files {
		var inSection, inKey bool
		for line := range strings.Lines(read(paths.Join(dir, name))) {
			line, _, _ = strings.Cut(line, "#")
			before, value, assigns := strings.Cut(line, "=")
			isFlag := strings.IndexAny(strings.TrimSpace(before), `-"'`) == 0 // within a value
			if assigns && !isFlag {
				inKey = inSection && strings.TrimSpace(before) == key
				line = value
			} else if strings.HasPrefix(line, "[") {
				inSection = slices.Contains(sections, strings.TrimSpace(line))
				inKey = false
			}
			if inKey {
				words = append(words, strings.FieldsFunc(line, separates)...)
			}
		}
		if words != nil {
			break
		}
	}
	return words
}
