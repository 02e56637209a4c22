package affected

import (
	"slices"
	"strings"
	"unicode"

	"hookmux/internal/sys/paths"
)

// moduleOf returns a Python file's path as an import spells it: a/b for a/b.py and for
// a/b/__init__.py.
func moduleOf(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(file, paths.Ext(file)), "/__init__")
}

// pythonImporters links each file to those that run before it can: what it
// imports, its packages' __init__.py, and the conftest.py files above it.
func pythonImporters(p Project, files []string, sources texts) graph {
	files = slices.DeleteFunc(files, func(file string) bool { return !isPython(file) })
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	known := func(file string) bool {
		_, found := slices.BinarySearch(files, file)
		return found
	}
	// A module is listed under its absolute path, and under its path from each
	// directory that may be on sys.path: any that is not itself a package.
	// A src or tests folder is often there in spite of its __init__.py.
	named := map[string][]string{}
	for _, file := range files {
		module := moduleOf(file)
		named[module] = append(named[module], file)
		for dir := range paths.UpTo(paths.Dir(module), paths.Dir(p.Base)) {
			isUsual := paths.Base(dir) == "src" || isTestFolder(paths.Base(dir))
			if dir == p.Base || isUsual || !known(dir+"/__init__.py") {
				name, _ := paths.Below(dir, module)
				named[name] = append(named[name], file)
			}
		}
	}
	importers := graph{}
	for _, file := range files {
		for dir := range paths.UpTo(paths.Dir(file), p.Base) {
			importers.link(file, dir+"/__init__.py")
			if !strings.HasSuffix(file, "/__init__.py") && isForPytest(p.Base, file) {
				importers.link(file, dir+"/conftest.py")
			}
		}
		for _, name := range pythonImports(sources.of(file)) {
			// a.b.c may be a name in the module a.b, which may be missing from the package a.
			module := importedPath(file, name)
			for len(named[module]) == 0 && strings.LastIndexByte(module, '/') > 0 {
				module = paths.Dir(module)
			}
			for _, used := range preferOwn(p, file, named[module]) {
				importers.link(file, used)
			}
		}
	}
	return importers
}

func isForPytest(base, file string) bool {
	return amongTests(base, file) || strings.Contains(paths.Base(file), "test")
}

// importedPath turns a dotted name into a path, which is absolute for a relative import.
func importedPath(importer, name string) string {
	rest := strings.TrimLeft(name, ".")
	path := strings.ReplaceAll(rest, ".", "/")
	if dots := len(name) - len(rest); dots > 0 {
		return paths.Join(importer, strings.Repeat("../", dots), path)
	}
	return path
}

// preferOwn narrows modules of one name to those of the importer's own project, if it has any.
func preferOwn(p Project, importer string, modules []string) []string {
	if len(modules) < 2 {
		return modules
	}
	project := p.Nearest(paths.Dir(importer))
	own := slices.DeleteFunc(slices.Clone(modules), func(file string) bool {
		return p.Nearest(paths.Dir(file)) != project
	})
	if len(own) == 0 {
		return modules
	}
	return own
}

// pythonImports lists the dotted names that a source imports, and those in its
// strings, as mock.patch, importlib and pytest_plugins take them.
func pythonImports(text string) (names []string) {
	text = strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)
	var open string // an import whose bracket has yet to close
	for line := range strings.Lines(text) {
		names = append(names, quotedNames(line)...)
		if open == "" && !strings.Contains(line, "import") {
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		line = open + " " + line
		open = ""
		unclosed := strings.Count(line, "(") > strings.Count(line, ")")
		if unclosed && strings.HasPrefix(strings.TrimSpace(line), "from ") {
			open = line
			continue
		}
		separates := func(r rune) bool { return r == ';' || r == ':' }
		for statement := range strings.FieldsFuncSeq(line, separates) {
			names = append(names, importedNames(statement)...)
		}
	}
	return names
}

func importedNames(statement string) (names []string) {
	words := strings.FieldsFunc(statement, func(r rune) bool { return !inDottedName(r) })
	var from string
	switch {
	case len(words) > 2 && words[0] == "from" && words[2] == "import":
		from, words = words[1], words[3:]
		names = append(names, from)
		if !strings.HasSuffix(from, ".") {
			from += "."
		}
	case len(words) > 0 && words[0] == "import":
		words = words[1:]
	default:
		return nil
	}
	for i, word := range words {
		if word != "as" && (i == 0 || words[i-1] != "as") {
			names = append(names, from+word)
		}
	}
	return names
}

func quotedNames(line string) (names []string) {
	if !strings.ContainsAny(line, `"'`) {
		return nil
	}
	loads := strings.Contains(line, "import") || strings.Contains(line, "plugins") ||
		strings.Contains(line, "-m")
	for i, piece := range strings.Split(strings.ReplaceAll(line, "'", `"`), `"`) {
		isName := piece != "" && strings.TrimFunc(piece, inDottedName) == ""
		if i%2 == 1 && isName && (loads || strings.IndexByte(piece, '.') > 0) {
			names = append(names, piece)
		}
	}
	return names
}

func inDottedName(r rune) bool {
	return r == '.' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}
