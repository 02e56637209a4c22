package sh

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

func (e *expansion) parameter(p *syntax.ParamExp, c quoting) {
	if p.Param == nil || p.Names != 0 {
		process.Unmodelled("this form of ${...}")
	}
	name := p.Param.Value
	index := ""
	if word, ok := p.Index.(*syntax.Word); ok {
		index = word.Lit()
	}
	if p.Excl && (index != "@" || e.separators() != defaultIFS) {
		process.Unmodelled("this form of ${...}")
	}
	if e.passesOnUnknown(p) {
		e.unknown = true
		return
	}
	if name == "@" || name == "*" || index == "@" || index == "*" {
		e.list(p, name == "*" || index == "*", c)
		return
	}
	value, set := e.valueOf(name, p.Index)
	if p.Exp != nil && e.fallback(p, value, set, c) {
		return
	}
	if !set && e.nounset {
		process.GiveUp("reads $" + name + ", which is unset, under set -u")
	}
	switch {
	case p.Length && (p.Exp != nil || p.Slice != nil || p.Repl != nil):
		process.Unmodelled("this form of ${...}")
	case p.Length:
		process.RequireASCII(value, "${#"+name+"}")
		value = strconv.Itoa(len(value))
	case p.Slice != nil:
		value = e.slice(value, p.Slice)
	case p.Repl != nil:
		value = e.replace(value, p.Repl)
	case p.Exp != nil:
		value = e.transform(value, p.Exp, c)
	}
	e.result(value, c)
}

// passesOnUnknown reports whether a parameter only copies text that is not known into
// another variable.
func (e *expansion) passesOnUnknown(p *syntax.ParamExp) bool {
	if !e.toleratesUnknown || p.Index != nil || p.Exp != nil || p.Slice != nil || p.Repl != nil {
		return false
	}
	v := e.variables[p.Param.Value]
	return lex.Listed(p.Param.Value, "$ PPID") || (v.unknown && len(v.items) > 0)
}

func (s *shell) valueOf(name string, index syntax.ArithmExpr) (value string, set bool) {
	if index != nil {
		i := s.arithmetic(index)
		if !syntax.ValidName(name) || i < 0 || (name == "BASH_SOURCE" && i > 0) {
			process.Unmodelled("this index")
		}
		v := s.read(name)
		if slices.Contains(v.unclear, i) {
			process.GiveUp("uses a group that implementations fill differently")
		}
		if i < len(v.items) {
			return v.items[i], true
		}
		return "", false
	}
	switch n, numbered := lex.Integer(name); {
	case name == "0":
		return s.name, true
	case numbered && n <= len(s.params):
		return s.params[n-1], true
	case numbered:
		return "", false
	case name == "#":
		return strconv.Itoa(len(s.params)), true
	case name == "?":
		if s.unclearStatus() {
			process.GiveUp("reads $? after a substitution, on which shells differ")
		}
		return strconv.Itoa(s.status), true
	case name == "-":
		return s.flags(), true
	case !syntax.ValidName(name):
		process.Unmodelled("$" + name)
	}
	return s.scalar(name)
}

// flags returns $-, for a script file under bash.
func (s *shell) flags() string {
	if s.dialect != bash || s.inline || s.forked || s.errTrap || s.errtrace {
		process.Unmodelled("$-")
	}
	letter := func(on bool, name string) string { return name[:1-process.Status(on)] }
	return letter(s.errexit, "e") + letter(s.noglob, "f") + "h" + letter(s.nounset, "u") + "B"
}

// list expands $@, $* and whole arrays.
func (e *expansion) list(p *syntax.ParamExp, joined bool, c quoting) {
	items := e.params
	if p.Index != nil {
		v := e.read(p.Param.Value)
		unset := e.nounset && (p.Length || p.Excl) && (!v.array || v.declaredOnly)
		if unset || p.Param.Value == "BASH_SOURCE" || (v.unclear != nil && !p.Length) {
			process.Unmodelled("this list")
		}
		items = v.items
	}
	if p.Excl {
		items = make([]string, len(items))
		for i := range items {
			items[i] = decimal(i)
		}
	}
	if p.Exp != nil || p.Repl != nil || (p.Length && p.Index == nil) {
		process.Unmodelled("an operator on a list")
	}
	if p.Slice != nil {
		items = e.tail(items, p)
	}
	if p.Length {
		e.result(strconv.Itoa(len(items)), c)
		return
	}
	if len(items) == 0 && e.nounset && !modernBash {
		process.GiveUp("expands an empty list under set -u")
	}
	ifs := e.separators()
	if joined && c != bare {
		e.add(strings.Join(items, ifs[:min(1, len(ifs))]), quoted)
		return
	}
	if c == bare && ifs != defaultIFS {
		process.Unmodelled("an unquoted list, with IFS changed")
	}
	e.emptyList = e.emptyList || len(items) == 0
	for i, item := range items {
		if c == bare && item == "" {
			process.Unmodelled("an unquoted list with an empty item")
		}
		if i > 0 {
			e.add(" ", boundary)
		}
		e.result(item, c)
	}
}

// tail expands ${@:N} and ${array[@]:N}.
func (e *expansion) tail(items []string, p *syntax.ParamExp) []string {
	plain := p.Slice.Offset != nil && p.Slice.Length == nil && !p.Length && !p.Excl
	if !plain || (p.Index != nil && !e.read(p.Param.Value).array) {
		process.Unmodelled("this part of a list")
	}
	start := e.shell.operand(p.Slice.Offset) - truth(p.Index == nil) // the parameters count from 1
	if start < 0 {
		process.Unmodelled("this part of a list")
	}
	return items[min(start, len(items)):]
}

// fallback expands the operators that ask whether a parameter is set, and reports
// whether p has one.
func (e *expansion) fallback(p *syntax.ParamExp, value string, set bool, c quoting) bool {
	operator := p.Exp.Op.String()
	if strings.HasPrefix(operator, ":") {
		operator = operator[1:]
		set = value != ""
	}
	if !lex.Listed(operator, "- + = ?") || p.Length {
		return false
	}
	switch {
	case operator == "+" && !set:
		e.result("", c)
	case operator != "+" && set:
		e.result(value, c)
	case operator == "?":
		process.GiveUp("needs $" + p.Param.Value + ", which is not set")
	case operator == "=":
		if p.Index != nil {
			process.Unmodelled("an assignment to an element of an array")
		}
		inner := e.operand(p.Exp.Word, c)
		e.assign(p.Param.Value, inner.String())
		e.result(inner.String(), c)
	default:
		e.result("", c)
		for _, inner := range e.operand(p.Exp.Word, c).pieces {
			if inner.origin == written {
				inner.origin = expanded
			}
			e.add(inner.text, inner.origin)
		}
	}
	return true
}

// operand expands the word in ${name:-word}.
func (e *expansion) operand(w *syntax.Word, c quoting) *expansion {
	inner := &expansion{shell: e.shell}
	if w == nil {
		return inner
	}
	syntax.Walk(w, func(node syntax.Node) bool {
		unclear := false
		switch n := node.(type) {
		case *syntax.CmdSubst:
			return false
		case *syntax.DblQuoted:
			// Bash drops these quotes first, which can lengthen a name.
			unclear = c != bare && len(w.Parts) > 1
		case *syntax.SglQuoted:
			unclear = c != bare
		case *syntax.Lit:
			unclear = strings.ContainsAny(n.Value, `\'~@*`)
		}
		if unclear {
			process.GiveUp("has a default value that shells read differently")
		}
		return true
	})
	inner.parts(w.Parts, c)
	return inner
}
