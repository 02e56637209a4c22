package sh

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/process"
)

func (s *shell) stmts(list []*syntax.Stmt) {
	for _, stmt := range list {
		if s.flow != onward {
			return
		}
		s.stmt(stmt)
	}
}

// condition runs statements whose failure is no error, and reports whether they succeeded.
func (s *shell) condition(list ...*syntax.Stmt) bool {
	outer := s.tested
	s.tested = true
	s.stmts(list)
	s.tested = outer
	return s.status == 0
}

func (s *shell) stmt(stmt *syntax.Stmt) {
	defer s.Nesting.Enter().Leave()
	s.Step()
	s.reach(s.source, stmt.Pos())
	s.statusUnclear = s.unclearStatus()
	s.substituted = false
	if stmt.Background {
		process.GiveUp("starts something in the background")
	}
	if stmt.Negated && s.errTrap && !s.tested {
		// Only under set -e does it keep the trap from the commands within.
		process.Unmodelled("! with a trap on ERR")
	}
	outer := s.tested
	s.tested = outer || stmt.Negated
	ownStatus := s.command(stmt)
	s.tested = outer
	s.statusUnclear = false
	s.substituted = false
	switch {
	case s.flow != onward:
		if stmt.Negated && s.flow != exiting {
			process.Unmodelled("! before a jump")
		}
	case stmt.Negated:
		s.status = process.Status(s.status != 0)
	case s.status != 0 && (ownStatus || stmt.Redirs != nil):
		s.fail(ownStatus)
	}
}

// unclearStatus reports whether a substitution has run since the last command ended.
// Bash then has its status in $?, and dash does not.
func (s *shell) unclearStatus() bool {
	return s.statusUnclear || (s.substituted && s.substitution != s.status)
}

// fail applies set -e to a command that has failed.
// If sure is false, shells differ on whether they do.
func (s *shell) fail(sure bool) {
	switch {
	case s.tested:
	case s.errTrap:
		process.GiveUp("fails, with a trap on ERR")
	case s.errexitUnclear, s.errexit && !sure:
		process.GiveUp("fails where shells differ on set -e")
	case s.errexit && s.interpreting && s.locals != nil && s.dialect != dash:
		process.GiveUp("fails under set -e where bash may complain of its own state")
	case s.errexit:
		s.flow = exiting
	}
}

// command runs a statement's command. It reports whether the status is the command's
// own, and not one that a compound command passes on, which set -e has already seen.
func (s *shell) command(stmt *syntax.Stmt) (ownStatus bool) {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		s.call(call, stmt.Redirs)
		return true
	}
	undo := s.redirect(stmt.Redirs)
	switch c := stmt.Cmd.(type) {
	case *syntax.Block:
		s.stmts(c.Stmts)
	case *syntax.Subshell:
		sub := s.fork()
		sub.stmts(c.Stmts)
		s.status = sub.status
		ownStatus = true
	case *syntax.BinaryCmd:
		if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			s.pipeline(c)
			ownStatus = true
		} else if s.condition(c.X) == (c.Op == syntax.AndStmt) && s.flow == onward {
			s.stmt(c.Y)
		}
	case *syntax.IfClause:
		s.ifClause(c)
	case *syntax.CaseClause:
		s.caseClause(c)
	case *syntax.WhileClause:
		s.loop(c.Do, func() bool { return s.condition(c.Cond...) != c.Until })
	case *syntax.ForClause:
		s.forClause(c)
	case *syntax.FuncDecl:
		s.define(c)
	case *syntax.DeclClause:
		s.declare(c.Variant.Value, c.Args)
	case *syntax.TestClause:
		s.status = process.Status(s.test(c.X))
		ownStatus = true
		s.failsUnclearly()
	case *syntax.ArithmCmd:
		s.status = process.Status(s.arithmetic(c.X) != 0)
		ownStatus = true
		s.failsUnclearly()
	default:
		process.Unmodelled("this kind of command")
	}
	s.restore(undo)
	s.diesQuietly = false
	return ownStatus
}

// failsUnclearly follows [[ and ((, to which set -e applies only since bash 4.1.
func (s *shell) failsUnclearly() {
	if s.status != 0 && !modernBash {
		s.fail(false)
	}
}

func (s *shell) define(f *syntax.FuncDecl) {
	if f.Name.Value == "command_not_found_handle" {
		process.Unmodelled(f.Name.Value)
	}
	if s.functions == nil {
		s.functions = map[string]function{}
	}
	s.functions[f.Name.Value] = function{f.Body, s.source}
	s.status = 0
}

func (s *shell) ifClause(c *syntax.IfClause) {
	for ; c != nil; c = c.Else {
		if len(c.Cond) == 0 || s.condition(c.Cond...) || s.flow != onward {
			s.stmts(c.Then)
			return
		}
	}
	s.status = 0
}

func (s *shell) caseClause(c *syntax.CaseClause) {
	subject := s.text(c.Word)
	for _, item := range c.Items {
		matches := func(pattern *syntax.Word) bool { return s.matches(pattern, subject) }
		if !slices.ContainsFunc(item.Patterns, matches) {
			continue
		}
		if item.Op != syntax.Break {
			process.Unmodelled(item.Op.String())
		}
		if len(item.Stmts) > 0 {
			s.stmts(item.Stmts)
			return
		}
		break
	}
	s.status = 0
}

func (s *shell) forClause(c *syntax.ForClause) {
	switch l := c.Loop.(type) {
	case *syntax.WordIter:
		items := s.params
		if l.InPos.IsValid() {
			items = s.fields(l.Items)
		}
		s.loop(c.Do, func() bool {
			if len(items) == 0 {
				return false
			}
			s.assign(l.Name.Value, items[0])
			items = items[1:]
			return true
		})
	case *syntax.CStyleLoop:
		step := l.Init
		s.loop(c.Do, func() bool {
			s.arithmetic(step)
			step = l.Post
			return s.arithmetic(l.Cond) != 0
		})
	}
}

// loop runs body for as long as again says so.
func (s *shell) loop(body []*syntax.Stmt, again func() bool) {
	s.loops++
	defer func() { s.loops-- }()
	status := 0
	for {
		more := again()
		if s.flow == breaking || s.flow == continuing {
			process.Unmodelled("a jump in the condition of a loop")
		}
		if s.flow != onward {
			return
		}
		if !more {
			s.status = status
			return
		}
		s.stmts(body)
		status = s.status
		if s.flow == breaking || s.flow == continuing {
			s.levels--
			if s.levels > 0 {
				return
			}
			broke := s.flow == breaking
			s.flow = onward
			if broke {
				return
			}
		}
		if s.flow != onward {
			return
		}
	}
}
