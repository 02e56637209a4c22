package match

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// The flags of Python's re that are modelled, with its values.
const (
	PythonIgnoreCase = 2
	PythonMultiline  = 8
	PythonDotAll     = 16
	PythonUnicode    = 32
	PythonVerbose    = 64
	PythonASCII      = 256
)

// python reads the dialect of Python's re.
type python struct {
	reader
	flags  int
	closed uint64 // a bit for each group that has ended
}

// Python reads a pattern as re.compile does. It gives up on one that any version
// from 3.9 on rejects, warns of, or reads in its own way.
func Python(b *process.Budget, source string, flags int) *Pattern {
	p := &python{reader: newReader(b, source), flags: flags}
	for strings.HasPrefix(p.rest, "(?") {
		after := strings.TrimLeft(p.rest[2:], "aimsux")
		letters := p.rest[2 : len(p.rest)-len(after)]
		if letters == "" || !strings.HasPrefix(after, ")") {
			break
		}
		p.flags |= pythonFlags(letters)
		p.rest = after[1:]
	}
	const alphabets = PythonASCII | PythonUnicode
	const known = PythonIgnoreCase | PythonMultiline | PythonDotAll | PythonVerbose | alphabets
	if p.flags&^known != 0 || p.flags&alphabets == alphabets {
		process.Unmodelled("this flag of a pattern")
	}
	p.fold = p.has(PythonIgnoreCase)
	return p.read(p)
}

func pythonFlags(letters string) (flags int) {
	for _, letter := range letters {
		flags |= 1 << strings.IndexRune(" i msux a", letter)
	}
	return flags
}

func (p *python) has(flag int) bool { return p.flags&flag != 0 }

// skipComments passes over what a verbose pattern ignores.
func (p *python) skipComments() (skipped bool) {
	for length := len(p.rest); p.has(PythonVerbose); {
		p.rest = strings.TrimLeft(p.rest, " \t\n\r\v\f")
		if !strings.HasPrefix(p.rest, "#") {
			return len(p.rest) < length
		}
		var comment string
		if comment, p.rest, _ = strings.Cut(p.rest, "\n"); strings.HasSuffix(comment, `\`) {
			process.Unmodelled("a backslash at the end of a pattern's comment")
		}
	}
	return false
}

func (p *python) repetition() (least, most int, found bool) {
	p.skipComments()
	return p.quantifier(true)
}

func (p *python) atom() *node {
	if p.skipComments() {
		return nil
	}
	if _, _, found := p.quantifier(true); found {
		process.GiveUp("has a pattern with nothing to repeat")
	}
	switch c := p.char(); c {
	case '(':
		return p.group()
	case '[':
		return p.bracket()
	case '\\':
		return p.escape()
	case '.':
		all := &class{negated: true}
		if !p.has(PythonDotAll) {
			all.add('\n', '\n')
		}
		return all.node()
	case '^':
		if p.has(PythonMultiline) {
			return where(func(text string, at int) bool { return at == 0 || text[at-1] == '\n' })
		}
		return where(func(_ string, at int) bool { return at == 0 })
	case '$':
		if p.has(PythonMultiline) {
			return where(func(text string, at int) bool { return at == len(text) || text[at] == '\n' })
		}
		return where(func(text string, at int) bool { return at == len(text) || text[at:] == "\n" })
	default:
		return p.literal(c)
	}
}

// where returns the node of an assertion.
func where(holds func(text string, at int) bool) *node {
	return &node{op: opAssert, holds: holds}
}

// group reads what follows an opening parenthesis.
func (p *python) group() *node {
	if n := p.lookAround(); n != nil {
		if n.op == opBehind && (n.least != n.most || n.most == unbounded) {
			process.GiveUp("has a look-behind with no fixed width")
		}
		return n
	}
	name := ""
	switch {
	case p.take("?P<"):
		name = lex.Word(p.rest)
		if slices.Contains(p.Names, name) || lex.Digit(name[0]) || !p.take(name+">") {
			process.GiveUp("has a pattern with an invalid name")
		}
	case p.take("?P="):
		name = lex.Word(p.rest)
		if !p.take(name + ")") {
			process.GiveUp("has a pattern with an invalid name")
		}
		return p.reference(slices.Index(p.Names, name))
	case p.take("?"):
		return p.scoped()
	}
	n := p.capture(name)
	p.closed |= 1 << n.index
	return n
}

// scoped reads a group that is not recorded, which may have flags of its own.
func (p *python) scoped() *node {
	letters := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "ims"))]
	if !p.take(letters + ":") {
		process.GiveUp("has a pattern with a (? that versions of Python read differently")
	}
	outer := p.flags
	p.flags |= pythonFlags(letters)
	p.fold = p.has(PythonIgnoreCase)
	n := p.enclosed()
	p.flags = outer
	p.fold = p.has(PythonIgnoreCase)
	return n
}

func (p *python) reference(group int) *node {
	if group < 1 || p.closed>>group&1 == 0 {
		process.GiveUp("has a pattern with an invalid back-reference")
	}
	return &node{op: opRefer, index: int32(group), fold: p.fold}
}

func (p *python) escape() *node {
	named := &class{}
	switch {
	case p.take("A"):
		return where(func(_ string, at int) bool { return at == 0 })
	case p.take("Z"):
		return where(func(text string, at int) bool { return at == len(text) })
	case p.take("b"):
		return p.boundary(true)
	case p.take("B"):
		return p.boundary(false)
	case p.namedClass(named):
		return named.node()
	case p.rest != "" && lex.Digit(p.rest[0]) && (len(p.rest) == 1 || !lex.Digit(p.rest[1])):
		return p.reference(int(p.char() - '0'))
	}
	return p.literal(p.escaped())
}

func (p *python) boundary(wanted bool) *node {
	ascii := p.has(PythonASCII)
	word := func(r rune, size int) bool {
		if size <= 1 {
			return size == 1 && lex.WordByte(byte(r))
		}
		return !ascii && PythonAlphanumeric(r)
	}
	return where(func(text string, at int) bool {
		if text == "" && !wanted {
			process.GiveUp(`uses \B on empty text, which versions of Python match differently`)
		}
		edge := word(utf8.DecodeLastRuneInString(text[:at])) != word(utf8.DecodeRuneInString(text[at:]))
		return edge == wanted
	})
}

// namedClass adds \d, \s, \w or an opposite, if one follows the backslash.
func (p *python) namedClass(c *class) bool {
	if p.rest == "" || strings.IndexByte("dswDSW", p.rest[0]) < 0 {
		return false
	}
	letter := p.char()
	ends, beyond := "09AZ__az", PythonAlphanumeric
	switch letter | 0x20 {
	case 'd':
		ends, beyond = "09", func(r rune) bool { return unicode.IsDigit(settled(r)) }
	case 's':
		ends, beyond = "\t\r\x1c ", unicode.IsSpace
		if p.has(PythonASCII) {
			ends = "\t\r  "
		}
	}
	if p.has(PythonASCII) {
		beyond = func(rune) bool { return false }
	}
	c.addNamed(ends, beyond, letter < 'a')
	return true
}

// PythonAlphanumeric reports whether a character is a letter or a number to Python.
func PythonAlphanumeric(r rune) bool { return unicode.IsLetter(settled(r)) || unicode.IsNumber(r) }

// settled returns r if every version of Unicode that Python may know gives it the same category.
func settled(r rune) rune {
	within := func(first, last rune) bool { return first <= r && r <= last }
	alphabets := r < 0x530 || within(0x1e00, 0x1eff) || within(0x3000, 0x30ff)
	eastern := within(0x4e00, 0x9fa5) || within(0xac00, 0xd7a3) || within(0xff01, 0xff5e)
	symbols := within(0x2000, 0x206f) || within(0x20a0, 0x20bf) || within(0x2100, 0x2b4f) ||
		within(0xfe00, 0xfe0f) || !classified(r)
	if !alphabets && !eastern && !symbols {
		process.GiveUp("classifies a character on which versions of Python may differ")
	}
	return r
}

// escaped reads the character that follows a backslash.
func (p *python) escaped() rune {
	c := p.char()
	if i := strings.IndexRune("abfnrtv", c); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i])
	}
	if i := strings.IndexRune("xuU", c); i >= 0 && len(p.rest) >= 2<<i {
		code, err := strconv.ParseUint(p.rest[:2<<i], 16, 31)
		if err == nil && utf8.ValidRune(rune(code)) {
			p.rest = p.rest[2<<i:]
			return rune(code)
		}
	}
	if c < utf8.RuneSelf && (lex.Letter(byte(c)) || lex.Digit(byte(c))) {
		process.Unmodelled(`the escape \`+string(c), "in a pattern")
	}
	return c
}

// bracket reads what follows a [.
func (p *python) bracket() *node {
	warn := func() { process.GiveUp("has a pattern with brackets of which Python warns") }
	if strings.HasPrefix(p.rest, "[") {
		warn()
	}
	c := &class{negated: p.take("^"), fold: p.fold}
	for first := true; first || !p.take("]"); first = false {
		if len(p.rest) > 1 && p.rest[0] == p.rest[1] && strings.IndexByte("-&~|", p.rest[0]) >= 0 {
			warn()
		}
		from := p.member(c)
		to := from
		if !strings.HasPrefix(p.rest, "-]") && p.take("-") {
			if strings.HasPrefix(p.rest, "-") {
				warn()
			}
			if to = p.member(c); from < 0 || to < from {
				process.GiveUp("has a pattern with an invalid range")
			}
		}
		if from >= 0 {
			c.addRange(from, to)
		}
	}
	return c.node()
}

// member reads one character within brackets, or adds a named class and returns -1.
func (p *python) member(c *class) rune {
	switch {
	case !p.take(`\`):
		return p.char()
	case p.namedClass(c):
		return -1
	}
	return p.escaped()
}
