package bourne

import (
	"cmp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// parameter returns the values of $name or ${...}: several for "$@" and arrays.
func (r *reader) parameter(p *syntax.ParamExp) []command.Field {
	r.Descend()
	defer r.Ascend()
	if p.Slice != nil {
		r.Diverge() // ${name:h}
	}
	if p.Param == nil || p.Excl || p.Length || p.IsSet || p.Slice != nil {
		return r.opaque(p)
	}
	values, known := r.positional(p.Param.Value)
	if values == nil && !known {
		values, known = r.values(p.Param.Value)
		values = r.subscript(values, known, p)
		if !known {
			values = r.Holding(values, p.Param.Value)
		}
	}
	for _, modifier := range p.Modifiers {
		values = r.each(values, func(text string) string { return r.modify(text, modifier.Value) })
	}
	switch {
	case p.Repl != nil:
		return r.replace(values, p.Repl)
	case p.Exp != nil:
		result := r.operate(values, known, p)
		if keepsValue(p) && len(values) == 1 { // the result may be the default in its place
			return r.Holding(result, values[0].Holds)
		}
		return result
	}
	return values
}

// keepsValue reports whether an expansion gives the whole value of a variable that is set.
func keepsValue(p *syntax.ParamExp) bool {
	if p.Exp == nil {
		return p.Repl == nil
	}
	return syntax.DefaultUnset <= p.Exp.Op && p.Exp.Op <= syntax.AssignUnsetOrNull
}

// subscript returns the values of a variable that p picks.
func (r *reader) subscript(values []command.Field, known bool, p *syntax.ParamExp) []command.Field {
	index := indexOf(p)
	switch {
	case r.inZsh():
		return r.zshValues(values, p)
	case index == "@" || index == "*":
		return values
	case known && (p.Index != nil || len(values) > 1):
		r.Diverge()
	}
	n, err := strconv.Atoi(index)
	if err != nil || n < 0 {
		return r.opaque(p)
	}
	return nth(values, n, known)
}

func (r *reader) opaque(p *syntax.ParamExp) []command.Field {
	r.substitutions(p)
	isIndirect := p.Excl && p.Param != nil && p.Names == 0 && p.Index == nil // ${!name}
	if isIndirect && p.Slice == nil && keepsValue(p) {
		if name := r.Scalar(p.Param.Value); !r.Binds(name) {
			return []command.Field{{Text: command.Unknown, Holds: name}}
		}
	}
	if p.Length {
		return []command.Field{{Text: command.SomeName}}
	}
	return []command.Field{{Text: command.Unknown}}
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

func nth(values []command.Field, n int, known bool) []command.Field {
	switch {
	case !known:
		return values
	case n >= len(values):
		return []command.Field{{}}
	}
	return values[n : n+1]
}

// positional returns the values of $1, $@ and their kin; nil and false for another name.
func (r *reader) positional(name string) (values []command.Field, known bool) {
	all := name == "@" || name == "*"
	switch {
	case name == "#" && r.SecondHand() && r.Params != nil && !command.IsMarked(r.Concat(r.Params[1:]).Text):
		return []command.Field{{Text: strconv.Itoa(len(r.Params) - 1)}}, true
	case !all && strings.Trim(name, "0123456789") != "":
		return nil, false
	case r.Params == nil:
		return []command.Field{{Text: command.Unknown}}, false
	case all:
		return r.Params[1:], true
	}
	n, _ := strconv.Atoi(name)
	return nth(r.Params, n, true), true
}

// operate applies the operator of ${name:-word}, ${name%word} and their kin.
func (r *reader) operate(values []command.Field, known bool, p *syntax.ParamExp) []command.Field {
	r.Plain = false
	operand := r.joined(p.Exp.Word, bare)
	r.Spend(len(values) * len(operand.Text))
	empty := len(values) == 0 || (len(values) == 1 && values[0].Text == "")
	switch op := p.Exp.Op; op {
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		if empty && r.SecondHand() { // the script ends here
			return []command.Field{{Text: command.Unknown}}
		}
		return values
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if (known && !empty) || (!known && operand.Text == "") {
			return values
		}
		r.Guessed = r.Guessed || !known
		if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
			r.Set(p.Param.Value, operand)
		}
		return []command.Field{operand}
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		r.Guessed = r.Guessed || !known
		if empty {
			return values
		}
		return []command.Field{operand}
	case syntax.RemSmallPrefix, syntax.RemLargePrefix:
		longest := op == syntax.RemLargePrefix
		return r.each(values, func(text string) string { return cutPrefix(text, operand.Text, longest) })
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		longest := op == syntax.RemLargeSuffix
		return r.each(values, func(text string) string { return cutSuffix(text, operand.Text, longest) })
	}
	return []command.Field{{Text: command.Unknown}}
}

func (r *reader) replace(values []command.Field, repl *syntax.Replace) []command.Field {
	r.Plain = false
	old := r.joined(repl.Orig, bare).Text
	with := r.joined(repl.With, bare).Text
	r.Spend(len(values) * len(old))
	return r.each(values, func(text string) string {
		if !isFixed(old) || old[0] == '#' || old[0] == '%' {
			return command.Unknown
		}
		n := 1
		if repl.All {
			n = strings.Count(text, old)
		}
		r.Spend(n * len(with))
		return strings.Replace(text, old, with, n)
	})
}

func (r *reader) each(values []command.Field, change func(string) string) []command.Field {
	changed := make([]command.Field, len(values))
	for i, value := range values {
		r.Spend(command.WordCost + len(value.Text))
		changed[i] = value.With(change(value.Text))
	}
	return changed
}

func isFixed(pattern string) bool {
	return pattern != "" && !strings.ContainsAny(pattern, "*?[") && !command.IsMarked(pattern)
}

// cutPrefix removes a pattern of the form text or *text.
func cutPrefix(text, pattern string, longest bool) string {
	fixed, starred := strings.CutPrefix(pattern, "*")
	switch {
	case !isFixed(fixed):
		return command.Unknown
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
		return command.Unknown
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

// numbered are the variables that the shell fills with a number or a name of its own.
const numbered = "$ ! ? # RANDOM SECONDS UID PPID BASHPID EPOCHSECONDS HOSTNAME"

// values returns what a variable holds, be it one that the shell itself sets.
func (r *reader) values(name string) (values []command.Field, known bool) {
	isOwn := name == "_" || command.Listed(numbered, name)
	if !isOwn || r.Remote || r.Binds(name) {
		return r.Variable(name)
	}
	text := command.SomeName
	if name == "_" {
		r.Plain = false
		text = r.LastWord
	}
	return []command.Field{{Text: cmp.Or(text, command.Unknown)}}, text != ""
}
