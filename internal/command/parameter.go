package command

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parameter returns the values of $name or ${...}: several for "$@" and arrays.
func (a *analysis) parameter(p *syntax.ParamExp) []word {
	a.descend()
	defer a.ascend()
	if p.Slice != nil {
		a.diverge() // ${name:h}
	}
	if p.Param == nil || p.Excl || p.Length || p.IsSet || p.Slice != nil {
		return a.opaque(p)
	}
	values, known := a.positional(p.Param.Value)
	if values == nil && !known {
		values, known = a.variable(p.Param.Value)
		values = a.subscript(values, known, p)
	}
	for _, modifier := range p.Modifiers {
		values = a.each(values, func(text string) string { return a.modify(text, modifier.Value) })
	}
	switch {
	case p.Repl != nil:
		return a.replace(values, p.Repl)
	case p.Exp != nil:
		return a.operate(values, known, p)
	}
	return values
}

// subscript returns the values of a variable that p picks.
func (a *analysis) subscript(values []word, known bool, p *syntax.ParamExp) []word {
	index := indexOf(p)
	switch {
	case a.zsh:
		return a.zshValues(values, p)
	case index == "@" || index == "*":
		return values
	case known && (p.Index != nil || len(values) > 1):
		a.diverge()
	}
	n, err := strconv.Atoi(index)
	if err != nil || n < 0 {
		return a.opaque(p)
	}
	return nth(values, n, known)
}

func (a *analysis) opaque(p *syntax.ParamExp) []word {
	a.substitutions(p)
	if p.Length {
		return []word{{text: someName}}
	}
	return []word{{text: unknown}}
}

func indexOf(p *syntax.ParamExp) string {
	if p.Index == nil {
		return "0"
	}
	if w, ok := p.Index.(*syntax.Word); ok {
		return w.Lit()
	}
	return ""
}

func nth(values []word, n int, known bool) []word {
	switch {
	case !known:
		return values
	case n >= len(values):
		return []word{{}}
	}
	return values[n : n+1]
}

// positional returns the values of $1, $@ and their kin; nil and false for another name.
func (a *analysis) positional(name string) (values []word, known bool) {
	all := name == "@" || name == "*"
	switch {
	case !all && strings.Trim(name, "0123456789") != "":
		return nil, false
	case a.params == nil:
		return []word{{text: unknown}}, false
	case all:
		return a.params[1:], true
	}
	n, _ := strconv.Atoi(name)
	return nth(a.params, n, true), true
}

// operate applies the operator of ${name:-word}, ${name%word} and their kin.
func (a *analysis) operate(values []word, known bool, p *syntax.ParamExp) []word {
	a.Plain = false
	operand := a.joined(p.Exp.Word, bare)
	a.spend(len(values) * len(operand.text))
	empty := len(values) == 0 || (len(values) == 1 && values[0].text == "")
	switch op := p.Exp.Op; op {
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return values
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if (known && !empty) || (!known && operand.text == "") {
			return values
		}
		a.guessed = a.guessed || !known
		if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
			a.set(p.Param.Value, operand)
		}
		return []word{operand}
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		a.guessed = a.guessed || !known
		if empty {
			return values
		}
		return []word{operand}
	case syntax.RemSmallPrefix, syntax.RemLargePrefix:
		longest := op == syntax.RemLargePrefix
		return a.each(values, func(text string) string { return cutPrefix(text, operand.text, longest) })
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		longest := op == syntax.RemLargeSuffix
		return a.each(values, func(text string) string { return cutSuffix(text, operand.text, longest) })
	}
	return []word{{text: unknown}}
}

func (a *analysis) replace(values []word, r *syntax.Replace) []word {
	a.Plain = false
	old, with := a.joined(r.Orig, bare).text, a.joined(r.With, bare).text
	a.spend(len(values) * len(old))
	return a.each(values, func(text string) string {
		if !isFixed(old) || old[0] == '#' || old[0] == '%' {
			return unknown
		}
		n := 1
		if r.All {
			n = strings.Count(text, old)
		}
		a.spend(n * len(with))
		return strings.Replace(text, old, with, n)
	})
}

func (a *analysis) each(values []word, change func(string) string) []word {
	changed := make([]word, len(values))
	for i, value := range values {
		a.spend(wordCost + len(value.text))
		changed[i] = value.with(change(value.text))
	}
	return changed
}

func isFixed(pattern string) bool {
	return pattern != "" && !strings.ContainsAny(pattern, "*?[") && !isMarked(pattern)
}

// cutPrefix removes a pattern of the form text or *text.
func cutPrefix(text, pattern string, longest bool) string {
	fixed, starred := strings.CutPrefix(pattern, "*")
	switch {
	case !isFixed(fixed):
		return unknown
	case !starred:
		return strings.TrimPrefix(text, fixed)
	}
	if i := index(text, fixed, longest); i >= 0 {
		return text[i+len(fixed):]
	}
	return text
}

// cutSuffix removes a pattern of the form text or text*.
func cutSuffix(text, pattern string, longest bool) string {
	fixed, starred := strings.CutSuffix(pattern, "*")
	switch {
	case !isFixed(fixed):
		return unknown
	case !starred:
		return strings.TrimSuffix(text, fixed)
	}
	if i := index(text, fixed, !longest); i >= 0 {
		return text[:i]
	}
	return text
}

func index(text, part string, last bool) int {
	if last {
		return strings.LastIndex(text, part)
	}
	return strings.Index(text, part)
}
