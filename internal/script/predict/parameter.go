package predict

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/sim"
)

func (e *expansion) parameter(p *syntax.ParamExp, c quoting) {
	if p.Param == nil || p.Names != 0 {
		sim.Unmodelled("this form of ${...}")
	}
	name, index := p.Param.Value, ""
	if word, ok := p.Index.(*syntax.Word); ok {
		index = word.Lit()
	}
	if p.Excl && (index != "@" || e.separators() != defaultIFS) {
		sim.Unmodelled("this form of ${...}")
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
		sim.GiveUp("reads $" + name + ", which is unset, under set -u")
	}
	switch {
	case p.Length && (p.Exp != nil || p.Slice != nil || p.Repl != nil):
		sim.Unmodelled("this form of ${...}")
	case p.Length:
		sim.RequireASCII(value, "${#"+name+"}")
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

// passesOnUnknown reports whether a parameter only copies text that is not known into another variable.
func (e *expansion) passesOnUnknown(p *syntax.ParamExp) bool {
	if !e.toleratesUnknown || p.Index != nil || p.Exp != nil || p.Slice != nil || p.Repl != nil {
		return false
	}
	v := e.variables[p.Param.Value]
	return sim.Listed(p.Param.Value, "$ PPID") || v.unknown && len(v.items) > 0
}

func (s *shell) valueOf(name string, index syntax.ArithmExpr) (value string, set bool) {
	if index != nil {
		i := s.arithmetic(index)
		if !syntax.ValidName(name) || i < 0 || name == "BASH_SOURCE" && i > 0 {
			sim.Unmodelled("this index")
		}
		v := s.read(name)
		if slices.Contains(v.unclear, i) {
			sim.GiveUp("uses a group that implementations fill differently")
		}
		if i < len(v.items) {
			return v.items[i], true
		}
		return "", false
	}
	switch n, numbered := sim.Integer(name); {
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
			sim.GiveUp("reads $? after a substitution, on which shells differ")
		}
		return strconv.Itoa(s.status), true
	case name == "-":
		return s.flags(), true
	case !syntax.ValidName(name):
		sim.Unmodelled("$" + name)
	}
	return s.scalar(name)
}

// flags returns $-, for a script file under bash.
func (s *shell) flags() string {
	if s.dialect != bash || s.inline || s.forked || s.errTrap || s.errtrace {
		sim.Unmodelled("$-")
	}
	letter := func(on bool, name string) string { return name[:1-sim.Status(on)] }
	return letter(s.errexit, "e") + letter(s.noglob, "f") + "h" + letter(s.nounset, "u") + "B"
}

// list expands $@, $* and whole arrays.
func (e *expansion) list(p *syntax.ParamExp, joined bool, c quoting) {
	items := e.params
	if p.Index != nil {
		v := e.read(p.Param.Value)
		unset := e.nounset && (p.Length || p.Excl) && (!v.array || v.declaredOnly)
		if unset || p.Param.Value == "BASH_SOURCE" || v.unclear != nil && !p.Length {
			sim.Unmodelled("this list")
		}
		items = v.items
	}
	if p.Excl {
		items = make([]string, len(items))
		for i := range items {
			items[i] = decimal(i)
		}
	}
	if p.Exp != nil || p.Repl != nil || p.Length && p.Index == nil {
		sim.Unmodelled("an operator on a list")
	}
	if p.Slice != nil {
		items = e.tail(items, p)
	}
	if p.Length {
		e.result(strconv.Itoa(len(items)), c)
		return
	}
	if len(items) == 0 && e.nounset && !modernBash {
		sim.GiveUp("expands an empty list under set -u")
	}
	ifs := e.separators()
	if joined && c != bare {
		e.add(strings.Join(items, ifs[:min(1, len(ifs))]), quoted)
		return
	}
	if c == bare && ifs != defaultIFS {
		sim.Unmodelled("an unquoted list, with IFS changed")
	}
	if len(items) == 0 && len(e.pieces) > 0 && e.String() == "" {
		sim.Unmodelled("an empty list beside empty text")
	}
	for i, item := range items {
		if c == bare && item == "" {
			sim.Unmodelled("an unquoted list with an empty item")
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
	if !plain || p.Index != nil && !e.read(p.Param.Value).array {
		sim.Unmodelled("this part of a list")
	}
	start := e.shell.operand(p.Slice.Offset) - truth(p.Index == nil) // the parameters count from 1
	if start < 0 {
		sim.Unmodelled("this part of a list")
	}
	return items[min(start, len(items)):]
}

// fallback expands the operators that ask whether a parameter is set, and reports whether p has one.
func (e *expansion) fallback(p *syntax.ParamExp, value string, set bool, c quoting) bool {
	operator := p.Exp.Op.String()
	if strings.HasPrefix(operator, ":") {
		operator, set = operator[1:], value != ""
	}
	if !sim.Listed(operator, "- + = ?") || p.Length {
		return false
	}
	switch {
	case operator == "+" && !set:
		e.result("", c)
	case operator != "+" && set:
		e.result(value, c)
	case operator == "?":
		sim.GiveUp("needs $" + p.Param.Value + ", which is not set")
	case operator == "=":
		if p.Index != nil {
			sim.Unmodelled("an assignment to an element of an array")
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
			unclear = c != bare && len(w.Parts) > 1 // bash drops these quotes first, which can lengthen a name
		case *syntax.SglQuoted:
			unclear = c != bare
		case *syntax.Lit:
			unclear = strings.ContainsAny(n.Value, `\'~@*`)
		}
		if unclear {
			sim.GiveUp("has a default value that shells read differently")
		}
		return true
	})
	inner.parts(w.Parts, c)
	return inner
}

func (e *expansion) transform(value string, x *syntax.Expansion, c quoting) string {
	switch x.Op {
	case syntax.LowerAll, syntax.UpperAll:
		e.requireBash("${name,,}")
		sim.RequireASCII(value, "a change of case")
		if x.Word != nil {
			sim.Unmodelled("a change of case by pattern")
		}
		if x.Op == syntax.UpperAll {
			return strings.ToUpper(value)
		}
		return strings.ToLower(value)
	case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		if c == inDocument {
			sim.Unmodelled("a pattern in a here-document")
		}
		return e.trim(value, x)
	}
	sim.Unmodelled("the operator", x.Op.String())
	return ""
}

// patternFor expands the pattern of an operator that is to work on value.
func (e *expansion) patternFor(value string, w *syntax.Word) string {
	if value == "" && runsCommand(w) {
		sim.Unmodelled("a command in a pattern") // bash would not run it
	}
	sim.RequireText(value)
	return e.glob(w)
}

func (e *expansion) trim(value string, x *syntax.Expansion) string {
	pattern := e.patternFor(value, x.Word)
	prefix := x.Op == syntax.RemSmallPrefix || x.Op == syntax.RemLargePrefix
	longest := x.Op == syntax.RemLargePrefix || x.Op == syntax.RemLargeSuffix
	for size := range len(value) + 1 {
		if longest {
			size = len(value) - size
		}
		removed, kept := value[:size], value[size:]
		if !prefix {
			kept, removed = value[:len(value)-size], value[len(value)-size:]
		}
		if match.Glob(&e.Budget, pattern, removed) {
			return kept
		}
	}
	return value
}

func (e *expansion) replace(value string, r *syntax.Replace) string {
	if value == "" && runsCommand(r.With) {
		sim.Unmodelled("a command in a replacement")
	}
	pattern, with := e.patternFor(value, r.Orig), e.text(r.With)
	anchored := pattern == "" || strings.ContainsAny(pattern[:1], "#%/")
	if e.nocasematch || anchored || strings.Trim(pattern, "*") == "" || strings.ContainsAny(with, `&\`) {
		sim.GiveUp("has a replacement that versions of bash read differently")
	}
	if r.With != nil && r.With.Lit() != with {
		e.requireBash("quotes in a replacement")
	}
	var out strings.Builder
	for start := 0; start < len(value); start++ {
		end := len(value)
		if !strings.Contains(pattern, "*") {
			end = min(end, start+len(pattern))
		}
		for end > start && !match.Glob(&e.Budget, pattern, value[start:end]) {
			end--
		}
		if end == start {
			out.WriteByte(value[start])
			continue
		}
		e.Spend(len(with))
		out.WriteString(with)
		if !r.All {
			return out.String() + value[end:]
		}
		start = end - 1
	}
	return out.String()
}

func (e *expansion) slice(value string, bounds *syntax.Slice) string {
	if bounds.Offset == nil {
		sim.Unmodelled("this substring")
	}
	start, length := e.arithmetic(bounds.Offset), len(value)
	if bounds.Length != nil {
		length = e.arithmetic(bounds.Length)
	}
	if length < 0 || -start > len(value) {
		sim.Unmodelled("this substring")
	}
	if start < 0 {
		sim.RequireASCII(value[len(value)+start:], "a substring")
		return value[len(value)+start:][:min(length, -start)]
	}
	end := min(start+length, len(value))
	sim.RequireASCII(value[:end], "a substring")
	return value[min(start, end):end]
}
