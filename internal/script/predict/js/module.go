package js

import (
	"errors"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// module is one file of code, or the text of -e.
type module struct {
	name    string // for messages; empty for the text of -e
	path    string // physical
	inline  bool   // it is the text of -e, and no ES module
	goal    syntax.Goal
	program *syntax.Program
	state   moduleState

	// Of CommonJS:
	object   *object // the variable module
	value    value   // its exports, as they were when it was first imported
	imported bool

	// Of an ES module:
	env        *env
	needs      []*module
	exports    map[string]value // an alias, or a value of Node's
	namespace  *object
	meta       *object
	evaluation *promise // if it awaits
}

type moduleState uint8

const (
	parsed moduleState = iota
	linking
	linked
	running
	done
)

func (m *machine) runMain(name, absolute string) {
	m.Reach(name, 0)
	if info := m.Stat(absolute); info == nil || info.IsDir() {
		process.GiveUp("cannot find", name)
	}
	m.main = m.load(absolute, name)
	if m.main.goal == syntax.Module {
		m.runModule(m.main)
	} else {
		m.runCommonJS(m.main)
	}
}

func (m *machine) runInline(o options) {
	m.main = &module{path: m.cwd() + "/[eval]", inline: !o.module, goal: syntax.Script}
	if o.module {
		m.main.goal = syntax.Module
	}
	if err := m.parse(m.main, o.code); err != nil {
		m.giveUpOnSyntax(m.main, err)
	}
	if o.module {
		m.runModule(m.main)
		return
	}
	if strings.Contains(o.code, "crypto") { // Node 20 then wraps the code in a function
		process.Unmodelled("crypto under -e")
	}
	m.globals["require"] = m.requireFrom(m.main.path)
	body := m.main.program.Body
	e := newEnv(m.topFrame(m.main, anything), body.Scope, nil)
	for i, variable := range body.Scope.Variables {
		if m.readOnlyGlobal(variable.Name) {
			process.Unmodelled("a global variable named", variable.Name)
		}
		if variable.Form == syntax.Var {
			e.slots[i] = unassigned
		}
	}
	m.main.env = e
	if !o.prints {
		e.run(body.List)
		return
	}
	last := len(body.List) - 1
	if last < 0 || body.List[last].Kind >= syntax.Block || body.List[last].Is(syntax.Declared) {
		process.Unmodelled("node -p with a statement at the end")
	}
	e.hoist(body.List)
	e.runInOrder(body.List[:last])
	line := call{m, nil, []value{e.eval(body.List[last])}}.format()
	// Versions differ in when they print.
	m.requireIdle("node -p")
	if m.stdin.waiting() || m.request != nil || len(m.timers)+len(m.onExit) > 0 {
		process.Unmodelled("node -p with a callback")
	}
	m.print(1, line)
}

func (m *machine) topFrame(mod *module, this value) *frame {
	return &frame{machine: m, receiver: &receiver{this: this}, module: mod, strict: mod.program.Strict}
}

// load reads and parses a file that exists, once.
func (m *machine) load(file, name string) *module {
	m.Spend(4 * process.LookCost)
	file = string(decoded(m.Physical(file)))
	if m.modules[file] != nil {
		return m.modules[file]
	}
	mod := &module{name: name, path: file, goal: syntax.CommonJS}
	m.modules[file] = mod
	kind := "commonjs"
	switch extname(file) {
	case ".cjs":
	case ".mjs":
		kind = "module"
	case ".js", "":
		kind = m.packageType(dirname(file))
	default:
		process.Unmodelled("the module", name)
	}
	if kind == "module" {
		mod.goal = syntax.Module
	}
	if extname(file) == "" && (kind == "module" || m.main != nil) {
		process.Unmodelled("a module with no extension")
	}
	source, _ := m.Load(file)
	source = string(decoded(source))
	err := m.parse(mod, source)
	// Beside a package.json with no type, Node would do this too, but warn of it.
	detects := m.node.AtLeast(22, 12) || (m.node.Major == 20 && m.node.Minor >= 19)
	undecided := kind == noPackage && extname(file) == ".js"
	if err != nil && undecided && detects && failsAtImport(source, err) {
		mod.goal = syntax.Module
		err = m.parse(mod, source)
	}
	if err != nil {
		m.giveUpOnSyntax(mod, err)
	}
	return mod
}

// failsAtImport reports whether a text is no CommonJS because of an import or export statement.
func failsAtImport(source string, err *syntax.Error) bool {
	line := strings.Split(source, "\n")[err.Line-1]
	return strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "export ")
}

func (m *machine) parse(mod *module, source string) (failure *syntax.Error) {
	m.Spend(16 * len(source))
	program, err := syntax.Parse(source, mod.goal)
	if errors.As(err, &failure) {
		return failure
	}
	mod.program = program
	before := m.At
	for _, n := range program.Regexes {
		m.Reach(mod.name, n.Line)
		m.regexes[n] = match.JavaScript(m.Budget, n.Text, n.X.Text)
	}
	m.At = before
	return nil
}

func (m *machine) giveUpOnSyntax(mod *module, err *syntax.Error) {
	m.Reach(mod.name, err.Line)
	process.GiveUp("cannot be parsed:", err.Message)
}

const noPackage = "no package.json"

// packageType returns the "type" in the nearest package.json, which may be empty, or noPackage.
func (m *machine) packageType(dir string) string {
	kind, seen := m.types[dir]
	if seen {
		return kind
	}
	if path.Base(dir) == "node_modules" {
		process.Unmodelled("a file directly in node_modules")
	}
	m.Spend(process.LookCost)
	file := path.Join(dir, "package.json")
	switch text, exists := m.ReadFile(file); {
	case exists:
		kind = declaredType(file, text)
	case dir == "/":
		kind = noPackage
	default:
		kind = m.packageType(dirname(dir))
	}
	m.types[dir] = kind
	return kind
}

func declaredType(file, text string) (kind string) {
	manifest := gjson.Parse(string(decoded(text)))
	plain := gjson.Valid(text) && manifest.IsObject()
	for key, v := range manifest.ForEach {
		if v.Type == gjson.String {
			_, whole := syntax.Unescape(v.Raw)
			plain = plain && whole
		}
		switch key.Raw {
		case `"type"`:
			plain = plain && kind == "" && (v.Raw == `"module"` || v.Raw == `"commonjs"`)
			kind = v.Str
		case `"name"`:
			// One such as "." would claim the paths that its own files require.
			plain = plain && v.Type == gjson.String && strings.Trim(v.Str, "./") == v.Str
		default:
			plain = plain && !strings.Contains(key.Raw, `\`)
		}
	}
	if !plain {
		process.GiveUp("runs beside", file+", which Node may refuse")
	}
	return kind
}
