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

func (t *translator) atom(first bool) atom {
	if t.perl && t.perlAtom() {
		return atom{kind: assertion}
	}
	if t.take("(") {
		return t.group()
	}
	if t.rest[0] == '*' || t.at("+") || t.at("?") || (t.at("{") && !t.atPlainBrace()) {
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
	t.anchored = t.anchored || !atEdge || (t.depth > 1 && !leads && !trails)
	t.out.WriteString(char)
	return atom{kind: assertion}
}

func (t *translator) escape() atom {
	if t.rest == "" {
		process.GiveUp("has a pattern that ends in a backslash")
	}
	c := t.rest[0]
	before := t.out.String()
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
	case 'B':
		t.extension()
		t.locale = max(t.locale, toAny) // in the C locale it also holds within a character
		t.out.WriteString(`\B`)
		return atom{kind: assertion}
	case 'b', '<', '>':
		t.extension()
		t.locale = max(t.locale, toLetters)
		// Beside a letter that must be there, either edge of a word is just a boundary.
		opens := t.rest != "" && lex.Letter(t.rest[0]) &&
			!strings.ContainsAny(t.rest[1:min(2, len(t.rest))], `*?{\`)
		closes := before != "" && lex.Letter(before[len(before)-1]) && !strings.HasSuffix(before, `\b`)
		if (c == '<' && !opens) || (c == '>' && !closes) {
			t.locale = always
		}
		t.out.WriteString(`\b`)
		return atom{kind: assertion}
	}
	switch {
	case strings.ContainsRune(`-/"!#%&,:;=@_~ `, rune(c)):
		t.Stray = true
	case strings.ContainsRune("dnrt", rune(c)) && (t.rest == "" || !lex.Digit(t.rest[0])):
		t.Stray = true
		t.locale = always // a letter to one tool, and a control character or a digit to another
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
	t.rest = rest
	set.negated = negated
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
