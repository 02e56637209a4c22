package match

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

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

type atomKind uint8

const (
	literal atomKind = iota
	narrow           // one ASCII character of a set
	wide             // one character, which in the C locale is one byte
	group
	assertion
)

type atom struct {
	kind  atomKind
	text  string // of a literal
	needs []prefilter.Clause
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
			least, star = 0, true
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
			t.nested = t.nested || !strings.HasSuffix(written, "?") && strings.ContainsAny(inside, "*+?{|")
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

// questioned reads a ? after * or +. To Perl it asks for the shortest match; to GNU it is one more repetition.
func (t *translator) questioned() bool {
	if !t.extended || !process.GNU && !t.perl || !strings.ContainsAny(t.last(), "*+") || !t.take("?") {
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

// atPlainBrace reports whether a { is next that GNU's grep -E takes for itself, since no count follows.
func (t *translator) atPlainBrace() bool {
	if !t.grep || !process.GNU || !t.extended || t.perl || len(t.rest) < 2 || t.rest[0] != '{' {
		return false
	}
	return strings.ContainsAny(t.rest[1:2], ` :"`) && t.out.Len() > 0 && !strings.ContainsAny(t.last(), "(|^$b")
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
		most, okHigh = least, true
	}
	if !closed || !okLow || !okHigh || least < 0 || least > most || most > 255 {
		process.GiveUp("has a pattern with an unclear {")
	}
	t.budget.Spend(most * (64 + t.out.Len()))
	t.rest = rest
	t.out.WriteString("{" + bounds + "}")
	return least
}

func (t *translator) atom(first bool) atom {
	if t.perl && t.perlAtom() {
		return atom{kind: assertion}
	}
	if t.take("(") {
		return t.group()
	}
	if t.rest[0] == '*' || t.at("+") || t.at("?") || t.at("{") && !t.atPlainBrace() {
		process.GiveUp("has a pattern with nothing to repeat")
	}
	_, size := utf8.DecodeRuneInString(t.rest)
	char := t.rest[:size]
	t.rest = t.rest[size:]
	switch char {
	case ".":
		t.out.WriteByte('.')
		return atom{kind: wide}
	case "[":
		return t.bracket()
	case `\`:
		return t.escape()
	case "^":
		return t.anchor(char, first)
	case "$":
		return t.anchor(char, t.branchEnds())
	}
	return t.literal(char)
}

// group reads what follows an opening parenthesis.
func (t *translator) group() atom {
	t.Groups++
	t.out.WriteByte('(')
	needs := t.alternatives()
	if !t.take(")") {
		process.GiveUp("has a pattern with an unmatched (")
	}
	t.out.WriteByte(')')
	return atom{kind: group, needs: needs}
}

func (t *translator) literal(char string) atom {
	t.out.WriteString(regexp.QuoteMeta(char))
	return atom{kind: literal, text: char}
}

func (t *translator) anchor(char string, atEdge bool) atom {
	if !atEdge && !t.extended {
		if char == "$" && strings.ContainsAny(t.rest[:1], "|)") {
			process.GiveUp("has a pattern with an unclear $")
		}
		return t.literal(char)
	}
	// Within an expression, glibc lets an anchor match beside a newline that the expression consumes.
	leads := char == "^" && strings.Trim(t.out.String(), "(") == ""
	trails := char == "$" && strings.Trim(t.rest, ")") == ""
	t.anchored = t.anchored || !atEdge || t.depth > 1 && !leads && !trails
	t.out.WriteString(char)
	return atom{kind: assertion}
}

func (t *translator) escape() atom {
	if t.rest == "" {
		process.GiveUp("has a pattern that ends in a backslash")
	}
	c, before := t.rest[0], t.out.String()
	t.rest = t.rest[1:]
	switch c {
	case 's', 'S', 'w', 'W':
		t.extension()
		members := "[:space:]]"
		if c|0x20 == 'w' {
			members = "[:alnum:]_]"
		}
		set, _ := parseBracket(members, false)
		set.negated = c < 'a'
		return t.set(set)
	case '`', '\'':
		t.locale = always // to GNU, the start and the end of its buffer
		return atom{kind: assertion}
	case 'b', '<', '>':
		t.extension()
		t.locale = max(t.locale, toLetters)
		// Beside a letter that must be there, either edge of a word is just a boundary.
		opens := t.rest != "" && lex.Letter(t.rest[0]) && !strings.ContainsAny(t.rest[1:min(2, len(t.rest))], `*?{\`)
		closes := before != "" && lex.Letter(before[len(before)-1]) && !strings.HasSuffix(before, `\b`)
		if c == '<' && !opens || c == '>' && !closes {
			t.locale = always
		}
		t.out.WriteString(`\b`)
		return atom{kind: assertion}
	}
	switch {
	case strings.ContainsRune(`-/"!#%&,:;=@_~ `, rune(c)):
		t.Stray = true
	case strings.ContainsRune("dnrt", rune(c)) && (t.rest == "" || !lex.Digit(t.rest[0])):
		t.Stray, t.locale = true, always // a letter to one tool, and a control character or a digit to another
		t.out.WriteByte('.')
		return atom{kind: narrow}
	case !strings.ContainsRune(`\.[]*^$+?(){}|`, rune(c)):
		process.GiveUp(`has the escape \` + string(rune(c)) + ", which implementations read differently")
	}
	if c == '}' && !t.extended {
		process.GiveUp("has a pattern with an unclear }")
	}
	return t.literal(string(rune(c)))
}

func (t *translator) bracket() atom {
	members, negated := strings.CutPrefix(t.rest, "^")
	set, rest := parseBracket(members, false)
	cased := members[:len(members)-len(rest)]
	if t.ignoreCase && (strings.Contains(cased, "[:upper:]") || strings.Contains(cased, "[:lower:]")) {
		t.locale = always
	}
	t.rest, set.negated = rest, negated
	return t.set(set)
}

func (t *translator) set(b bracket) atom {
	t.locale = max(t.locale, b.locale)
	kind := narrow
	t.out.WriteByte('[')
	if b.negated {
		kind = wide
		t.out.WriteByte('^')
	}
	for c := byte(0); c < utf8.RuneSelf; c++ {
		if !b.Has(c) {
			continue
		}
		from := c
		for b.Has(c + 1) {
			c++
		}
		t.out.WriteString(hexEscape(from) + "-" + hexEscape(c))
	}
	t.out.WriteByte(']')
	return atom{kind: kind}
}

func hexEscape(c byte) string { return `\x` + strconv.FormatUint(0x100|uint64(c), 16)[1:] }
