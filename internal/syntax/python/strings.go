package python

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// quoting is how a string is written.
type quoting struct {
	quote                 string
	raw, bytes, formatted bool
}

// strings reads adjacent strings as one.
func (p *parser) strings() Expr {
	joined := FString{Pos: p.pos}
	var first quoting
	formatted := false
	for i := 0; p.kind == quoteToken; i++ {
		prefix := strings.TrimRight(p.text, `"'`)
		q := quoting{quote: p.text[len(prefix):]}
		for _, letter := range prefix {
			q.raw = q.raw || letter|0x20 == 'r'
			q.bytes = q.bytes || letter|0x20 == 'b'
			q.formatted = q.formatted || letter|0x20 == 'f'
		}
		if i == 0 {
			first = q
		}
		if q.bytes != first.bytes {
			fail(p.pos, "bytes joined to a string")
		}
		formatted = formatted || q.formatted
		joined.Parts = p.parts(joined.Parts, q, 0)
		p.next += len(q.quote)
		p.advance()
	}
	if formatted {
		return &FString{joined.Pos, joined.Parts}
	}
	constant := joined.Parts[0].(*Constant)
	if len(joined.Parts) > 1 {
		var text strings.Builder
		for _, part := range joined.Parts {
			text.WriteString(part.(*Constant).Text)
		}
		constant.Text = text.String()
	}
	if first.bytes {
		constant.Kind = Bytes
	}
	return constant
}

// parts reads up to the closing quote or, within some fields, up to the } of the innermost.
func (p *parser) parts(parts []Expr, q quoting, fields int) []Expr {
	for {
		at := p.pos
		if text := p.characters(q, fields > 0); text != "" || !q.formatted {
			parts = append(parts, &Constant{at, Str, text})
		}
		if p.peek(0) != '{' {
			return parts
		}
		parts = p.field(parts, q, fields)
	}
}

// characters reads literal text, up to the closing quote or a brace that means something.
func (p *parser) characters(q quoting, inField bool) string {
	var decoded []byte
	start := p.next
	for {
		switch c := p.peek(0); {
		case c == 0, c == '\n' && len(q.quote) == 1:
			fail(p.pos, "a string that does not end")
		case c == '\n':
			p.line++
		case c >= utf8.RuneSelf && q.bytes:
			fail(p.pos, "bytes that are not ASCII")
		case c == '\\' && q.raw:
			if after := p.peek(1); after == '\\' || after == q.quote[0] || after == '\n' {
				p.line += int32(strings.Count(string(after), "\n"))
				p.next++
			}
		case c == '\\':
			decoded = p.escape(append(decoded, p.source[start:p.next]...), q)
			start = p.next
			continue
		case q.formatted && (c == '{' || c == '}') && p.peek(1) == c && !inField:
			decoded = append(decoded, p.source[start:p.next]...)
			p.next++
			start = p.next
		case q.formatted && c == '}' && !inField:
			fail(p.pos, "a single } in an f-string")
		case q.formatted && (c == '{' || c == '}'),
			c == q.quote[0] && strings.HasPrefix(p.source[p.next:], q.quote):
			if len(decoded) == 0 {
				return p.source[start:p.next]
			}
			return string(append(decoded, p.source[start:p.next]...))
		}
		p.next++
	}
}

// escape reads a backslash and what belongs to it, and appends what they stand for.
func (p *parser) escape(decoded []byte, q quoting) []byte {
	here := Pos{Line: p.line}
	c := p.peek(1)
	p.next += 2
	if i := strings.IndexByte(`abfnrtv\'"`, c); i >= 0 {
		return append(decoded, "\a\b\f\n\r\t\v\\'\""[i])
	}
	var digits string
	base := 16
	switch size := strings.IndexByte("xuU", c); {
	case c == '\n':
		p.line++
		return decoded
	case '0' <= c && c <= '7':
		start := p.next - 1
		for p.next < start+3 && '0' <= p.peek(0) && p.peek(0) <= '7' {
			p.next++
		}
		digits, base = p.source[start:p.next], 8
	case size == 0, size > 0 && !q.bytes:
		if p.peek(2<<size) == 0 {
			fail(here, "an invalid escape sequence")
		}
		digits = p.source[p.next : p.next+2<<size]
		p.next += len(digits)
	case c == 'N' && !q.bytes:
		fail(here, "a character that is given by its name")
	default:
		p.module.flag(here, 12, latest, "an invalid escape sequence")
		p.next--
		return append(decoded, '\\')
	}
	code, err := strconv.ParseUint(digits, base, 31)
	switch {
	case err != nil, code > utf8.MaxRune:
		fail(here, "an invalid escape sequence")
	case !utf8.ValidRune(rune(code)), base == 8 && code > 0xff:
		p.module.flag(here, 0, latest, "an escape sequence for no character")
	case q.bytes:
		return append(decoded, byte(code))
	}
	return utf8.AppendRune(decoded, rune(code))
}

// field reads one of an f-string, from its { to its }, within some others.
func (p *parser) field(parts []Expr, q quoting, within int) []Expr {
	if within > 1 || (within > 0 && p.peek(1) == '{') {
		fail(p.pos, "an f-string that is nested too deeply")
	}
	before := p.lexer
	outer := p.fieldBrackets
	p.advance()
	p.fieldBrackets = p.brackets
	p.advance()
	field := &Field{Pos: p.pos, Value: p.assigned()}
	labelled := p.take("=")
	written := p.source[before.next+1 : p.pos.Offset]
	unusual := strings.Contains(written, q.quote) || strings.Contains(written, `\`) ||
		(len(q.quote) == 1 && strings.Contains(written, "\n")) || p.comments != before.comments
	if unusual {
		p.module.flag(field.Pos, 0, 11, "an f-string that needs Python 3.12")
	}
	if labelled {
		if unusual || within > 0 || strings.ContainsAny(written, "#!") {
			fail(p.pos, "an f-string that versions read differently")
		}
		parts = append(parts, &Constant{field.Pos, Str, written})
	}
	p.next = int(p.pos.Offset)
	if p.peek(0) == '!' && strings.IndexByte("rsa", p.peek(1)) >= 0 {
		field.Conversion = p.peek(1)
		p.next += 2
	}
	if p.peek(0) == ':' {
		p.next++
		start := p.next
		field.Spec = &FString{p.pos, p.parts(nil, q, within+1)}
		if strings.ContainsAny(p.source[start:p.next], "\\\n") {
			fail(p.pos, "an f-string that versions read differently")
		}
	} else if labelled && field.Conversion == 0 {
		field.Conversion = 'r'
	}
	if p.peek(0) != '}' {
		fail(p.pos, "an f-string that lacks a }")
	}
	p.next++
	p.brackets = before.brackets
	p.fieldBrackets = outer
	return append(parts, field)
}
