package match

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// Set is a set of ASCII characters.
type Set [2]uint64

// Has reports whether c is in the set.
func (s *Set) Has(c byte) bool { return c < 128 && s[c/64]&(1<<(c%64)) != 0 }

func (s *Set) add(from, to byte) {
	for c := from; c <= to; c++ {
		s[c/64] |= 1 << (c % 64)
	}
}

// Class returns the ASCII members of a named class, as the two ends of each range.
func Class(name string) string {
	for _, class := range [...][2]string{
		{"alnum", "09AZaz"}, {"alpha", "AZaz"}, {"blank", "\t\t  "}, {"cntrl", "\x00\x1f\x7f\x7f"},
		{"digit", "09"}, {"graph", "!~"}, {"lower", "az"}, {"print", " ~"}, {"punct", "!/:@[`{~"},
		{"space", "\t\r  "}, {"upper", "AZ"}, {"xdigit", "09AFaf"},
	} {
		if class[0] == name {
			return class[1]
		}
	}
	process.Unmodelled("the character class", name)
	return ""
}

// bracket is a bracket expression.
type bracket struct {
	Set
	negated bool
	locale  sensitivity
}

// parseBracket reads what follows "[" and its sign of negation, and returns the text after "]".
// In a glob a backslash escapes; in a regular expression it stands for itself.
func parseBracket(text string, glob bool) (b bracket, rest string) {
	members, _, _ := strings.Cut(text, "]")
	colons := len(members) > 1 && strings.HasPrefix(members, ":") && strings.HasSuffix(members, ":")
	if colons && !strings.Contains(members, "[:") {
		process.GiveUp("has a character class outside brackets")
	}
	for first := true; ; first = false {
		switch {
		case text == "":
			process.GiveUp("has a pattern with an unclosed [")
		case text[0] == ']' && !first:
			return b, text[1:]
		case strings.HasPrefix(text, "[:"):
			text = b.class(text[len("[:"):])
		case strings.HasPrefix(text, "[."), strings.HasPrefix(text, "[="):
			process.Unmodelled("a collating element")
		case text[0] == '-' && !first && !strings.HasPrefix(text, "-]"):
			process.GiveUp("has an unclear - in brackets")
		default:
			text = b.member(text, glob)
		}
	}
}

func (b *bracket) class(text string) (rest string) {
	name, rest, _ := strings.Cut(text, ":]")
	for ends := Class(name); ends != ""; ends = ends[2:] {
		b.add(ends[0], ends[1])
	}
	b.locale = max(b.locale, toLetters)
	if lex.Listed(name, "punct print graph cntrl") {
		b.locale = toAny
	}
	return rest
}

// member reads one character, or one range.
func (b *bracket) member(text string, glob bool) (rest string) {
	if glob && text[0] == '\\' && len(text) > 1 {
		text = text[1:]
	}
	from, to, rest := text[0], text[0], text[1:]
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
		to, rest = rest[1], rest[2:]
		within := func(low, high byte) bool { return low <= from && from <= to && to <= high }
		letters := within('a', 'z') || within('A', 'Z')
		collated := glob && !process.GNU              // by bash before version 5
		single := !glob && from == '\\' && to == '\\' // from \-\., meant as two escapes
		if !single && !within('0', '9') && (!letters || collated) {
			process.GiveUp("has a range whose members depend on the locale")
		}
		b.locale = toAny
	}
	process.RequireASCII(text[:1], "brackets")
	b.add(from, to)
	return rest
}

// InBrackets reports whether the start of a regular expression ends within a bracket expression.
func InBrackets(start string) bool {
	for start != "" {
		c := start[0]
		start = start[1:]
		if c == '\\' && start != "" {
			start = start[1:]
		}
		if c != '[' {
			continue
		}
		start = strings.TrimPrefix(strings.TrimPrefix(start, "^"), "]")
		for !strings.HasPrefix(start, "]") {
			if start == "" {
				return true
			}
			if strings.HasPrefix(start, "[:") {
				_, start, _ = strings.Cut(start, ":]")
			} else {
				start = start[1:]
			}
		}
	}
	return false
}
