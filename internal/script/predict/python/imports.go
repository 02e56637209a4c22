package python

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	ast "hookmux/internal/syntax/python"
	"hookmux/internal/sys/disk"
)

// module is one of the program, or of the library.
type module struct {
	name    string
	names   map[string]value
	library bool
	loading bool

	file, shown     string   // __file__, and its name in a reason
	folders         []string // in which a package's modules are
	lazyAnnotations bool
	site            bool // of __main__: the module site has added exit and quit
}

func (mod *module) typeName() string { return "module " + mod.name }

func (f *frame) importStatement(s *ast.Import) {
	if s.From == "__future__" {
		f.importModule(s.From)
		return
	}
	if s.From != "" {
		from := f.importModule(f.absoluteName(s.From))
		for _, alias := range s.Names {
			f.importFrom(from, alias)
		}
		return
	}
	for _, alias := range s.Names {
		f.importModule(alias.Name)
		parts := strings.Split(alias.Name, ".")
		var v value = f.importModule(parts[0])
		if alias.As == "" {
			f.store(parts[0], v)
			continue
		}
		for _, part := range parts[1:] {
			v = f.attribute(v, part)
		}
		f.store(alias.As, v)
	}
}

// absoluteName resolves the leading dots of a module's name.
func (f *frame) absoluteName(from string) string {
	rest := strings.TrimLeft(from, ".")
	if rest == from {
		return from
	}
	parts := strings.Split(f.module.name, ".")
	up := len(from) - len(rest)
	if f.module.folders != nil {
		up--
	}
	if up >= len(parts) {
		f.raise("ImportError")
	}
	return strings.TrimSuffix(strings.Join(parts[:len(parts)-up], ".")+"."+rest, ".")
}

func (f *frame) importFrom(from *module, alias ast.Alias) {
	requirePublic(alias.Name)
	if alias.Name == "*" {
		if from.library || from.loading || from.folders != nil || from.names["__all__"] != nil {
			unmodelled("import * from " + from.name)
		}
		for name, v := range from.names {
			if v != nil && !strings.HasPrefix(name, "_") {
				f.store(name, v)
			}
		}
		return
	}
	v := f.moduleAttribute(from, alias.Name)
	switch {
	case v != nil:
	case from.library || special(alias.Name):
		unmodelled(from.name + "." + alias.Name)
	case from.folders != nil && f.findModule(from.folders, alias.Name) != nil:
		v = f.importModule(from.name + "." + alias.Name)
	default:
		f.raise("ImportError")
	}
	f.store(cmp.Or(alias.As, alias.Name), v)
}

func (m *machine) moduleAttribute(mod *module, name string) value {
	v := mod.names[name]
	if v == nil && mod.library {
		return m.member(mod.name, name)
	}
	if is[unclear](v) {
		unmodelled("the order of a set")
	}
	return v
}

// importModule returns a module by its full name, having run it if it is new.
func (m *machine) importModule(name string) *module {
	if known := m.modules[name]; known != nil {
		return known
	}
	if name == "posixpath" {
		return m.importModule("os.path")
	}
	requirePublic(name)
	var container *module
	dot := strings.LastIndexByte(name, '.')
	if dot >= 0 {
		container = m.importModule(name[:dot])
		if known := m.modules[name]; known != nil {
			return known
		}
	}
	var mod *module
	switch {
	case lex.Listed(name, quietModules) && (container == nil || container.library):
		mod = m.libraryModule(name)
	case container != nil && container.folders != nil:
		mod = m.loadModule(name, m.findModule(container.folders, name[dot+1:]))
	case container != nil, lex.Listed(name, m.python.Preloaded), lex.Listed(name, loadedByLibrary),
		special(name),                      // such as __hello__, which is frozen
		name == "distutils", name == "pip": // setuptools has a finder for these
		unmodelled("the module " + name)
	default:
		mod = m.loadModule(name, m.findModule(m.searchFolders(), name))
	}
	if container != nil {
		container.names[name[dot+1:]] = mod
	}
	return mod
}

func (m *machine) searchFolders() (folders []string) {
	for _, entry := range m.searchPath.items {
		folder := text(entry)
		if !strings.HasPrefix(folder, "/") {
			folder = "./" + folder + "/."
		}
		folders = append(folders, m.located(cmp.Or(strings.TrimRight(folder, "/"), "/.")))
	}
	return folders
}

// loadModule runs a module of the program that findModule has found, or raises if it has not.
func (m *machine) loadModule(name string, mod *module) *module {
	if mod == nil || mod.file == "" {
		if m.python.OtherFinders {
			unmodelled("the module " + name)
		}
		if mod == nil {
			m.raise("ModuleNotFoundError")
		}
	}
	m.mutate()
	mod.name = name
	mod.names = map[string]value{}
	m.modules[name] = mod
	if mod.file == "" {
		return mod
	}
	if strings.HasPrefix(mod.file, m.python.Library+"/") || strings.Contains(mod.file, "-packages/") {
		m.requireQuietPackage(mod)
		return mod
	}
	defer m.Nesting.Enter().Leave()
	source := m.moduleSource(mod.file)
	place := m.At
	mod.shown = mod.file
	mod.loading = true
	if raised := m.catch(func() { m.runModule(mod, source) }); raised != nil {
		if raised.kind != "SystemExit" && raised.kind != "ModuleNotFoundError" {
			unmodelled("a module that raises " + raised.typeName())
		}
		delete(m.modules, name)
		panic(raised)
	}
	mod.loading = false
	m.At = place
	return mod
}

// requireQuietPackage gives up on any installed package but PyYAML, which may be imported.
func (m *machine) requireQuietPackage(mod *module) {
	if mod.name != "yaml" || mod.folders == nil || !disk.Exists(mod.folders[0]+"/cyaml.py") {
		unmodelled("the module " + mod.name)
	}
	m.Load(mod.file)
	mod.library = true
	mod.folders = nil
}

// findModule searches some folders as Python's own finder does. It returns nil, or a module
// with its file and, if it is a package, its folders.
func (m *machine) findModule(folders []string, name string) *module {
	var portions []string // of a namespace package
	for _, folder := range folders {
		file, isFolder := m.moduleFile(folder, name)
		if isFolder {
			inside := folder + "/" + name
			if marker, _ := m.moduleFile(inside, "__init__"); marker != "" {
				return &module{file: marker, folders: []string{inside}}
			}
			portions = append(portions, inside)
		}
		if file != "" {
			return &module{file: file}
		}
	}
	if portions == nil {
		return nil
	}
	return &module{folders: portions}
}

// moduleFile returns the source file of a module in a folder, and whether a folder has its name.
func (m *machine) moduleFile(folder, name string) (file string, isFolder bool) {
	for _, entry := range m.listing(folder) {
		suffix, named := strings.CutPrefix(entry, name)
		switch {
		case !named:
		case suffix == "":
			info := m.Stat(folder + "/" + entry)
			isFolder = info != nil && info.IsDir()
		case suffix == ".py":
			if file = folder + "/" + entry; m.Stat(file) == nil {
				process.GiveUp("cannot look at", file)
			}
		case suffix == ".pyc", suffix[0] == '.' && strings.HasSuffix(suffix, ".so"):
			unmodelled("the compiled module " + name)
		}
	}
	return file, isFolder
}

const maxListing = 1 << 14

// listing returns the names in a folder, or none if it is missing.
func (m *machine) listing(folder string) []string {
	names, known := m.listings[folder]
	if !known {
		dir, err := os.Open(folder + "/.") // so that a pipe fails, and does not block
		if err == nil {
			names, err = dir.Readdirnames(maxListing)
			_ = dir.Close()
		}
		failed := err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, fs.ErrNotExist)
		if failed || len(names) == maxListing {
			process.GiveUp("cannot look at", folder)
		}
		if m.listings == nil {
			m.listings = map[string][]string{}
		}
		m.listings[folder] = names
		m.Spend(4*process.LookCost + 128*len(names))
	}
	m.Spend(4 * len(names))
	return names
}

// libraryModule imports one of quietModules.
func (m *machine) libraryModule(name string) *module {
	m.checkLibrary()
	if !lex.Listed(name, m.python.Preloaded) && name != "os.path" && name != "collections.abc" {
		m.Machine.Once(m.python.Library+" has "+name, func() {
			// A build may lack the parts that are written in C.
			file := m.python.Library + "/" + strings.ReplaceAll(name, ".", "/")
			written := disk.Exists(file+".py") || disk.Exists(file+"/__init__.py")
			if (!written && !m.hasExtension(name)) || (name == "sqlite3" && !m.hasExtension("_sqlite3")) {
				process.GiveUp("imports", name+", which this Python may lack")
			}
		})
	}
	mod := &module{name: name, names: map[string]value{}, library: true}
	m.modules[name] = mod
	return mod
}

func (m *machine) hasExtension(name string) bool {
	built := func(file string) bool { return strings.HasPrefix(file, name+".cpython-") }
	return lex.Listed(name, m.python.Preloaded) ||
		slices.ContainsFunc(m.listing(m.python.Library+"/lib-dynload"), built)
}

// checkLibrary gives up if a folder that comes before the library has a module that the library
// might load. It is called at each import and at the end, since functions import too.
func (m *machine) checkLibrary() {
	for _, folder := range m.searchFolders() {
		if folder == m.python.Library {
			return
		}
		m.Machine.Once("Python's library after "+folder, func() {
			for _, entry := range m.listing(folder) {
				name, _, _ := strings.Cut(entry, ".")
				if !lex.Listed(name, loadedByLibrary) && !lex.Listed(name, quietModules) {
					continue
				}
				if found := m.findModule([]string{folder}, name); found != nil && found.file != "" {
					process.GiveUp("runs Python beside", entry+", which hides a module of its library")
				}
			}
		})
	}
	unmodelled("a sys.path that lacks the library")
}
