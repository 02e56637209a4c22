package python

import (
	"strings"

	"hookmux/internal/script/predict/lex"
)

// A file whose name is no identifier, or that lies outside sys.path, is loaded in three steps:
// spec_from_file_location, module_from_spec and spec.loader.exec_module.

// loader is that of a module's specification.
type loader struct{ name, file string }

func (*loader) typeName() string { return "SourceFileLoader" }

func (m *machine) callImportlib(c *call) value {
	switch c.name {
	case "importlib.util.spec_from_file_location":
		c.arity(2, 2)
		name, file := text(c.args[0]), fspath(c.args[1])
		if strings.HasPrefix(file, "/") && strings.HasSuffix(file, ".py") &&
			!strings.HasSuffix(file, "__init__.py") && name == lex.Word(name) && !special(name) {
			return newRecord("ModuleSpec", keyword{"loader", &loader{name, file}})
		}
	case "importlib.util.module_from_spec":
		if spec := as[*instance](c.only()); spec.kind == "ModuleSpec" {
			from := as[*loader](spec.attribute("loader"))
			return &module{name: from.name, file: from.file, shown: from.file}
		}
	}
	return c.unmodelled()
}

// execModule runs a module that is not in sys.modules, and so cannot define a dataclass.
func (m *machine) execModule(from *loader, c *call) value {
	mod := as[*module](c.only())
	if c.name != "exec_module" || mod.names != nil || mod.name != from.name || mod.file != from.file {
		c.unmodelled()
	}
	m.mutate()
	m.existing(mod.file)
	source := m.moduleSource(m.located(mod.file))
	if strings.Contains(source, "dataclass") {
		unmodelled("a dataclass in a module that is not imported")
	}
	defer m.Nesting.Enter().Leave()
	m.runModule(mod, source)
	return none
}
