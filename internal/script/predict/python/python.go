// Package python follows a Python program along the path that its input takes.
//
// [Run] is the evaluator. It is exact or it gives up, and giving up is never an exception that the
// program could catch. It raises only what is certain and commonly caught, such as a KeyError; any
// other misuse of a value gives up. A value that cannot be known, such as the time, can be carried
// and formatted, but never tested.
//
// Start with value.go, statement.go and expression.go. imports.go finds modules, and library.go
// lists what is known of the standard ones, most of which have a file of their own.
package python

import (
	"errors"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	ast "hookmux/internal/syntax/python"
	"hookmux/internal/sys/paths"
)

// The minor versions of Python 3 with which the tests compare.
const (
	oldest = 9
	newest = 14
)

// machine is one run of the interpreter.
type machine struct {
	*process.Process
	python *process.Python

	argv, searchPath *list
	modules          map[string]*module
	listings         map[string][]string // the names in each folder that an import has searched
	patterns         map[patternKey]*pattern
	loggers          map[string]*logger
	cwd              string // without links; empty until it is needed

	streams   []*file // stdin, stdout and stderr, once one is used
	inputRead bool

	handling []*instance // the exceptions whose handlers are running
	pure     int         // how many evaluations are under way that must change nothing
	cleanups []func()
}

// Run models `python3 FILE ARGS`, `python3 -c PROGRAM ARGS`, and a program on standard input.
func Run(p *process.Process) int {
	if !p.Program.Native && p.PyenvRoot() == "" {
		return p.ExecScript() // a wrapper
	}
	var options []string
	args := p.Args
	for ; len(args) > 0 && lex.Listed(args[0], "-B -E -I -P -S -s -u"); args = args[1:] {
		options = append(options, args[0])
	}
	m := &machine{Process: p, python: p.Python(options...), modules: map[string]*module{}}
	if m.python.Minor < oldest || m.python.Minor > newest {
		process.Unmodelled("this version of Python")
	}
	defer func() {
		for _, cleanup := range m.cleanups {
			cleanup()
		}
	}()
	main := &module{name: "__main__", site: !slices.Contains(options, "-S")}
	m.modules[main.name] = main
	source := m.start(main, args)
	raised := m.catch(func() { m.runModule(main, source) })
	m.checkLibrary()
	return m.status(raised)
}

// start sets sys.argv and sys.path, and returns the program's text.
func (m *machine) start(main *module, args []string) (source string) {
	first := ""
	switch {
	case len(args) > 1 && args[0] == "-c":
		source = m.decoded(args[1])
		args = slices.Concat(args[:1], args[2:])
		if strings.HasPrefix(source, "\ufeff") {
			unmodelled("a byte order mark after -c")
		}
	case len(args) == 0 || args[0] == "-":
		source = m.ReadText(nil)
		for _, line := range strings.SplitN(source+"\n\n", "\n", 3)[:2] {
			if strings.Contains(line, "#") && strings.Contains(line, "utf8") {
				unmodelled("this encoding") // for which Python would have to read its input again
			}
		}
		if len(args) == 0 {
			args = []string{""}
		}
	case strings.HasPrefix(args[0], "-"):
		process.Unmodelled("python", args[0])
	default:
		main.shown = args[0]
		main.file = m.decoded(args[0])
		if !strings.HasPrefix(main.file, "/") {
			main.file = strings.TrimSuffix(m.workingDirectory(), "/") + "/" + main.file
		}
		var exists bool
		source, exists = m.Load(m.located(main.file))
		if !exists {
			process.GiveUp("cannot find", args[0])
		}
		if strings.HasSuffix(main.file, ".pyc") || paths.Base(main.file) == "__main__.py" {
			process.GiveUp("runs", args[0]+", which is no plain Python file")
		}
		first = paths.Dir(m.Physical(main.file))
	}
	for _, arg := range args {
		m.decoded(arg)
	}
	m.argv = m.strings(args)
	m.searchPath = m.strings(m.python.Path)
	if !m.python.SafePath {
		m.searchPath.items = slices.Insert(m.searchPath.items, 0, value(str(first)))
	}
	return source
}

// runModule compiles a file's text, and runs it.
func (m *machine) runModule(mod *module, source string) {
	m.Spend(32 * len(source))
	tree, err := ast.Parse(source)
	if syntax := (*ast.Error)(nil); errors.As(err, &syntax) {
		m.Reach(mod.shown, syntax.Line)
		process.GiveUp("has", syntax.Reason)
	}
	if caveat, found := tree.Caveat(m.python.Minor); found {
		m.Reach(mod.shown, caveat.Line)
		process.GiveUp("has", caveat.Reason)
	}
	mod.lazyAnnotations = tree.LazyAnnotations
	mod.names = map[string]value{"__name__": str(mod.name), "__doc__": unknown("doc")}
	// Versions differ in how they spell the file of a module from a relative folder.
	if mod.file != "" && (mod.name == "__main__" || !strings.Contains(mod.file, "/./")) {
		mod.names["__file__"] = str(mod.file)
	}
	(&frame{machine: m, module: mod}).block(tree.Body)
}

// status returns that of a program which has ended, perhaps by an exception.
func (m *machine) status(raised *instance) int {
	if raised == nil {
		return 0
	}
	if raised.kind != "SystemExit" || raised.class != nil {
		m.Complain("raises", raised.typeName())
		if raised.class != nil || raised.kind == "KeyboardInterrupt" {
			unmodelled("an uncaught " + raised.typeName()) // it may run more code, or end by a signal
		}
		return 1
	}
	switch code := exitCode(raised).(type) {
	case noneType:
		return 0
	case integer, boolean:
		return toInt(code) & 0xff
	case unknown:
		unmodelled("an exit with " + code.typeName())
		return 0
	default:
		m.write(m.Err, m.str(code), str("\n"))
		return 1
	}
}

// decoded returns a name, an argument or a variable, if Python would read it as UTF-8.
func (m *machine) decoded(text string) string {
	process.RequireText(text)
	if !m.python.UTF8 {
		process.RequireASCII(text, "Python")
	}
	return text
}

func unmodelled(what string) { process.Unmodelled(what, "in Python") }
