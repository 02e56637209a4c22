package affected

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/paths"
)

// scriptImporters links the scripts to the files that they import by a relative
// path or by an alias. No manifest shows these ties between packages and projects.
func scriptImporters(p Project, edited []string, sources texts) graph {
	importers := graph{}
	isOneUnit := len(p.Find.Named(p.Base, "package.json")) <= 1 &&
		len(p.Find.Named(p.Base, "tsconfig.json")) <= 1
	if len(edited) == 0 || isOneUnit {
		return importers
	}
	files := slices.DeleteFunc(p.Find.Named(p.Base, "*."+scripts), func(file string) bool {
		return InFolder(p.Base, file, "dist", "fixtures", "__fixtures__", "testdata")
	})
	named := map[string][]string{}
	for _, file := range slices.Concat(files, edited) {
		named[scriptModule(file)] = append(named[scriptModule(file)], file)
	}
	aliases := readAliases(p)
	for _, file := range files {
		for _, name := range scriptImports(sources.of(file)) {
			for _, path := range resolveImport(file, name, aliases) {
				for _, used := range named[scriptModule(path)] {
					importers.link(file, used)
				}
			}
		}
	}
	return importers
}

// scriptModule returns what all ways to import a file have in common: a/b for a/b.ts,
// a/b.js and a/b/index.ts.
func scriptModule(path string) string {
	if isScript(path) {
		path = strings.TrimSuffix(strings.TrimSuffix(path, paths.Ext(path)), ".d")
	}
	return strings.TrimSuffix(path, "/index")
}

// scriptImports lists the strings on the lines of a script that import something.
func scriptImports(text string) (names []string) {
	for line := range strings.Lines(text) {
		if !strings.Contains(line, "from") && !strings.Contains(line, "import") &&
			!strings.Contains(line, "require") {
			continue
		}
		for i, piece := range strings.Split(strings.ReplaceAll(line, "'", `"`), `"`) {
			if i%2 == 1 {
				names = append(names, piece)
			}
		}
	}
	return names
}

// alias is one of the paths of a tsconfig.json. Its name and its target may hold one star.
type alias struct {
	dir          string // it holds for the scripts below this
	name, target string
}

func readAliases(p Project) (aliases []alias) {
	for _, file := range p.Find.Named(p.Base, "{ts,js}config*.json") {
		dir := paths.Dir(file)
		options := gjson.Get(withoutComments(read(file)), "compilerOptions")
		base := paths.Join(dir, options.Get("baseUrl").Str)
		for name, targets := range options.Get("paths").Map() {
			for _, target := range targets.Array() {
				aliases = append(aliases, alias{dir: dir, name: name, target: paths.Join(base, target.Str)})
			}
		}
	}
	return aliases
}

// withoutComments drops the lines of a JSON file that are comments.
func withoutComments(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), "/")
	}), "\n")
}

// resolveImport returns the paths for which a name in a script may stand.
func resolveImport(file, name string, aliases []alias) (files []string) {
	if strings.HasPrefix(name, ".") {
		return []string{paths.Join(paths.Dir(file), name)}
	}
	for _, a := range aliases {
		prefix, _, isPattern := strings.Cut(a.name, "*")
		rest, fits := strings.CutPrefix(name, prefix)
		if fits && (isPattern || rest == "") && paths.Inside(a.dir, file) {
			files = append(files, strings.Replace(a.target, "*", rest, 1))
		}
	}
	return files
}
