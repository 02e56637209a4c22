package affected

import (
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// unbuilt returns the edited sources that dependent packages will not see, since they import
// a build that is older.
func (w *workspace) unbuilt() []string {
	return slices.DeleteFunc(slices.Clone(w.sources), func(file string) bool {
		dir := w.packageOf(file)
		if !paths.Inside(dir+"/src", file) || isScriptTest(file) || amongTests(dir, file) {
			return true
		}
		built, exists := disk.Changed(paths.Join(dir, w.packages[dir].build()))
		edited, _ := disk.Changed(file)
		isOld := w.packages[dir].build() != "" && exists && built.Before(edited)
		return !isOld || len(w.dependents([]string{dir})) == 0 || w.isAliased(w.packages[dir].Name())
	})
}

// build returns the package's main file if its build script makes that, or else "".
func (p Package) build() string {
	for _, key := range []string{`exports.\..import`, `exports.\..default`, `exports.\.`, "exports", "main"} {
		if main := strings.TrimPrefix(p.json.Get(key).Str, "./"); main != "" {
			if p.Script("build") == "" || strings.HasPrefix(main, "src/") {
				return ""
			}
			return main
		}
	}
	return ""
}

// isAliased reports whether some settings may lead a package's name to its source.
func (w *workspace) isAliased(name string) bool {
	fits := func(a alias) bool { return pattern.Wildcard(a.name, name) }
	names := func(file string) bool { return strings.Contains(read(file), name) }
	return slices.ContainsFunc(readAliases(w.Project), fits) ||
		slices.ContainsFunc(w.Find.Named(w.Base, "{vite,vitest,jest}.config.*"), names)
}
