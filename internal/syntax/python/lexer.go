package python

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	newlineToken
	indentToken
	dedentToken
	nameToken
	numberToken
	quoteToken // the prefix and opening quote of a string, whose rest the parser reads
	symbolToken
)

// lexer holds one token. A copy of it is a place to which the parser can go back.
type lexer struct {
	module *Module
	source string
	next   int // the offset after the token
	line   int32

	kind tokenKind
	text string // empty for a token of layout
	pos  Pos

	fresh    bool // no token has been read on this logical line
	brackets int  // how many are open
	comments int  // how many have been passed
	indent   *indentation
}

// indentation is that of an open block. Tabs must give the same blocks whether they count 8 or 1.
type indentation struct {
	wide, narrow int
	outer        *indentation
}

// advance reads the next token.
func (l *lexer) advance() {
	l.text = ""
	if l.fresh && l.layout() {
		return
	}
	l.skipSpace()
	start := l.next
	l.pos = Pos{l.line, int32(start)}
	if start == len(l.source) || l.source[start] == '\n' {
		l.kind = newlineToken
		l.fresh = true
		return
	}
	switch c := l.source[start]; {
	case digit(c), c == '.' && digit(l.peek(1)):
		l.number()
	case nameByte(c):
		l.word()
	case c == '"', c == '\'':
		l.quote()
	default:
		l.symbol()
	}
	l.text = l.source[start:l.next]
}

// peek returns a byte after the token, or 0.
func (l *lexer) peek(ahead int) byte {
	if l.next+ahead < len(l.source) {
		return l.source[l.next+ahead]
	}
	return 0
}

// layout passes over blank lines, and reports whether it has made a token of the indentation.
func (l *lexer) layout() bool {
	var here, open indentation
	for start := l.next; ; {
		switch l.peek(0) {
		case ' ':
			here.wide++
		case '\t':
			here.wide += 8 - here.wide%8
		case '#':
			l.skipComment()
			continue
		case '\n':
			l.line++
			start = l.next + 1
			here.wide = 0
		case '\\':
			fail(Pos{Line: l.line}, "a line that starts with a backslash")
		default:
			l.pos = Pos{l.line, int32(l.next)}
			if here.narrow = l.next - start; l.next == len(l.source) {
				here = indentation{}
			}
			if l.indent != nil {
				open = *l.indent
			}
			return l.nest(here, open)
		}
		l.next++
	}
}

func (l *lexer) nest(here, open indentation) bool {
	switch {
	case here.wide > open.wide && here.narrow > open.narrow && l.kind == newlineToken:
		l.kind = indentToken
		l.indent = &indentation{here.wide, here.narrow, l.indent}
		l.fresh = false
	case here.wide < open.wide:
		l.kind = dedentToken
		l.indent = open.outer
		l.next -= here.narrow // to measure it again
	case here.wide != open.wide || here.narrow != open.narrow:
		fail(l.pos, "indentation that matches no block")
	case l.next == len(l.source):
		l.kind = endToken
	default:
		l.fresh = false
		return false
	}
	return true
}

func (l *lexer) skipComment() {
	comment, _, _ := strings.Cut(l.source[l.next:], "\n")
	l.next += len(comment)
	l.comments++
}

func (l *lexer) skipSpace() {
	for {
		switch c := l.peek(0); {
		case c == ' ', c == '\t':
			l.next++
		case c == '#':
			l.skipComment()
		case c == '\n' && l.brackets > 0:
			l.next++
			l.line++
		case c == '\\' && l.peek(1) == '\n' && l.peek(2) != 0:
			l.next += 2
			l.line++
		default:
			return
		}
	}
}

func digit(c byte) bool { return '0' <= c && c <= '9' }

func nameByte(c byte) bool {
	return ('a' <= c|0x20 && c|0x20 <= 'z') || c == '_' || digit(c) || c >= utf8.RuneSelf
}

// word reads a name, a keyword, or the start of a string with a prefix.
func (l *lexer) word() {
	start := l.next
	var bits byte
	for c := l.peek(0); nameByte(c); c = l.peek(0) {
		bits |= c
		l.next++
	}
	word := l.source[start:l.next]
	if c := l.peek(0); (c == '"' || c == '\'') && len(word) <= 2 {
		switch strings.ToLower(word) {
		case "r", "u", "b", "f", "rb", "br", "rf", "fr":
			l.quote()
			return
		}
	}
	if bits >= utf8.RuneSelf {
		for _, r := range word {
			if r >= utf8.RuneSelf && !unicode.IsLetter(r) {
				fail(l.pos, "an invalid character")
			}
		}
		l.module.flag(l.pos, 0, latest, "a name that is not ASCII") // Python would normalize it
	}
	l.kind = nameToken
	switch word {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class",
		"continue", "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if",
		"import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try",
		"while", "with", "yield":
		l.kind = symbolToken
	case "__debug__", "__peg_parser__":
		l.module.flag(l.pos, 0, latest, "a name that the compiler treats specially")
	}
}

func (l *lexer) quote() {
	l.kind = quoteToken
	if c := l.peek(0); l.peek(1) == c && l.peek(2) == c {
		l.next += 2
	}
	l.next++
}

func (l *lexer) number() {
	const decimal = "0123456789"
	l.kind = numberToken
	start := l.next
	if base := strings.IndexByte("box", l.peek(1)|0x20); base >= 0 && l.peek(0) == '0' {
		l.next += 2
		l.digits([...]string{"01", "01234567", decimal + "abcdefABCDEF"}[base])
	} else {
		if l.peek(0) != '.' {
			l.digits(decimal)
		}
		whole := l.next
		if l.peek(0) == '.' {
			if l.next++; digit(l.peek(0)) {
				l.digits(decimal)
			}
		}
		if l.peek(0)|0x20 == 'e' {
			if l.next++; l.peek(0) == '+' || l.peek(0) == '-' {
				l.next++
			}
			if l.peek(0) == '_' {
				fail(l.pos, "an invalid number")
			}
			l.digits(decimal)
		}
		if l.peek(0)|0x20 == 'j' {
			l.next++
		}
		if l.next == whole && l.source[start] == '0' && strings.Trim(l.source[start:whole], "0_") != "" {
			fail(l.pos, "a number with a leading zero")
		}
	}
	if nameByte(l.peek(0)) || l.next-start > 512 {
		fail(l.pos, "an invalid number")
	}
}

// digits reads one or more, each of which may follow an underscore.
func (l *lexer) digits(allowed string) {
	for more := true; more; more = l.peek(0) == '_' || strings.IndexByte(allowed, l.peek(0)) >= 0 {
		if l.peek(0) == '_' {
			l.next++
		}
		if strings.IndexByte(allowed, l.peek(0)) < 0 {
			fail(l.pos, "an invalid number")
		}
		l.next++
	}
}

func (l *lexer) symbol() {
	l.kind = symbolToken
	size := 1
	switch c := l.peek(0); c {
	case '(', '[', '{':
		l.brackets++
	case ')', ']', '}':
		l.brackets--
	case ',', ';', '~':
	case '.':
		if l.peek(1) == '.' && l.peek(2) == '.' {
			size = 3
		}
	case '*', '/', '<', '>':
		if l.peek(1) == c {
			size++
		}
		fallthrough
	case '+', '-', '%', '&', '|', '^', '@', '=', '!', ':':
		if l.peek(size) == '=' || (c == '-' && l.peek(1) == '>') {
			size++
		}
	default:
		fail(l.pos, "an invalid character")
	}
	l.next += size
}
