package transcript

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

// scanner checks a line of JSON and picks from it in the same pass. A library
// needs one pass to check it and one more for each level of nesting, which made
// reading the larger part of a replay. It accepts what gjson.Valid does.
//
// After a fault every method returns at once, with zero values.
type scanner struct {
	text  string
	at    int
	depth int
	fault string
}

func (s *scanner) fail(cause string) {
	if s.fault == "" {
		s.fault = cause
	}
	s.at = len(s.text)
}

const invalidJSON = "not valid JSON, or cut short"

// next skips space, and returns the byte after it, or 0 at the end.
func (s *scanner) next() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' || (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
			return c
		}
	}
	return 0
}

func (s *scanner) accept(c byte) bool {
	if s.next() != c {
		return false
	}
	s.at++
	return true
}

// end checks that nothing follows the value.
func (s *scanner) end() {
	if s.next(); s.at < len(s.text) {
		s.fail(invalidJSON)
	}
}

// members yields the keys of an object. The caller takes each key's value with
// one call of a method. Any other value is skipped.
func (s *scanner) members() iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := s.enter('{', '}'); more; more = s.more('}') {
			if !yield(s.key()) {
				return
			}
		}
	}
}

// enter steps into an object or an array, and reports whether it holds anything.
func (s *scanner) enter(open, closing byte) bool {
	if !s.accept(open) {
		s.skip()
		return false
	}
	if s.depth == event.MaxNesting {
		s.fail("nested too deeply")
		return false
	}
	if s.accept(closing) {
		return false
	}
	s.depth++
	return true
}

// more reports whether another member or element follows.
func (s *scanner) more(closing byte) bool {
	if s.accept(',') {
		return true
	}
	if s.depth--; !s.accept(closing) {
		s.fail(invalidJSON)
	}
	return false
}

func (s *scanner) key() string {
	if s.next() != '"' {
		s.fail(invalidJSON)
	}
	key := s.string()
	if !s.accept(':') {
		s.fail(invalidJSON)
	}
	return key
}

// string takes a value, and returns its text if it is a string.
func (s *scanner) string() string {
	if s.next() != '"' {
		s.skip()
		return ""
	}
	start := s.at
	switch escaped := s.skipString(); {
	case s.fault != "":
		return ""
	case escaped:
		return gjson.Parse(s.text[start:s.at]).Str
	}
	return s.text[start+1 : s.at-1]
}

func (s *scanner) bool() bool { return s.raw() == "true" }

// raw takes a value, and returns it as JSON.
func (s *scanner) raw() string {
	s.next()
	start := s.at
	s.skip()
	return s.text[start:s.at]
}

func (s *scanner) skip() {
	switch s.next() {
	case '"':
		s.skipString()
	case '{':
		for more := s.enter('{', '}'); more; more = s.more('}') {
			s.key()
			s.skip()
		}
	case '[':
		for more := s.enter('[', ']'); more; more = s.more(']') {
			s.skip()
		}
	default:
		s.skipWord()
	}
}

// skipWord takes a number, true, false or null.
func (s *scanner) skipWord() {
	start := s.at
	for ; s.at < len(s.text); s.at++ {
		c := s.text[s.at]
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'E' {
			break
		}
	}
	if word := s.text[start:s.at]; word != "false" && word != "null" && !gjson.Valid(word) {
		s.fail(invalidJSON)
	}
}

func (s *scanner) skipString() (escaped bool) {
	text := s.text
	for i := plainUntil(text, s.at+1); i < len(text); i = plainUntil(text, i) {
		if text[i] == '"' {
			s.at = i + 1
			return escaped
		}
		size := escapeSize(text[i:])
		if size == 0 {
			break
		}
		i += size
		escaped = true
	}
	s.fail(invalidJSON)
	return false
}

// escapeSize returns the length of the escape that text starts with, or 0.
func escapeSize(text string) int {
	if len(text) < 2 || text[0] != '\\' {
		return 0
	}
	switch text[1] {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return 2
	case 'u':
		if len(text) >= 6 && strings.Trim(text[2:6], "0123456789abcdefABCDEF") == "" {
			return 6
		}
	}
	return 0
}

// plainUntil finds the next quote, backslash or control character, eight bytes at a time.
func plainUntil(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		b := text[i : i+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		// Subtracting sets the high bit of the first byte that is too small, or that XOR made zero.
		quotes := (word ^ ones*'"') - ones
		backslashes := (word ^ ones*'\\') - ones
		controls := word - ones*' '
		if found := (quotes | backslashes | controls) &^ word & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && text[i] != '"' && text[i] != '\\' && text[i] >= ' ' {
		i++
	}
	return i
}
