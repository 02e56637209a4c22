package sh

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/process"
)

func decimal(n int) string { return strconv.Itoa(n) }

func truth(yes bool) int { return 1 - process.Status(yes) }

func integer(text string) int { return process.RequireInteger(text) }

func (s *shell) arithmetic(x syntax.ArithmExpr) int {
	defer s.Nesting.Enter().Leave()
	s.Step()
	switch x := x.(type) {
	case *syntax.Word:
		if name := x.Lit(); syntax.ValidName(name) {
			return s.number(name)
		}
		e := expansion{shell: s}
		e.word(x)
		text := e.String()
		if strings.HasPrefix(text, "-") || len(e.pieces) != 1 || e.pieces[0].origin == quoted {
			process.Unmodelled("this operand") // its text would be parsed with the rest
		}
		return integer(text)
	case *syntax.ParenArithm:
		return s.arithmetic(x.X)
	case *syntax.UnaryArithm:
		return s.unary(x)
	case *syntax.BinaryArithm:
		return s.binary(x)
	}
	process.Unmodelled("this arithmetic")
	return 0
}

func (s *shell) number(name string) int {
	value, set := s.scalar(name)
	if value == "" && (set || !s.nounset) {
		return 0
	}
	return integer(value)
}

// target returns the name of the variable that an expression changes.
func target(x syntax.ArithmExpr) string {
	word, ok := x.(*syntax.Word)
	if !ok || !syntax.ValidName(word.Lit()) {
		process.Unmodelled("this arithmetic")
	}
	return word.Lit()
}

func (s *shell) unary(x *syntax.UnaryArithm) int {
	switch x.Op {
	case syntax.Not:
		return truth(s.arithmetic(x.X) == 0)
	case syntax.Minus:
		return -s.arithmetic(x.X)
	case syntax.Inc, syntax.Dec:
		if s.dialect == dash {
			process.GiveUp("uses", x.Op.String()+", which this shell lacks")
		}
		name := target(x.X)
		before := s.number(name)
		after := before + 1 - 2*truth(x.Op == syntax.Dec)
		s.assign(name, decimal(after))
		if x.Post {
			return before
		}
		return after
	}
	process.Unmodelled("the operator", x.Op.String())
	return 0
}

func (s *shell) binary(x *syntax.BinaryArithm) int {
	switch x.Op {
	case syntax.Assgn, syntax.AddAssgn:
		name := target(x.X)
		n := s.operand(x.Y)
		if x.Op == syntax.AddAssgn {
			n += s.number(name)
		}
		s.assign(name, decimal(n))
		return n
	}
	a := s.operand(x.X)
	b := s.operand(x.Y)
	const factor = 1 << 31 // below which no product overflows
	switch x.Op {
	case syntax.Add:
		return a + b
	case syntax.Sub:
		return a - b
	case syntax.Mul:
		if max(a, -a, b, -b) < factor {
			return integer(decimal(a * b))
		}
	case syntax.Quo, syntax.Rem:
		if b == 0 {
			process.GiveUp("divides by zero")
		}
		if x.Op == syntax.Rem {
			return a % b
		}
		return a / b
	case syntax.AndArit:
		return truth(a != 0 && b != 0)
	case syntax.OrArit:
		return truth(a != 0 || b != 0)
	case syntax.Eql, syntax.Neq, syntax.Lss, syntax.Leq, syntax.Gtr, syntax.Geq:
		return truth(compare(a, x.Op.String(), b))
	}
	process.Unmodelled("the operator", x.Op.String())
	return 0
}

// operand evaluates one side of an operator. It may change nothing, so that order does not matter.
func (s *shell) operand(x syntax.ArithmExpr) int {
	before := s.stores
	n := s.arithmetic(x)
	if s.stores != before {
		process.Unmodelled("an assignment within arithmetic")
	}
	return n
}

// compare applies a comparison, spelled as arithmetic or as test spells it.
func compare(a int, operator string, b int) bool {
	switch operator {
	case "==", "-eq":
		return a == b
	case "!=", "-ne":
		return a != b
	case "<", "-lt":
		return a < b
	case "<=", "-le":
		return a <= b
	case ">", "-gt":
		return a > b
	}
	return a >= b
}
