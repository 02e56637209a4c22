package affected

import (
	"context"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// goPackage is what `go list` says of a package.
type goPackage struct {
	Dir, ImportPath                                      string
	Imports, TestImports, XTestImports                   []string
	TestGoFiles, XTestGoFiles, IgnoredGoFiles            []string
	EmbedPatterns, TestEmbedPatterns, XTestEmbedPatterns []string

	module string // the directory in which to test it
}

const goFields = "Dir,ImportPath,Imports,TestImports,XTestImports,TestGoFiles,XTestGoFiles," +
	"IgnoredGoFiles,EmbedPatterns,TestEmbedPatterns,XTestEmbedPatterns"

// Go gives the directories of the edited packages and of those that import them,
// also from tests, and from modules that are joined by go.work or a replace.
func Go(p Project, edited []string) (impact Impact) {
	var packages []goPackage
	unlisted := map[string]bool{}
	for _, module := range goModules(p, edited) {
		listed, err := goList(p.Context, module)
		packages = append(packages, listed...)
		unlisted[module] = err != nil
	}
	var changed []string        // the import paths whose code has changed
	tested := map[string]bool{} // those of which only the tests have
	sources := texts{}
	for _, file := range edited {
		module := p.Nearest(paths.Dir(file))
		code, tests := goChanges(file, module, packages, sources)
		if len(code)+len(tests) == 0 && !isGoManifest(file) {
			continue
		}
		impact.Files = append(impact.Files, file)
		if !unlisted[module] && isLeftOut(file, module, packages) {
			impact.Unread = append(impact.Unread, file)
		}
		changed = append(changed, code...)
		for _, name := range tests {
			tested[name] = true
		}
	}
	for module, failed := range unlisted {
		if failed && len(impact.Files) > 0 { // the run will say why
			impact.add(module, module+"/...")
		}
	}
	importers := graph{}
	for _, pkg := range packages {
		for _, name := range pkg.Imports {
			importers.link(pkg.ImportPath, name)
		}
	}
	reached := importers.reach(changed)
	isReached := func(name string) bool { return reached[name] }
	for _, pkg := range packages {
		testImports := slices.Concat(pkg.TestImports, pkg.XTestImports)
		if reached[pkg.ImportPath] || tested[pkg.ImportPath] ||
			slices.ContainsFunc(testImports, isReached) {
			impact.add(pkg.module, pkg.Dir)
		}
	}
	return impact
}

// isLeftOut reports whether a build tag, or its name, keeps a Go file from being compiled.
func isLeftOut(file, module string, packages []goPackage) bool {
	isSource := hasExtension(file, ".go") && !InFolder(module, file, "testdata", "vendor")
	if !isSource || !disk.Exists(file) {
		return false
	}
	return !slices.ContainsFunc(packages, func(pkg goPackage) bool {
		return pkg.Dir == paths.Dir(file) && !slices.Contains(pkg.IgnoredGoFiles, paths.Base(file))
	})
}

func isGoManifest(file string) bool {
	return slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum"}, paths.Base(file))
}

// goChanges returns the import paths of the packages whose code a file is part
// of, and of those whose tests it is.
func goChanges(file, module string, packages []goPackage, sources texts) (code, tests []string) {
	dir := paths.Dir(file)
	isData := InFolder(module, file, "testdata")
	wholeModule := isGoManifest(file) && !isData
	if InFolder(module, file, "vendor") {
		wholeModule = true
		dir = module
	}
	switch {
	case wholeModule || isData:
	case strings.HasSuffix(file, "_test.go"):
		return nil, []string{GoImportPath(dir)}
	case hasExtension(file, ".go"):
		return []string{GoImportPath(dir)}, nil
	}
	isNative := hasExtension(file, ".s", ".S", ".c", ".h", ".cc", ".cpp", ".hpp", ".m", ".syso")
	for _, pkg := range packages {
		switch {
		case wholeModule && paths.Inside(dir, pkg.Dir), isNative && dir == pkg.Dir,
			pkg.embeds(file, pkg.EmbedPatterns):
			code = append(code, pkg.ImportPath)
		case !wholeModule && pkg.module == module && pkg.testsWith(file, sources):
			tests = append(tests, pkg.ImportPath)
		}
	}
	return code, tests
}

func (pkg goPackage) embeds(file string, patterns []string) bool {
	for _, pattern := range patterns {
		for at := range paths.UpTo(file, pkg.Dir) {
			rel, _ := paths.Below(pkg.Dir, at)
			if matched, _ := path.Match(strings.TrimPrefix(pattern, "all:"), rel); matched {
				return true
			}
		}
	}
	return false
}

// testsWith reports whether a package's tests embed a file, keep it in their
// testdata, or name it or a folder of test data that holds it.
func (pkg goPackage) testsWith(file string, sources texts) bool {
	embedded := pkg.embeds(file, slices.Concat(pkg.TestEmbedPatterns, pkg.XTestEmbedPatterns))
	if embedded || paths.Inside(pkg.Dir+"/testdata", file) {
		return true
	}
	folder := dataFolder(pkg.Dir, file)
	tests := slices.Concat(pkg.TestGoFiles, pkg.XTestGoFiles)
	return slices.ContainsFunc(tests, func(name string) bool {
		test := paths.Join(pkg.Dir, name)
		return sources.naming(file, []string{test}) != nil ||
			(folder != "" && spellsPath(sources.of(test), folder))
	})
}

// dataFolder returns the way from dir to the first folder of test data on the way to a file, or "".
func dataFolder(dir, file string) string {
	names := strings.Split(paths.Rel(dir, paths.Dir(file)), "/")
	return strings.Join(names[:slices.IndexFunc(names, isTestFolder)+1], "/")
}

// spellsPath reports whether Go source holds a path in one string, or as the arguments of a Join.
func spellsPath(source, path string) bool {
	source = strings.ReplaceAll(source, `", "`, "/")
	source = strings.ReplaceAll(source, `","`, "/")
	return slices.ContainsFunc([]string{`"`, "`", `"./`}, func(start string) bool {
		return strings.Contains(source, start+path+"/") || strings.Contains(source, start+path+`"`)
	})
}

// goModulePath returns the path that the go.mod in dir declares.
func goModulePath(dir string) string {
	for line := range strings.Lines(read(dir + "/go.mod")) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
			return strings.Trim(words[1], `"`)
		}
	}
	return ""
}

// GoImportPath returns that of the package in a directory, which may be gone.
func GoImportPath(dir string) string {
	module := Holder("go.mod", dir, paths.Root(dir))
	rel, _ := paths.Below(module, dir)
	return path.Join(goModulePath(module), rel)
}

// goModules lists the modules that hold an edited file, or build from the files of one that does.
func goModules(p Project, edited []string) []string {
	var own []string
	for _, file := range edited {
		own = append(own, p.Nearest(paths.Dir(file)))
	}
	own = slices.Compact(slices.Sorted(slices.Values(own)))
	users := graph{}
	for _, module := range own {
		users[module] = goWorkspace(p.Context, module)
	}
	for _, manifest := range p.Find.Named(p.Base, "go.mod") {
		for line := range strings.Lines(read(manifest)) {
			_, to, _ := strings.Cut(line, "=>")
			if words := strings.Fields(to); len(words) > 0 && words[0][0] == '.' {
				users.link(paths.Dir(manifest), paths.Join(paths.Dir(manifest), words[0]))
			}
		}
	}
	modules := slices.Sorted(maps.Keys(users.reach(own)))
	return slices.DeleteFunc(modules, func(dir string) bool {
		// It has a go.work and no go.mod.
		onlyJoins := len(users[dir]) > 0 && Holder("go.mod", dir, paths.Root(dir)) == ""
		// Like go, the project's own command passes over a folder such as _examples.
		isAside := strings.Contains("/"+paths.Rel(p.Base, dir), "/_") && !slices.Contains(own, dir)
		return onlyJoins || isAside || !paths.Inside(p.Base, dir) ||
			InFolder(p.Base, dir+"/go.mod", "testdata", "vendor")
	})
}

// goWorkspace lists the modules of the go.work above dir.
func goWorkspace(ctx context.Context, dir string) []string {
	if Holder("go.work", dir, paths.Root(dir)) == "" {
		return nil
	}
	out, _ := ask(ctx, dir, append(os.Environ(), "GOPROXY=off"), "go", "list", "-m", "-f", "{{.Dir}}")
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' })
}

// GoEnv returns what go needs in a module that the go.work above it leaves out.
func GoEnv(ctx context.Context, dir string) []string {
	members := goWorkspace(ctx, dir)
	if len(members) > 0 && !slices.Contains(members, Holder("go.mod", dir, paths.Root(dir))) {
		return []string{"GOWORK=off"}
	}
	return nil
}

func goList(ctx context.Context, module string) (packages []goPackage, err error) {
	env := slices.Concat(os.Environ(), GoEnv(ctx, module), []string{"GOPROXY=off", "PWD=" + module})
	out, err := ask(ctx, module, env, "go", "list", "-e", "-json="+goFields, "./...")
	for decoder := json.NewDecoder(strings.NewReader(out)); err == nil && decoder.More(); {
		pkg := goPackage{module: module}
		err = decoder.Decode(&pkg)
		if pkg.Dir == "" && pkg.ImportPath == "./..." {
			return nil, os.ErrNotExist // there is no module
		}
		if pkg.Dir == "" { // go cannot import a folder with such a name, and its test run says so
			pkg.Dir = module + strings.TrimPrefix(pkg.ImportPath, GoImportPath(module))
		}
		packages = append(packages, pkg)
	}
	return packages, err
}
