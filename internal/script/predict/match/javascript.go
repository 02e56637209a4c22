package match

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// javascript reads the dialect of JavaScript.
type javascript struct {
	reader
	flags   string
	unicode bool
	closed  uint64 // a bit for each group that has ended
	behind  bool   // the pattern has a look-behind, which is matched backwards
}

// JavaScript reads a pattern as new RegExp does.
// It gives up on one that any Node from 18 on rejects.
func JavaScript(b *process.Budget, source, flags string) *RegExp {
	for i, flag := range flags {
		if !strings.ContainsRune("gimsuy", flag) || strings.ContainsRune(flags[:i], flag) {
			process.Unmodelled("a pattern with the flags", flags)
		}
	}
	j := &javascript{flags: flags, unicode: strings.Contains(flags, "u")}
	j.reader = newReader(b, source)
	if !j.unicode {
		j.rest = splitPairs(source)
	}
	j.fold = strings.Contains(flags, "i")
	j.ecma = true
	j.behind = strings.Contains(source, "(?<=") || strings.Contains(source, "(?<!")
	return &RegExp{Pattern: j.read(j), unicode: j.unicode}
}

func (j *javascript) repetition() (least, most int, found bool) { return j.quantifier(false) }

func (j *javascript) atom() *node {
	if n := j.word(); n != nil {
		return n
	}
	if _, _, found := j.quantifier(false); found {
		process.GiveUp("has a pattern with nothing to repeat")
	}
	switch c := j.char(); c {
	case '(':
		return j.group()
	case '[':
		return j.bracket()
	case '\\':
		return j.escape()
	case '.':
		all := &class{negated: true}
		if !strings.Contains(j.flags, "s") {
			for _, end := range lineEnds {
				all.addRange(end, end)
			}
		}
		return all.node()
	case '^', '$':
		return j.anchor(c == '^')
	default:
		if j.unicode && strings.ContainsRune("{}]", c) {
			process.GiveUp("has a pattern with a stray", string(c))
		}
		return j.literal(c)
	}
}

// word reads several letters at once, as far as none can be repeated. It may return nil.
func (j *javascript) word() *node {
	size := 0
	for size < len(j.rest) && lex.WordByte(j.rest[size]) {
		size++
	}
	if size < len(j.rest) && strings.IndexByte("*+?{", j.rest[size]) >= 0 {
		size--
	}
	if size < 1 {
		return nil
	}
	n := &node{op: opText, text: j.rest[:size], fold: j.fold}
	if j.fold {
		n.text = strings.ToLower(n.text)
	}
	j.rest = j.rest[size:]
	return n
}

const lineEnds = "\n\r\u2028\u2029"

func (j *javascript) anchor(start bool) *node {
	multiline := strings.Contains(j.flags, "m")
	return where(func(text string, at int) bool {
		beside, size := utf8.DecodeRuneInString(text[at:])
		if start {
			beside, size = utf8.DecodeLastRuneInString(text[:at])
		}
		return size == 0 || (multiline && strings.ContainsRune(lineEnds, beside))
	})
}

// group reads what follows an opening parenthesis.
func (j *javascript) group() *node {
	if n := j.lookAround(); n != nil {
		return n
	}
	name := ""
	switch {
	case j.take("?:"):
		return j.enclosed()
	case j.take("?<"):
		name = lex.Word(j.rest)
		if slices.Contains(j.Names, name) || lex.Digit(name[0]) || !j.take(name+">") {
			process.GiveUp("has a pattern with an invalid name")
		}
	}
	n := j.capture(name)
	j.closed |= 1 << n.index
	return n
}

func (j *javascript) escape() *node {
	switch {
	case j.take("b"):
		return j.boundary(true)
	case j.take("B"):
		return j.boundary(false)
	case j.rest != "" && '1' <= j.rest[0] && j.rest[0] <= '9':
		group := int(j.char() - '0')
		if j.closed>>group&1 == 0 || j.behind || (j.rest != "" && lex.Digit(j.rest[0])) {
			process.Unmodelled("this back-reference")
		}
		return &node{op: opRefer, index: int32(group), fold: j.fold}
	case j.atNamedClass():
		named := &class{fold: j.fold && j.unicode}
		j.addNamedClass(named)
		return named.node()
	}
	return j.literal(j.escaped())
}

func (j *javascript) boundary(wanted bool) *node {
	widerWords := j.fold && j.unicode
	return where(func(text string, at int) bool {
		if widerWords && strings.ContainsAny(text[max(0, at-3):min(len(text), at+3)], foldsToASCII) {
			giveUpFolding()
		}
		before := at > 0 && lex.WordByte(text[at-1])
		after := at < len(text) && lex.WordByte(text[at])
		return (before != after) == wanted
	})
}

func (j *javascript) atNamedClass() bool {
	property := j.unicode && strings.HasPrefix(j.rest, "p")
	return property || (j.rest != "" && strings.IndexByte("dswDSW", j.rest[0]) >= 0)
}

// addNamedClass reads the \d, \s, \w, \p or opposite that follows a backslash.
func (j *javascript) addNamedClass(c *class) {
	none := func(rune) bool { return false }
	switch letter := j.char(); letter | 0x20 {
	case 'd':
		c.addNamed("09", none, letter == 'D')
	case 's':
		c.addNamed("\t\r  ", JavaScriptSpace, letter == 'S')
	case 'w':
		c.addNamed("09AZ__az", none, letter == 'W')
	default:
		c.addNamed(j.property(), func(rune) bool {
			process.Unmodelled(`\p on text that is not ASCII`)
			return false
		}, false)
	}
}

// property reads what follows \p, and returns its ASCII members.
func (j *javascript) property() (ends string) {
	switch {
	case j.take("{L}"), j.take("{Letter}"):
		return "AZaz"
	case j.take("{N}"), j.take("{Number}"):
		return "09"
	case !j.take("{M}") && !j.take("{Extended_Pictographic}") && !j.take("{Emoji_Presentation}"):
		process.Unmodelled(`this \p in a pattern`)
	}
	return ""
}

// JavaScriptSpace reports whether \s matches a character, and trim removes it.
func JavaScriptSpace(r rune) bool { return r == '\ufeff' || (unicode.IsSpace(r) && r != '\u0085') }

// escaped reads the character that follows a backslash.
func (j *javascript) escaped() rune {
	c := j.char()
	if i := strings.IndexRune("bfnrtv", c); i >= 0 {
		return rune("\b\f\n\r\t\v"[i])
	}
	switch {
	case c == 'x':
		return j.code(2, "")
	case c == 'u' && j.unicode && j.take("{"):
		return j.code(strings.IndexByte(j.rest, '}'), "}")
	case c == 'u':
		return j.code(4, "")
	case c == '0' && (j.rest == "" || !lex.Digit(j.rest[0])):
		return 0
	case strings.ContainsRune("0123456789ck", c),
		j.unicode && !strings.ContainsRune(`^$\.*+?()[]{}|/`, c):
		process.Unmodelled(`the escape \`+string(c), "in a pattern")
	}
	return c
}

func (j *javascript) code(digits int, closing string) rune {
	code, err := strconv.ParseUint(j.rest[:max(0, min(digits, len(j.rest)))], 16, 31)
	half := utf16.IsSurrogate(rune(code))
	if err != nil || digits > len(j.rest) || code > unicode.MaxRune || (half && j.unicode) {
		process.Unmodelled("this escape in a pattern")
	}
	j.rest = j.rest[digits+len(closing):]
	if half {
		return lastPlane + rune(code)
	}
	return rune(code)
}

// bracket reads what follows a [.
func (j *javascript) bracket() *node {
	c := &class{negated: j.take("^"), fold: j.fold}
	for !j.take("]") {
		from := j.member(c)
		to := from
		if !strings.HasPrefix(j.rest, "-]") && j.take("-") {
			to = j.member(c)
			if (from < 0 || to < 0) && !j.unicode { // as in [\w-.], where the - is a member
				c.addRange('-', '-')
				from = max(from, to)
				to = from
			} else if from < 0 || to < from {
				process.GiveUp("has a pattern with an invalid range")
			}
		}
		if from >= 0 {
			j.addUnits(c, from, to)
		}
	}
	return c.node()
}

// addUnits adds a range, with the stand-ins of the surrogates within it.
func (j *javascript) addUnits(c *class, from, to rune) {
	c.addRange(from, to)
	if !j.unicode && from <= 0xdfff && to >= 0xd800 {
		c.addRange(lastPlane+max(from, 0xd800), lastPlane+min(to, 0xdfff))
	}
}

// member reads one UTF-16 unit or character within brackets, or adds a named class and returns -1.
func (j *javascript) member(c *class) (r rune) {
	switch {
	case !j.take(`\`):
		r = j.char()
	case j.atNamedClass():
		j.addNamedClass(c)
		return -1
	case j.take("-"):
		return '-'
	default:
		r = j.escaped()
	}
	if !j.unicode && r >= lastPlane {
		r -= lastPlane
	}
	return r
}
