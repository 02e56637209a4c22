package powershell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hookmux/internal/command"
)

// parser turns code into a tree. It has no tokens, since what a character means depends on
// whether a command or an expression holds it.
type parser struct {
	work *command.Analysis // for its limits
	code string
	at   int
	// failed is set at the first fault. The parser then stands at the end, so all loops stop.
	failed bool
}

// parse returns the statements of code. After a fault it returns those that came before.
func parse(work *command.Analysis, code string) (list *node, ok bool) {
	p := &parser{work: work, code: plainPunctuation(code)}
	list = p.statements()
	return list, !p.failed && p.done()
}

// plainPunctuation replaces the typographic marks that PowerShell takes for the plain ones.
func plainPunctuation(code string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '‘', '’', '‚', '‛':
			return '\''
		case '“', '”', '„':
			return '"'
		case '–', '—', '―':
			return '-'
		case '\u00a0', '\ufeff':
			return ' '
		case '\r':
			return '\n'
		}
		return r
	}, strings.ReplaceAll(code, "\r\n", "\n"))
}

func (p *parser) fail() {
	p.failed = true
	p.at = len(p.code)
}

func (p *parser) done() bool { return p.at >= len(p.code) }

func (p *parser) rest() string { return p.code[p.at:] }

// peek returns the byte so far ahead. The code ends as if in newlines.
func (p *parser) peek(ahead int) byte {
	if p.at+ahead >= len(p.code) {
		return '\n'
	}
	return p.code[p.at+ahead]
}

// among reports whether the byte so far ahead is one of a set.
func (p *parser) among(ahead int, set string) bool {
	return strings.IndexByte(set, p.peek(ahead)) >= 0
}

func (p *parser) sees(text string) bool { return strings.HasPrefix(p.rest(), text) }

func (p *parser) take(text string) bool {
	found := p.sees(text)
	if found {
		p.at += len(text)
	}
	return found
}

// takeAny takes the first of a list of operators that comes next, and returns it or "".
func (p *parser) takeAny(list string) string {
	for text := range strings.SplitSeq(list, " ") {
		if p.take(text) {
			return text
		}
	}
	return ""
}

func (p *parser) expect(text string) {
	p.skipLines()
	if !p.take(text) {
		p.fail()
	}
}

// until takes the code before the first of a set of bytes.
func (p *parser) until(set string) string {
	start := p.at
	for !p.done() && !p.among(0, set) {
		p.at++
	}
	return p.code[start:p.at]
}

// skip passes over blanks and comments, within a line or what a backtick joins to it.
func (p *parser) skip() {
	for start := p.at; ; {
		switch {
		case p.among(0, " \t\f\v"):
			p.at++
		case p.take("`\n"):
		case p.sees("#"):
			p.until("\n")
		case p.take("<#"):
			if end := strings.Index(p.rest(), "#>"); end >= 0 {
				p.at += end + len("#>")
			} else {
				p.fail()
			}
		default:
			p.work.Spend(1 + p.at - start)
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skip(); p.take("\n"); {
		p.skip()
	}
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// name takes letters, digits and underscores.
func (p *parser) name() string {
	start := p.at
	for !p.done() {
		r, size := utf8.DecodeRuneInString(p.rest())
		if !inName(r) {
			break
		}
		p.at += size
	}
	return p.code[start:p.at]
}

// keyword takes one of the listed words, on this line or a later one, and returns it or "".
func (p *parser) keyword(list string) string {
	start := p.at
	p.skipLines()
	if word := strings.ToLower(p.name()); command.Listed(list, word) && p.among(0, " \t\n;(){}[|") {
		return word
	}
	if !p.failed {
		p.at = start
	}
	return ""
}

// balanced takes the code up to the bracket that closes the present one, and returns its inside.
func (p *parser) balanced(opening, closing byte) string {
	start := p.at + 1
	for depth := 0; !p.done(); {
		switch p.peek(0) {
		case '\'', '"':
			p.quoted()
			continue
		case '#':
			p.skip()
			continue
		case opening:
			depth++
		case closing:
			depth--
		}
		p.at++
		if depth == 0 {
			return p.code[start : p.at-1]
		}
	}
	p.fail()
	return ""
}
