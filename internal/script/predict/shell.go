package predict

import (
	"maps"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/sim"
)

// dialect is which shell is running.
type dialect uint8

const (
	dash      dialect = iota
	bash              // started under its own name
	posixBash         // started as sh
)

// modernBash says whether bash is surely 4.4 or later. macOS has 3.2.
const modernBash = sim.GNU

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
	*run
	sim.Streams
	dialect dialect

	inherited []string // NAME=value; of two with one name, the later counts
	variables map[string]variable
	locals    map[string]variable // what the running function's own variables hide; nil outside one
	stores    int                 // counts the assignments
	functions map[string]function
	name      string   // $0
	params    []string // $1 and on
	dir       string   // some name of the working directory
	pwd       string   // its logical name, once asked for
	source    *source
	inline    bool // started with -c

	errexit, nounset, pipefail, noglob bool
	nocasematch, inheritErrexit        bool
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
	// diesQuietly says that the last command would end without a word or another step at a broken pipe.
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
	sub.variables, sub.locals, sub.functions = maps.Clone(s.variables), maps.Clone(s.locals), maps.Clone(s.functions)
	sub.forked, sub.exitTrap, sub.loops = true, "", 0
	return &sub
}

// process returns what a modelled program or a builtin sees.
func (s *shell) process(argv []string) *sim.Process {
	return &sim.Process{
		Budget: &s.Budget, Streams: s.Streams, Name: argv[0], Args: argv[1:], Dir: s.dir, Getenv: s.getenv,
	}
}

// startShell models `sh [OPTIONS] FILE ARGS` and `sh [OPTIONS] -c TEXT NAME ARGS`.
func (s *shell) startShell(d dialect, argv []string) int {
	sub := &shell{run: s.run, Streams: s.Streams, dialect: d, inherited: s.environment(), dir: s.dir, pwd: s.pwd}
	args, inline := sub.setOptions(argv[1:], true)
	if d != dash {
		sub.checkBashStart(inline)
	}
	if len(args) == 0 {
		sim.Unmodelled("a shell that reads its commands from standard input")
	}
	text := &source{text: args[0]}
	if inline {
		args = args[1:]
		if len(args) == 0 {
			args = argv[:1]
		}
	} else {
		text = s.load(args[0])
	}
	sub.name, sub.params, sub.inline = args[0], args[1:], inline
	sub.interpret(text)
	if trap := sub.exitTrap; trap != "" {
		status := sub.status
		sub.flow, sub.errexitUnclear = onward, sub.errexit
		sub.interpret(&source{text: trap})
		if sub.flow != exiting {
			sub.status = status
		}
	}
	return sub.status
}

// checkUnwinding gives up on leaving a function, a file or a redirection on the way out
// of the shell, if there is a trap on EXIT: that would run inside it.
func (s *shell) checkUnwinding() {
	if s.flow == exiting && s.exitTrap != "" {
		sim.Unmodelled("a trap on EXIT that runs within another command")
	}
}

func (s *shell) load(file string) *source {
	text, exists := sim.ReadFile(&s.Budget, sim.Path(s.dir, file))
	if !exists {
		sim.GiveUp("cannot find", file)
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
	if text.file != "" || s.at.File == "" {
		s.at.File, s.at.Line = text.file, int(at.Line())
	}
}

// requireBash gives up on something that only a present-day bash has.
func (s *shell) requireBash(what string) {
	if s.dialect == dash || !modernBash {
		sim.GiveUp("uses", what+", which this shell may lack")
	}
}
