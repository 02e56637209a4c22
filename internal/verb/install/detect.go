package install

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/state/backup"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
	"hookmux/internal/turn/find"
)

// sign is how a package shows that it uses a program: by a file whose name fits
// a glob, and that holds a word.
type sign struct{ file, word string }

// usage is a ready-made drain entry, and the signs of which one is enough.
type usage struct {
	entry string
	// confined is set if the entry must keep to the folder that shows the signs:
	// elsewhere it would apply its defaults to files that nobody gave it.
	confined bool
	signs    []sign
}

// usages lists the entries in the order in which they should run.
func usages() []usage {
	const goModule, pythonSettings = "go.{mod,work}", "{pyproject.toml,setup.cfg,tox.ini,requirements*.txt}"
	return []usage{
		{"gofmt", false, []sign{{goModule, ""}}},
		{"ruff", true, []sign{
			{"{,.}ruff.toml", ""}, {"pyproject.toml", "[tool.ruff"}, {"pyproject.toml", `"ruff`},
		}},
		{"biome", true, []sign{{"biome.{json,jsonc}", ""}, {"package.json", `"@biomejs/biome"`}}},
		{"prettier", true, []sign{
			{"{.prettierrc*,prettier.config.*}", ""}, {"package.json", `"prettier"`},
		}},
		{"go-vet", false, []sign{{"{Makefile,justfile,Taskfile.y*ml}", "go vet"}}},
		{"mypy", true, []sign{
			{"{,.}mypy.ini", ""}, {"pyproject.toml", "[tool.mypy"}, {"setup.cfg", "[mypy"},
		}},
		{"tsc", false, []sign{{"tsconfig.json", ""}}},
		{"eslint", true, []sign{{"{eslint.config.*,.eslintrc*}", ""}}},
		{"pytest", false, []sign{
			{"{pytest.ini,pytest.toml,conftest.py,test_*.py}", ""}, {pythonSettings, "pytest"},
		}},
		{"go-test", false, []sign{{goModule, ""}}},
		{"cargo-test", false, []sign{{"Cargo.toml", ""}}},
		{"turbo", true, []sign{{"turbo.{json,jsonc}", `"test"`}}},
		{"vitest", false, []sign{{"vitest.{config,workspace}.*", ""}, {"package.json", `"vitest`}}},
		{"jest", false, []sign{{"jest.config.*", ""}, {"package.json", `"jest"`}}},
		{"bun-test", false, []sign{{"package.json", "bun test"}}},
	}
}

// starterDrains returns the items of "use" for the programs that a project's packages use.
func starterDrains(root string) string {
	files := ownFiles(root)
	var items string
	var turboAtRoot bool
	for _, u := range usages() {
		dir, used := u.shownBy(root, files)
		switch {
		case !used:
		case turboAtRoot: // only the test runners for JavaScript follow it
			items += "  # - " + u.entry +
				" # turbo runs it; this would run only the tests that import an edit\n"
		case u.confined && dir != root:
			items += "  - {id: " + u.entry + ", dir: " + strconv.Quote(dir[len(root)+1:]) + "}\n"
		default:
			items += "  - " + u.entry + "\n"
			turboAtRoot = u.entry == "turbo"
		}
	}
	if items == "" {
		return ""
	}
	return "  # These format, check and test what a turn edited, once, when the turn ends.\n" + items
}

// ownFiles lists a project's files, without those of samples and of other people's code.
func ownFiles(root string) []string {
	foreign := strings.Fields("testdata fixtures __fixtures__ examples templates vendor third_party venv")
	return slices.DeleteFunc(find.New().Named(root, "*"), func(file string) bool {
		return affected.InFolder(root, file, foreign...)
	})
}

// shownBy returns the deepest folder that holds every file with a sign, if there is such a file.
func (u usage) shownBy(root string, files []string) (dir string, used bool) {
	var shown []string
	for _, file := range files {
		if slices.ContainsFunc(u.signs, func(s sign) bool { return s.isIn(file) }) {
			shown = append(shown, file)
		}
	}
	ignored := git.IgnoredAmong(context.Background(), root, shown)
	for _, file := range shown {
		if slices.Contains(ignored, file) {
			continue
		}
		if !used {
			dir = paths.Dir(file)
			used = true
		}
		holds := func(dir string) bool { return paths.Inside(dir, file) }
		dir = paths.Nearest(paths.Upward(dir), holds)
	}
	return dir, used
}

func (s sign) isIn(path string) bool {
	if !doublestar.MatchUnvalidated(s.file, paths.Base(path)) {
		return false
	}
	file, _ := backup.Read(path) // what cannot be read holds no word
	return strings.Contains(file.Text, s.word)
}
