package affected

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/find"
)

const scripts = "{js,jsx,mjs,cjs,ts,tsx,mts,cts,vue,svelte}"

func isScript(file string) bool {
	extension := strings.TrimPrefix(paths.Ext(file), ".")
	return strings.Contains(","+strings.Trim(scripts, "{}")+",", ","+extension+",")
}

func isScriptTest(file string) bool {
	testNames := []string{"*.test.*", "*.spec.*", "*_test.*", "*_spec.*"}
	named := pattern.OneOf(testNames, paths.Base(file))
	return isScript(file) && (named || strings.Contains(file, "/__tests__/"))
}

func isNodeManifest(file string) bool {
	return pattern.OneOf([]string{
		"package.json", "package-lock.json", "npm-shrinkwrap.json", "yarn.lock",
		"pnpm-lock.yaml", "bun.lock*", "pnpm-workspace.yaml", "bunfig.toml", "turbo.json*",
		"tsconfig*.json", ".babelrc", "babel.config.*", "vite.config.*", "vitest.config.*",
		"vitest.workspace.*", "vitest.setup.*", "jest.config.*", "jest.setup.*",
	}, paths.Base(file))
}

// Package is a package.json.
type Package struct{ json gjson.Result }

// ReadPackage reads the package.json in dir. One that is missing is empty.
func ReadPackage(dir string) Package { return Package{gjson.Parse(read(dir + "/package.json"))} }

// Name returns the package's name.
func (p Package) Name() string { return p.json.Get("name").Str }

// Script returns the command of one of the package's scripts, or "".
func (p Package) Script(name string) string { return p.json.Get("scripts").Map()[name].Str }

// Workspaces returns the globs for the directories of the package's members.
func (p Package) Workspaces() (globs []string) {
	list := p.json.Get("workspaces")
	if list.IsObject() {
		list = list.Get("packages")
	}
	for _, glob := range list.Array() {
		globs = append(globs, glob.Str)
	}
	return globs
}

// Members lists the directories of the packages of the workspace at root.
func Members(root string) (dirs []string) {
	globs := ReadPackage(root).Workspaces()
	for line := range strings.Lines(read(root + "/pnpm-workspace.yaml")) {
		line, _, _ = strings.Cut(line, " #")
		if glob, isItem := strings.CutPrefix(strings.TrimSpace(line), "- "); isItem {
			globs = append(globs, strings.Trim(glob, `'" `))
		}
	}
	finder := find.New()
	for _, glob := range globs {
		glob, leftOut := strings.CutPrefix(glob, "!")
		for _, manifest := range finder.Glob(paths.Join(pattern.Literal(root), glob, "package.json")) {
			dir := paths.Dir(manifest)
			dirs = slices.DeleteFunc(dirs, func(other string) bool { return other == dir })
			if !leftOut {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

func (p Package) dependencies() (names []string) {
	kinds := []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"}
	for _, kind := range kinds {
		names = slices.AppendSeq(names, maps.Keys(p.json.Get(kind).Map()))
	}
	return names
}

// workspace is the packages of a project, and what some edits do to them.
type workspace struct {
	Project
	packages map[string]Package
	files    []string        // the edits that matter
	sources  []string        // those that are scripts and still exist
	reached  map[string]bool // the edits, and the scripts that import one by its path or an alias
	whole    map[string]bool // the packages that are affected in ways that no import of a source shows
}

func readWorkspace(p Project, edited []string) *workspace {
	w := &workspace{Project: p, packages: map[string]Package{}}
	members := Members(p.Base)
	for _, manifest := range p.Find.Named(p.Base, "package.json") {
		dir := paths.Dir(manifest)
		isFixture := InFolder(p.Base, manifest, "fixtures", "__fixtures__", "testdata")
		if !amongTests(p.Base, manifest) || (slices.Contains(members, dir) && !isFixture) {
			w.packages[dir] = ReadPackage(dir)
		}
	}
	var changed, whole []string
	sources := texts{}
	for _, file := range edited {
		dir := w.packageOf(file)
		switch {
		case isNodeManifest(file):
			for member := range w.packages {
				if paths.Inside(dir, member) {
					changed = append(changed, member)
					whole = append(whole, member)
				}
			}
		case isScript(file) && disk.Exists(file):
			w.sources = append(w.sources, file)
		case isScript(file) || w.isData(dir, file, sources):
			whole = append(whole, dir)
		default:
			continue
		}
		w.files = append(w.files, file)
		isKit := paths.Inside(dir+"/src/testing", file) // for the tests of other packages
		if !isScriptTest(file) && (isKit || !amongTests(dir, file)) {
			changed = append(changed, dir)
		}
	}
	importers := scriptImporters(p, w.files, sources)
	w.reached = importers.reach(w.files)
	for file := range w.reached {
		for _, user := range importers[file] {
			if dir := w.packageOf(user); dir != w.packageOf(file) { // whether or not its manifest says so
				changed = append(changed, dir)
				whole = append(whole, dir)
			}
		}
	}
	w.whole = w.dependents(changed)
	for _, dir := range whole {
		w.whole[dir] = true
	}
	return w
}

func (w *workspace) packageOf(file string) string {
	for dir := range paths.UpTo(paths.Dir(file), w.Base) {
		if _, known := w.packages[dir]; known {
			return dir
		}
	}
	return w.Base
}

func (w *workspace) isData(dir, file string, sources texts) bool {
	_, known := w.packages[dir]
	return known &&
		(amongTests(dir, file) || sources.naming(file, w.Find.Named(dir, "*."+scripts)) != nil)
}

// dependents returns the packages that depend on one of those changed, directly or not.
func (w *workspace) dependents(changed []string) map[string]bool {
	dirs := map[string]string{}
	for dir, pkg := range w.packages {
		dirs[pkg.Name()] = dir
	}
	users := graph{}
	for dir, pkg := range w.packages {
		for _, name := range pkg.dependencies() {
			users.link(dir, dirs[name])
		}
	}
	var direct []string
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(changed))) {
		direct = append(direct, users[dir]...)
	}
	return users.reach(direct)
}

// configures reports whether dir holds settings for a test runner.
func (w *workspace) configures(dir, runner string) bool {
	settings := w.Find.Glob(pattern.Literal(dir) + "/" + runner + ".{config,workspace}.*")
	return len(settings) > 0 || w.packages[dir].json.Get(runner).Exists()
}

// leavesToOthers reports whether the closest package that names a test runner names only others.
func (w *workspace) leavesToOthers(dir, runner string) bool {
	for at := range paths.UpTo(dir, w.Base) {
		pkg := w.packages[at]
		names := func(runner string) bool {
			inScript := strings.Contains(pkg.json.Get("scripts").Raw, runner)
			return inScript || slices.Contains(pkg.dependencies(), runner) || w.configures(at, runner)
		}
		if names(runner) {
			return false
		}
		if slices.ContainsFunc([]string{"vitest", "jest", "bun test"}, names) {
			return true
		}
	}
	return false
}

// runDir returns where a package's tests run: in itself, unless it has neither
// settings nor a test script, and a package above it has settings.
func (w *workspace) runDir(dir, runner string) string {
	for at := range paths.UpTo(dir, w.Base) {
		if w.configures(at, runner) || (at == dir && w.packages[at].Script("test") != "") {
			return at
		}
	}
	return dir
}

// addPackage has every test of a package run. One that shares its run with others is given
// as its scripts, so that their tests need not run too.
func (w *workspace) addPackage(impact *Impact, dir, runDir string) {
	const mostTargets = 1000
	own := slices.DeleteFunc(slices.Clone(w.Find.Named(dir, "*."+scripts)), func(file string) bool {
		return w.packageOf(file) != dir
	})
	importsShowAll := len(w.files) == len(w.sources)
	switch {
	case !slices.ContainsFunc(own, isScriptTest):
	case runDir != dir && importsShowAll && len(impact.Targets[runDir])+len(own) <= mostTargets:
		impact.add(runDir, own...)
	default:
		impact.add(runDir, runDir)
	}
}

// ScriptTests gives a JavaScript test runner the edited sources, whose importers
// it finds itself. Where that is not enough, as in a dependent package, it gives
// all of the package's scripts, or the directory in which to run every test.
func ScriptTests(runner string) Func {
	return func(p Project, edited []string) (impact Impact) {
		w := readWorkspace(p, edited)
		foreign := map[string]bool{}
		for dir := range w.packages {
			foreign[dir] = w.leavesToOthers(dir, runner)
		}
		for _, file := range w.sources {
			if dir := w.packageOf(file); !foreign[dir] {
				impact.add(w.runDir(dir, runner), file)
			}
		}
		for dir := range w.whole {
			if !foreign[dir] {
				w.addPackage(&impact, dir, w.runDir(dir, runner))
			}
		}
		for dir, targets := range impact.Targets {
			if w.changesSetup(dir, slices.Concat(w.sources, targets)) {
				impact.add(dir, dir)
			}
		}
		impact.Unread = w.unbuilt()
		impact.Files = slices.DeleteFunc(w.files, func(file string) bool {
			return foreign[w.packageOf(file)] && impact.Targets == nil
		})
		return impact
	}
}

// Packages gives the directories of the edited packages and their dependents, for one
// run at the base.
func Packages(p Project, edited []string) Impact {
	w := readWorkspace(p, edited)
	impact := Impact{Files: w.files}
	for _, file := range w.sources {
		w.whole[w.packageOf(file)] = true
	}
	for dir := range w.whole {
		impact.add(p.Base, dir)
	}
	return impact
}

// SelectsTests reports whether a folder from dir up to top has settings that can
// make a JavaScript test runner leave tests out, or run them otherwise.
func SelectsTests(dir, top string) bool {
	const settings = "/{{vite,vitest,jest}.{config,workspace}.*,bunfig.toml}"
	for at := range paths.UpTo(dir, top) {
		if len(find.New().Glob(pattern.Literal(at)+settings)) > 0 ||
			ReadPackage(at).json.Get("jest").Exists() {
			return true
		}
	}
	return false
}
