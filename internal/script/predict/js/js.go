// Package js follows a script as Node.js would run it, or gives up.
//
// [Run] reads node's arguments and loads the script: module.go finds what each file is,
// and commonjs.go and esm.go link them.
// An [env] runs the tree, in statement.go and expression.go, on the values of value.go and
// object.go. Then loop.go delivers standard input and whatever else is awaited. Each of the other
// files is one part of the library, written as a switch from a name to a [builtin].
//
// Three rules keep it exact. A name that the model lacks is undefined only if Node surely lacks
// it too. An exception is thrown only if it is certain, and giving up cannot be caught. What
// differs from run to run, such as the time, is an [unknown], on which nothing may depend.
package js

import (
	"strings"

	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// machine is one run of node.
type machine struct {
	*process.Process
	node *process.Node
	loop
	stdin stdin

	argv     []string
	physical string // the working directory, once it is needed
	printed  int    // bytes
	exitCode value
	onExit   emitter
	exiting  bool
	setenv   object // what the script has assigned to process.env

	globals   map[string]value // those that have been used
	implicit  object           // the globals that the script has made by assignment
	libraries map[string]*object
	modules   map[string]*module // by physical path
	types     map[string]string  // what packageType has found, by folder
	main      *module
	regexes   map[*syntax.Node]*match.RegExp
	privates  map[string]*syntax.Node // the class that declares each private name
	lastText  text
}

// exit is the end of the process. It travels as a panic.
type exit struct{ status int }

// Run is the evaluator of node.
func Run(p *process.Process) (status int) {
	m := &machine{
		Process:   p,
		node:      p.Node(),
		globals:   map[string]value{},
		libraries: map[string]*object{},
		modules:   map[string]*module{},
		types:     map[string]string{},
		regexes:   map[*syntax.Node]*match.RegExp{},
		privates:  map[string]*syntax.Node{},
	}
	defer m.stopCoroutines()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exit:
			status = cause.status
		case *exception:
			m.At = cause.at
			m.Complain("throws an exception that nothing catches")
			if len(m.onExit)+len(m.ticks)+len(m.jobs) > 0 {
				process.Unmodelled("a callback that may run after an exception")
			}
			status = 1
		default:
			panic(cause)
		}
	}()
	m.start(readOptions(p.Args))
	m.runLoop()
	m.exit()
	return 0
}

// options are node's own arguments.
type options struct {
	code           string
	inline, prints bool // -e, -p
	module         bool // --input-type=module
	operands       []string
}

func readOptions(args []string) (o options) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		option := args[0]
		args = args[1:]
		switch option {
		case "--":
			o.operands = args
			return o
		case "-e", "--eval", "-p", "--print", "-pe":
			if o.inline || len(args) == 0 || args[0] == "" || strings.IndexByte(`-\`, args[0][0]) >= 0 {
				process.Unmodelled("node", option, "in this way")
			}
			o.inline = true
			o.prints = strings.Contains(option, "p")
			o.code = args[0]
			args = args[1:]
		case "--input-type=module":
			o.module = true
		case "--no-warnings", "--no-deprecation", "--enable-source-maps":
		default:
			process.Unmodelled("node", option)
		}
	}
	o.operands = args
	return o
}

func (m *machine) start(o options) {
	m.argv = append([]string{m.node.Executable}, o.operands...)
	switch {
	case o.module && (o.prints || !o.inline), len(o.operands) > 0 && o.operands[0] == "inspect":
		process.Unmodelled("these options of node")
	case o.inline:
		m.runInline(o)
	case len(o.operands) == 0:
		process.Unmodelled("node without a script")
	default:
		m.argv[1] = m.resolve(o.operands[0])
		m.runMain(o.operands[0], m.argv[1])
	}
}

// exit runs the exit listeners, and ends the process.
func (m *machine) exit() {
	if !m.exiting && len(m.onExit) > 0 {
		m.exiting = true
		m.uncatchably(func() { m.emit(&m.onExit, m.global("process"), "exit", num(m.status())) })
		m.requireIdle("an exit listener")
	}
	panic(exit{m.status() & 0xff})
}

func (m *machine) status() int {
	if nullish(m.exitCode) {
		return 0
	}
	return exactInteger(m.exitCode)
}
