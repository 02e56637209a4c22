package match

import (
	"strings"

	"hookmux/internal/rules/pattern/prefilter"
	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// translator rewrites a POSIX expression in Go's syntax, and notes the literals that it needs.
type translator struct {
	*Regex
	rest     string
	extended bool
	grep     bool
	out      strings.Builder
	depth    process.Depth
}

// at reports whether an operator is next. A basic expression writes it after a backslash.
func (t *translator) at(operator string) bool {
	if t.extended {
		return strings.HasPrefix(t.rest, operator)
	}
	return strings.HasPrefix(t.rest, `\`) && strings.HasPrefix(t.rest[1:], operator)
}

func (t *translator) take(operator string) bool {
	if !t.at(operator) {
		return false
	}
	if !t.extended {
		if strings.Contains("|+?", operator) {
			t.extension()
		}
		t.rest = t.rest[1:]
	}
	t.rest = t.rest[1:]
	return true
}

// extension notes something that only GNU defines.
func (t *translator) extension() {
	if !process.GNU {
		t.locale = always
	}
}

func (t *translator) branchEnds() bool { return t.rest == "" || t.at("|") || t.at(")") }

func (t *translator) alternatives() []prefilter.Clause {
	defer t.depth.Enter().Leave()
	branches := [][]prefilter.Clause{t.branch()}
	for t.take("|") {
		t.out.WriteByte('|')
		t.ambiguous = true
		branches = append(branches, t.branch())
	}
	return prefilter.Either(branches)
}

func (t *translator) branch() (needs []prefilter.Clause) {
	if t.branchEnds() && !process.GNU {
		process.GiveUp("has a pattern with an empty alternative")
	}
	var run []byte // the literals since anything else
	endRun := func() {
		needs = append(needs, prefilter.Literal(string(run), t.ignoreCase)...)
		run = run[:0]
	}
	for first := true; !t.branchEnds(); first = false {
		start := t.out.Len()
		a := t.atom(first)
		least, repeated, star := t.repetition()
		if repeated && a.kind != group && t.questioned() && !t.perl {
			least = 0
			star = true
		}
		switch {
		case repeated && a.kind == assertion:
			process.GiveUp("has a pattern that repeats an anchor")
		case repeated && !lex.ASCII(a.text):
			process.RequireASCII(a.text, "repetition")
		case repeated && a.kind == group:
			t.ambiguous = true
			written := t.out.String()[start:]
			inside := written[:strings.LastIndexByte(written, ')')]
			t.anchored = t.anchored || strings.ContainsAny(inside, "^$")
			t.nested = t.nested || (!strings.HasSuffix(written, "?") && strings.ContainsAny(inside, "*+?{|"))
		case a.kind == wide && !star:
			t.locale = max(t.locale, toAny)
		}
		if least > 0 {
			run = append(run, a.text...)
			needs = append(needs, a.needs...)
		}
		if repeated || a.kind != literal {
			endRun()
		}
	}
	endRun()
	return needs
}

// questioned reads a ? after * or +.
// To Perl it asks for the shortest match; to GNU it is one more repetition.
func (t *translator) questioned() bool {
	defined := t.extended && (process.GNU || t.perl)
	if !defined || !strings.ContainsAny(t.last(), "*+") || !t.take("?") {
		return false
	}
	if t.perl {
		t.out.WriteByte('?')
	} else {
		atom := t.out.String()[:t.out.Len()-1]
		t.out.Reset()
		t.out.WriteString(atom + "*")
	}
	return true
}

// atPlainBrace reports whether a { is next that GNU's grep -E takes for itself, since
// no count follows.
func (t *translator) atPlainBrace() bool {
	if !t.grep || !process.GNU || !t.extended || t.perl || len(t.rest) < 2 || t.rest[0] != '{' {
		return false
	}
	followsAtom := t.out.Len() > 0 && !strings.ContainsAny(t.last(), "(|^$b")
	return followsAtom && strings.ContainsAny(t.rest[1:2], ` :"`)
}

// last returns the last byte written.
func (t *translator) last() string { return t.out.String()[t.out.Len()-1:] }

func (t *translator) repetition() (least int, repeated, star bool) {
	switch {
	case strings.HasPrefix(t.rest, "*"):
		t.rest = t.rest[1:]
		t.out.WriteByte('*')
		return 0, true, true
	case t.take("+"):
		t.out.WriteByte('+')
		return 1, true, false
	case t.take("?"):
		t.out.WriteByte('?')
		return 0, true, false
	case !t.atPlainBrace() && t.take("{"):
		return t.interval(), true, false
	}
	return 1, false, false
}

func (t *translator) interval() (least int) {
	closing := `\}`
	if t.extended {
		closing = "}"
	}
	bounds, rest, closed := strings.Cut(t.rest, closing)
	low, high, _ := strings.Cut(bounds, ",")
	least, okLow := lex.Integer(low)
	most, okHigh := lex.Integer(high)
	if high == "" {
		most = least
		okHigh = true
	}
	if !closed || !okLow || !okHigh || least < 0 || least > most || most > 255 {
		process.GiveUp("has a pattern with an unclear {")
	}
	t.budget.Spend(most * (64 + t.out.Len()))
	t.rest = rest
	t.out.WriteString("{" + bounds + "}")
	return least
}
