package js

import (
	"path"
	"strings"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

func (m *machine) runCommonJS(mod *module) value {
	switch mod.state {
	case done:
		return m.get(mod.object, "exports")
	case running:
		process.Unmodelled("modules that load each other, or one that has failed")
	default:
	}
	exports := new(object)
	mod.object = newHost(host{name: "module"}).put("exports", exports).put("filename", str(mod.path))
	mod.state = running
	wrapper := new(syntax.Scope)
	for name := range strings.SplitSeq(syntax.Wrapper, " ") {
		wrapper.Variables = append(wrapper.Variables, syntax.Variable{Name: name})
	}
	e := newEnv(m.topFrame(mod, exports), wrapper, nil)
	e.slots = []value{
		exports, m.requireFrom(mod.path), mod.object, str(mod.path), str(dirname(mod.path)),
	}
	e.enterBody(mod.program.Body).run(mod.program.Body.List)
	mod.state = done
	return m.get(mod.object, "exports")
}

func (m *machine) requireFrom(file string) *object {
	require := func(c call) value { return m.require(file, exactString(c.arg(0))) }
	o := newHost(host{name: "require", call: require})
	if m.main.object == nil {
		return o.put("main", nil)
	}
	return o.put("main", m.main.object)
}

func createRequire(c call) value { return c.requireFrom(urlPath(c.arg(0))) }

func (m *machine) require(from, specifier string) value {
	if library := m.library(specifier); library != nil {
		return library
	}
	if strings.HasPrefix(specifier, "file:") || strings.HasSuffix(from, "/") {
		process.Unmodelled("the module", specifier)
	}
	m.packageType(dirname(from)) // Node reads it, and may refuse it
	file := m.findFile(from, specifier)
	if extname(file) == ".json" {
		return m.requireJSON(file)
	}
	mod := m.load(file, file)
	if mod.goal == syntax.Module {
		process.Unmodelled("require of an ES module")
	}
	return m.runCommonJS(mod)
}

// findFile returns the file that require takes a path for, or throws.
func (m *machine) findFile(from, specifier string) string {
	file := path.Clean(specifier)
	if !path.IsAbs(file) {
		file = path.Join(dirname(from), file)
	}
	last := specifier[strings.LastIndexByte(specifier, '/')+1:]
	isFolder := last == "" || last == "." || last == ".."
	endings := [...]string{
		"", ".js", ".json", ".node", "/package.json", "/index.js", "/index.json", "/index.node",
	}
	for _, ending := range endings {
		if isFolder && !strings.HasPrefix(ending, "/") {
			continue
		}
		m.Spend(process.LookCost)
		if info := m.Stat(file + ending); info == nil || info.IsDir() {
			continue
		} else if ending == "/package.json" {
			process.Unmodelled("the package", specifier)
		}
		return m.Physical(file + ending)
	}
	m.raise(m.systemError("Error", "MODULE_NOT_FOUND"))
	return ""
}

func (m *machine) requireJSON(file string) value {
	if m.modules[file] == nil {
		text, _ := m.ReadFile(file)
		var data value
		m.uncatchably(func() { data = m.parseJSON(strings.TrimPrefix(string(decoded(text)), "\ufeff")) })
		m.modules[file] = &module{object: new(object).put("exports", data), state: done}
	}
	return m.runCommonJS(m.modules[file])
}
