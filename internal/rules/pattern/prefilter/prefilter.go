// Package prefilter rules out a match without compiling the regular expression.
//
// What an expression needs is a list of clauses, and a [Text] that fails one holds no match.
// [Needs] reads the clauses from Go's syntax tree. A parser of another syntax builds them as
// it goes: [Literal] for plain text, [Either] for a choice, and append for a sequence.
package prefilter

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clause lists literals of which every match holds at least one.
// A literal's first byte, exact or anyCase, says how to compare it.
type Clause []string

const (
	exact   = "="
	anyCase = "~"

	// The separators of Encode.
	clauseEnd  = "\x00"
	literalEnd = "\x01"
)

// Literal returns what an expression that matches just text needs.
func Literal(text string, ignoreCase bool) []Clause {
	if text == "" {
		return nil
	}
	return spelling(text, ignoreCase).required()
}

// Either returns what a choice needs, given what each of its branches does.
func Either(branches [][]Clause) []Clause {
	if len(branches) == 1 {
		return branches[0]
	}
	var either Clause
	for _, clauses := range branches {
		if len(clauses) == 0 {
			return nil
		}
		either = append(either, slices.MinFunc(clauses, rarestFirst)...)
	}
	return []Clause{either}
}

// rarestFirst orders clauses by the length of their shortest literal.
func rarestFirst(a, b Clause) int {
	byLength := func(x, y string) int { return len(x) - len(y) }
	return byLength(slices.MinFunc(b, byLength), slices.MinFunc(a, byLength))
}

// Encode writes clauses as one string, which can be stored and used without being decoded.
func Encode(clauses []Clause) string {
	slices.SortStableFunc(clauses, rarestFirst)
	joined := make([]string, len(clauses))
	for i, c := range clauses {
		joined[i] = strings.Join(c, literalEnd)
	}
	return strings.Join(joined, clauseEnd)
}

// Text is a string in which literals are sought. Its case is folded at most once.
type Text struct {
	Value  string
	folded string
}

// Satisfies reports whether the text holds a literal of a clause.
func (t *Text) Satisfies(c Clause) bool { return slices.ContainsFunc(c, t.holds) }

// SatisfiesEncoded reports whether the text satisfies all the clauses that Encode was given.
func (t *Text) SatisfiesEncoded(clauses string) bool {
	for clauses != "" {
		var clause string
		clause, clauses, _ = strings.Cut(clauses, clauseEnd)
		if !t.holdsOneOf(clause) {
			return false
		}
	}
	return true
}

func (t *Text) holdsOneOf(literals string) bool {
	for literal := range strings.SplitSeq(literals, literalEnd) {
		if t.holds(literal) {
			return true
		}
	}
	return false
}

func (t *Text) holds(literal string) bool {
	if literal[:1] == exact {
		return strings.Contains(t.Value, literal[1:])
	}
	if t.folded == "" {
		t.folded = fold(t.Value)
	}
	return strings.Contains(t.folded, literal[1:])
}

// fold maps each rune to the least of those that (?i) takes for the same.
func fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToUpper(s)
	}
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf {
			return unicode.ToUpper(r)
		}
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, s)
}
