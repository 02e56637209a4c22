package js

import (
	"maps"
	"slices"
	"strings"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// runModule runs the main module. Node does so from within a job, so promises come before ticks.
func (m *machine) runModule(main *module) {
	m.link(main)
	m.evaluate(main)
	if main.evaluation != nil {
		m.when(main.evaluation, func() { main.evaluation.outcome() })
	}
	m.runQueue(&m.jobs)
}

// link loads what a module imports, and connects their variables. None of them runs yet.
func (m *machine) link(mod *module) {
	if mod.state == linking {
		process.Unmodelled("modules that import each other")
	}
	if mod.state != parsed || mod.goal != syntax.Module {
		return
	}
	defer m.Nesting.Enter().Leave()
	mod.state = linking
	body := mod.program.Body
	mod.env = newEnv(m.topFrame(mod, nil), body.Scope, nil)
	mod.env.hoist(body.List)
	mod.exports = map[string]value{}
	var starred []*module
	for _, one := range mod.program.Imports {
		m.Reach(mod.name, one.Line)
		from, library := m.imported(mod, one.From)
		m.Reach(mod.name, one.Line)
		if from != nil {
			mod.needs = append(mod.needs, from)
		}
		switch {
		case one.Local != "":
			mod.env.slots[body.Scope.Index(one.Local)] = m.exported(from, library, one.Name)
		case one.Name == "*" && (from == nil || from.goal != syntax.Module):
			process.Unmodelled("export * from", one.From)
		case one.Name == "*":
			starred = append(starred, from)
		}
	}
	mod.listExports(starred)
	mod.state = linked
}

func (mod *module) listExports(starred []*module) {
	for _, from := range starred {
		for name, v := range from.exports {
			if _, twice := mod.exports[name]; twice {
				process.Unmodelled("a name that is exported twice")
			} else if name != "default" {
				mod.exports[name] = v
			}
		}
	}
	for _, export := range mod.program.Exports {
		slot := &mod.env.slots[mod.env.scope.Index(export.Local)]
		if imported, is := (*slot).(alias); is {
			slot = imported.slot
		}
		mod.exports[export.Name] = alias{slot}
	}
}

// imported returns the linked module that a specifier names, or else one of Node's.
func (m *machine) imported(into *module, specifier string) (mod *module, library *object) {
	if library = m.library(specifier); library != nil {
		return nil, library
	}
	file := relativePath(into.path, specifier)
	m.Spend(process.LookCost)
	if info := m.Stat(file); info == nil || info.IsDir() {
		process.GiveUp("cannot find", specifier)
	}
	mod = m.load(file, file)
	if mod.program == nil || mod.program.Awaits || strings.Contains(mod.path, `\`) {
		process.Unmodelled("an import of", specifier)
	}
	m.link(mod)
	return mod, nil
}

// exported returns what a variable holds that imports one name, or "*", from a module or a library.
func (m *machine) exported(from *module, library *object, name string) value {
	switch {
	case library != nil && name == "default":
		return library
	case library != nil && name == "*":
		return m.libraryNamespace(library)
	case library != nil && library.host.name == "process" && !slices.Contains(processExports(), name):
		process.Unmodelled("an import of", name, "from process")
	case library != nil:
		return m.get(library, name)
	case from.goal != syntax.Module && name == "default":
		return alias{&from.value}
	case from.goal != syntax.Module:
		process.Unmodelled("a named import from CommonJS")
	case name == "*":
		return from.asObject()
	case from.exports[name] == nil:
		process.GiveUp("imports", name+", which", from.name, "does not export")
	}
	return from.exports[name]
}

func processExports() []string {
	return strings.Fields("argv cwd env exit platform stderr stdin stdout execPath pid")
}

func (m *machine) libraryNamespace(library *object) *object {
	key := "*" + library.host.name
	if m.libraries[key] == nil {
		member := func(m *machine, name string) value { return m.exported(nil, library, name) }
		m.libraries[key] = newHost(host{name: key, data: member})
	}
	return m.libraries[key]
}

func (mod *module) asObject() *object {
	if mod.namespace == nil {
		mod.namespace = &object{bare: true, frozen: true}
		for _, name := range slices.Sorted(maps.Keys(mod.exports)) {
			mod.namespace.put(name, mod.exports[name])
		}
	}
	return mod.namespace
}

// evaluate runs a linked module, after those that it imports.
func (m *machine) evaluate(mod *module) {
	switch {
	case mod.goal != syntax.Module:
		if !mod.imported {
			mod.value = m.runCommonJS(mod)
			mod.imported = true
		}
		return
	case mod.state == running:
		process.Unmodelled("modules that import each other, or one that has failed")
	case mod.state == done:
		return
	}
	mod.state = running
	for _, needed := range mod.needs {
		m.evaluate(needed)
	}
	run := func() value { return mod.env.runInOrder(mod.program.Body.List).result }
	if mod.program.Awaits {
		mod.evaluation = mod.env.runAsync(run).promise
	} else {
		run()
	}
	mod.state = done
}

func (e *env) importCall(specifier string) value {
	return e.promiseLater(func() value {
		mod, library := e.imported(e.module, specifier)
		if mod != nil {
			e.evaluate(mod)
			e.requireIdle("a module that import() loads")
		}
		return e.exported(mod, library, "*")
	})
}

func (m *machine) importMeta(mod *module) *object {
	if mod.name == "" {
		process.Unmodelled("import.meta under -e")
	}
	if mod.meta == nil {
		mod.meta = newHost(host{name: "import.meta"}).put("url", fileURL(mod.path))
		if m.node.AtLeast(21, 2) || (m.node.Major == 20 && m.node.Minor >= 11) {
			mod.meta.put("dirname", str(dirname(mod.path))).put("filename", str(mod.path))
		}
	}
	return mod.meta
}
