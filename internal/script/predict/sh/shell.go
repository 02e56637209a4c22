// Package sh evaluates the Bourne shell, as dash and bash run it.
//
// [Run] starts a shell. parse.go and accept.go read a script, and refuse what a real shell
// might read differently. statement.go walks the tree, command.go runs a simple command, and
// builtin.go lists the builtins. A word is expanded in expand.go and split in fields.go.
// Any other program is started through package process: the shell knows none by name.
package sh

import (
	"maps"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/process"
)

// dialect is which shell is running.
type dialect uint8

const (
	dash      dialect = iota
	bash              // started under its own name
	posixBash         // started as sh
)

// modernBash says whether bash is 5 or later. macOS has 3.2.
const modernBash = process.GNU

// flow says why the statements that follow are not run.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning
	exiting
)

// shell is the state of one shell process.
type shell struct {
	*process.Simulation
	process.Streams
	process.Directory
	dialect dialect

	inherited process.Variables
	variables map[string]variable
	locals    map[string]variable // what the running function's own variables hide; nil outside one
	stores    int                 // counts the assignments
	functions map[string]function
	name      string   // $0
	params    []string // $1 and on
	source    *source
	inline    bool // started with -c

	errexit, nounset, pipefail, noglob   bool
	nocasematch, inheritErrexit, extglob bool
	// tested says that the status of what runs is being tested, so that set -e does not apply.
	tested bool
	// errexitUnclear says that shells differ on whether a failure here ends the script.
	errexitUnclear    bool
	errTrap, errtrace bool
	exitTrap          string

	status        int
	substituted   bool // the command being expanded has run a command substitution
	substitution  int  // and this was its status
	statusUnclear bool // a command around this one has, with another status
	flow          flow
	levels        int  // loops that break or continue has yet to leave
	loops         int  // loops around the running statement
	returnable    bool // in a function or a sourced file
	forked        bool // a subshell
	sourcing      bool
	interpreting  bool // within eval or a sourced file
	// diesQuietly says that the last command would end without a word or another step at a
	// broken pipe.
	diesQuietly bool
}

// source is a text that the shell runs.
type source struct {
	file string // empty for a command line
	text string
}

type function struct {
	body   *syntax.Stmt
	source *source
}

// fork returns a subshell.
func (s *shell) fork() *shell {
	s.Spend(1024 + 64*(len(s.variables)+len(s.functions)))
	sub := *s
	sub.variables = maps.Clone(s.variables)
	sub.locals = maps.Clone(s.locals)
	sub.functions = maps.Clone(s.functions)
	sub.forked = true
	sub.exitTrap = ""
	sub.loops = 0
	return &sub
}

// child returns what a program or a builtin that the shell starts would see.
func (s *shell) child(argv []string) *process.Process {
	return &process.Process{
		Simulation:  s.Simulation,
		Streams:     s.Streams,
		Directory:   s.Directory,
		Environment: s,
		Name:        argv[0],
		Args:        argv[1:],
	}
}

// dialectOf tells which shell a process is, by its own word and by the name that it was given.
func dialectOf(p *process.Process) dialect {
	tool := p.Tool()
	switch {
	case tool.Maker == "dash":
		return dash
	case modernBash && !tool.AtLeast(5, 0): // before that, ranges follow the locale
		process.GiveUp("runs a bash before version 5")
	case p.Name == "sh":
		return posixBash
	}
	return bash
}

// Run models `sh [OPTIONS] FILE ARGS` and `sh [OPTIONS] -c TEXT NAME ARGS`, and so bash and dash.
func Run(p *process.Process) int {
	s := &shell{
		Simulation: p.Simulation,
		Streams:    p.Streams,
		Directory:  p.Directory,
		dialect:    dialectOf(p),
		inherited:  p.Environ(),
	}
	args, inline := s.setOptions(p.Args, true)
	if s.dialect != dash {
		s.checkBashStart(p, inline)
	}
	if len(args) == 0 {
		process.Unmodelled("a shell that reads its commands from standard input")
	}
	text := &source{text: args[0]}
	if inline {
		args = args[1:]
		if len(args) == 0 {
			args = []string{p.Arg0}
		}
	} else {
		text = s.load(args[0])
	}
	s.name = args[0]
	s.params = args[1:]
	s.inline = inline
	s.interpret(text)
	if trap := s.exitTrap; trap != "" {
		status := s.status
		s.flow = onward
		s.errexitUnclear = s.errexit
		s.interpret(&source{text: trap})
		if s.flow != exiting {
			s.status = status
		}
	}
	return s.status
}

// checkUnwinding gives up on leaving a function, a file or a redirection on the way out
// of the shell, if there is a trap on EXIT: that would run inside it.
func (s *shell) checkUnwinding() {
	if s.flow == exiting && s.exitTrap != "" {
		process.Unmodelled("a trap on EXIT that runs within another command")
	}
}

func (s *shell) load(file string) *source {
	text, exists := s.Load(s.Path(s.Dir, file))
	if !exists {
		process.GiveUp("cannot find", file)
	}
	return &source{file, text}
}

// interpret runs a text in this shell.
func (s *shell) interpret(text *source) {
	stmts := s.parse(text)
	if len(stmts) == 0 {
		s.status = 0
	}
	outer := s.source
	s.source = text
	s.stmts(stmts)
	s.source = outer
}

// reach notes the place to report if the prediction ends here.
func (s *shell) reach(text *source, at syntax.Pos) {
	s.Reach(text.file, int(at.Line()))
}

// requireBash gives up on something that only a present-day bash has.
func (s *shell) requireBash(what string) {
	if s.dialect == dash || !modernBash {
		process.GiveUp("uses", what+", which this shell may lack")
	}
}
