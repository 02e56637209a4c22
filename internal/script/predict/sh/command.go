package sh

import (
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// The names that bash or dash would not look for in PATH.
const (
	keywords = `! [[ ]] { } case coproc do done elif else esac fi for function if in select then
		time until while`
	builtins = `. : [ alias bg bind break builtin caller cd chdir command compgen complete compopt
		continue declare dirs disown echo enable eval exec exit export false fc fg getopts hash help
		history jobs kill let local logout mapfile popd printf pushd pwd read readarray readonly
		return set shift shopt source suspend test times trap true type typeset ulimit umask unalias
		unset wait`
)

func isBuiltin(name string) bool {
	return lex.Listed(name, builtins)
}

// call runs a simple command.
func (s *shell) call(c *syntax.CallExpr, redirects []*syntax.Redirect) {
	if len(c.Args) == 0 {
		s.assignments(c.Assigns, redirects)
		return
	}
	if verb := c.Args[0].Lit(); verb == "local" || verb == "export" || verb == "readonly" {
		if c.Assigns != nil || redirects != nil {
			process.Unmodelled("this form of", verb)
		}
		s.declare(verb, declarations(c.Args[1:]))
		return
	}
	argv := s.fields(c.Args)
	if len(argv) == 0 || argv[0] == "" {
		process.GiveUp("runs an empty command")
	}
	if slices.Equal(argv, []string{"exec"}) && c.Assigns == nil {
		if s.redirect(redirects).producer != nil {
			process.Unmodelled("exec with a process substitution")
		}
		s.status = 0
		return
	}
	// Bash expands the assignments before it redirects, and dash afterwards.
	var undo redirected
	if s.dialect != dash && !slices.ContainsFunc(redirects, computed) {
		defer s.withEnvironment(argv[0], c.Assigns, false)()
		undo = s.redirect(redirects)
	} else {
		undo = s.redirect(redirects)
		defer s.withEnvironment(argv[0], c.Assigns, redirects != nil)()
	}
	if f, ok := s.functions[argv[0]]; ok {
		s.callFunction(f, argv[1:])
	} else {
		s.status = s.invoke(argv)
	}
	s.restore(undo)
}

// computed reports whether a redirection has anything to expand.
func computed(r *syntax.Redirect) bool {
	if r.Hdoc != nil {
		return r.Hdoc.Lit() == ""
	}
	return r.Word.Lit() == ""
}

func (s *shell) assignments(list []*syntax.Assign, redirects []*syntax.Redirect) {
	for _, a := range list {
		s.store(a.Name.Value, s.assigned(a))
	}
	// The redirections come too late for the substitutions in bash, and first in dash.
	// With one of standard input, bash forks and loses their status.
	if redirects != nil {
		if s.dialect == dash || slices.ContainsFunc(redirects, computed) {
			process.Unmodelled("a redirection of an assignment")
		}
		undo := s.redirect(redirects)
		if undo.inner.In != undo.outer.In {
			process.Unmodelled("a redirection of an assignment")
		}
		s.restore(undo)
	}
	s.status = 0
	s.diesQuietly = false
	if s.substituted {
		s.status = s.substitution
	}
}

// withEnvironment makes the assignments that stand before a command, and returns what undoes them.
func (s *shell) withEnvironment(name string, list []*syntax.Assign, redirected bool) (undo func()) {
	if list == nil {
		return func() {}
	}
	if _, function := s.functions[name]; function || (isBuiltin(name) && name != "read") {
		process.Unmodelled("an assignment before", name)
	}
	outer := map[string]variable{}
	for _, a := range list {
		if a.Array != nil || (redirected && runsCommand(a.Value)) {
			process.Unmodelled("this assignment before a redirected command")
		}
		if _, seen := outer[a.Name.Value]; !seen {
			outer[a.Name.Value] = s.lookup(a.Name.Value)
		}
		v := s.assigned(a)
		v.exported = true
		s.store(a.Name.Value, v)
	}
	return func() { maps.Copy(s.variables, outer) }
}

func (s *shell) callFunction(f function, args []string) {
	outer := *s
	s.params = args
	s.source = f.source
	s.locals = map[string]variable{}
	s.loops = 0
	s.returnable = true
	s.stmt(f.body)
	s.checkUnwinding()
	maps.Copy(s.variables, s.locals)
	s.params = outer.params
	s.source = outer.source
	s.locals = outer.locals
	s.loops = outer.loops
	s.returnable = outer.returnable
	s.diesQuietly = false
	if s.flow == returning {
		s.flow = onward
	}
}

// invoke runs a builtin or a program.
func (s *shell) invoke(argv []string) int {
	s.diesQuietly = false
	if isBuiltin(argv[0]) {
		return s.builtin(argv)
	}
	return s.external(argv)
}

// external runs a program, which may be missing.
func (s *shell) external(argv []string) int {
	path := s.lookPath(argv[0])
	if path == "" {
		s.child(argv).NotFound(argv[0])
		return 127
	}
	child := s.child(argv)
	status := child.ExecFile(path, argv)
	s.diesQuietly = child.DiesQuietly
	return status
}

// lookPath searches the shell's own PATH, which counts even if it is not exported.
func (s *shell) lookPath(name string) string {
	return s.LookPath(name, s.Dir, func() (string, bool) { return s.scalar("PATH") })
}
