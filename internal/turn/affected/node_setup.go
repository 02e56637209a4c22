package affected

import (
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/paths"
)

// setupModules returns the scripts that a test runner in dir loads although no test imports
// them: its settings, the files that these name, and what those import. Each is given as
// scriptModule spells it.
func (w *workspace) setupModules(dir string) map[string]bool {
	const keys = `setupFiles\w*|global(?:Setup|Teardown)|preload|(?:testE|e)nvironment|transform|` +
		`moduleNameMapper|snapshotSerializers|resolver|preset|--config`
	setting := regexp.MustCompile(`(?:` + keys + `)["']?\s*[:= ]\s*(\[[^\]]*|\{[^}]*|.*)`)
	word := regexp.MustCompile(`[\w./@-]+`)
	next := w.Find.Files(pattern.Literal(dir) + "/{vite,vitest,jest}*.{config,workspace}.*")
	aliases := readAliases(w.Project)
	modules := map[string]bool{}
	add := func(path string) {
		if module := scriptModule(path); !modules[module] && module != dir {
			modules[module] = true
			next = append(next, w.Find.Files(pattern.Literal(module)+"{,/index}."+scripts)...)
		}
	}
	for _, file := range slices.Concat(next, []string{dir + "/package.json", dir + "/bunfig.toml"}) {
		for _, match := range setting.FindAllStringSubmatch(read(file), -1) {
			for _, name := range word.FindAllString(strings.ReplaceAll(match[1], "<rootDir>", "."), -1) {
				if !strings.HasSuffix(name, "/") && (strings.Contains(name, "/") || isScript(name)) {
					add(paths.Join(dir, name))
				}
			}
		}
	}
	for ; len(next) > 0; next = next[1:] {
		for _, name := range scriptImports(read(next[0])) {
			for _, path := range resolveImport(next[0], name, aliases) {
				add(path)
			}
		}
	}
	return modules
}

// changesSetup reports whether one of some scripts can reach the tests in dir without an import.
func (w *workspace) changesSetup(dir string, files []string) bool {
	modules := w.setupModules(dir)
	return slices.ContainsFunc(files, func(file string) bool {
		return modules[scriptModule(file)] || InFolder(dir, file, "__mocks__")
	})
}
