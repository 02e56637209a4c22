// Package scan reads the tokens of small programs, such as those of jq and awk.
package scan

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// Scanner reads the text of a small program, for a parser that gives up on all that it
// does not know.
type Scanner struct {
	Rest     string
	Language string
	Blanks   string // skipped between tokens
	process.Depth
}

// Reject gives up on the program.
func (s *Scanner) Reject() {
	near, _, _ := strings.Cut(s.Rest[:min(24, len(s.Rest))], "\n")
	process.Unmodelled(s.Language, "near `"+strings.ToValidUTF8(near, "")+"`")
}

// Skip passes over blanks.
func (s *Scanner) Skip() { s.Rest = strings.TrimLeft(s.Rest, s.Blanks) }

// At reports whether a token is next. A word must be there whole.
func (s *Scanner) At(token string) bool {
	s.Skip()
	if lex.WordByte(token[0]) {
		return lex.Word(s.Rest) == token
	}
	return strings.HasPrefix(s.Rest, token)
}

// Take consumes a token if it is next.
func (s *Scanner) Take(token string) bool {
	if !s.At(token) {
		return false
	}
	s.Rest = s.Rest[len(token):]
	return true
}

// TakeAny consumes the first of some space-separated tokens that is next, and returns it.
func (s *Scanner) TakeAny(tokens string) string {
	for token := range strings.FieldsSeq(tokens) {
		if s.Take(token) {
			return token
		}
	}
	return ""
}

// Expect consumes a token that must be next.
func (s *Scanner) Expect(token string) {
	if !s.Take(token) {
		s.Reject()
	}
}

// Name consumes the identifier that must be next.
func (s *Scanner) Name() string {
	s.Skip()
	name := lex.Word(s.Rest)
	if name == "" || lex.Digit(name[0]) {
		s.Reject()
	}
	s.Rest = s.Rest[len(name):]
	return name
}

// Number consumes a whole number if one is next.
func (s *Scanner) Number() (n int, found bool) {
	s.Skip()
	word := lex.Word(s.Rest)
	n, found = lex.Integer(word)
	if found {
		s.Rest = s.Rest[len(word):]
		if strings.HasPrefix(s.Rest, ".") {
			s.Reject()
		}
	}
	return n, found
}

// Quoted consumes the rest of a string on one line, with the escapes that all the languages share.
// It stops early, and says so, at `\(`.
func (s *Scanner) Quoted(quote byte) (text string, interpolates bool) {
	var out []byte
	for {
		if s.Rest == "" || s.Rest[0] == '\n' || s.Rest == `\` {
			s.Reject()
		}
		c := s.Rest[0]
		s.Rest = s.Rest[1:]
		if c == quote {
			return string(out), false
		}
		if c == '\\' {
			escape := strings.IndexByte(`ntr\"(`+string(rune(quote)), s.Rest[0])
			if escape < 0 {
				s.Reject()
			}
			c, s.Rest = "\n\t\r\\\"('"[escape], s.Rest[1:]
			if c == '(' {
				return string(out), true
			}
		}
		out = append(out, c)
	}
}
