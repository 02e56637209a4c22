package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A literal test is a list of clauses. Text passes if it holds, from each
// clause, at least one literal. A literal's first byte says how to compare it.
const (
	clauseEnd  = "\x00"
	literalEnd = "\x01"
	exact      = "="
	anyCase    = "~"
)

type clause []string

// needs returns clauses that every match of re satisfies.
func needs(re *syntax.Regexp) []clause {
	switch re.Op {
	case syntax.OpLiteral:
		literal := string(re.Rune)
		// U+FFFD also matches invalid bytes, which a search for it would miss.
		if strings.ContainsAny(literal, clauseEnd+literalEnd+"\uFFFD") {
			return nil
		}
		if re.Flags&syntax.FoldCase != 0 {
			return []clause{{anyCase + fold(literal)}}
		}
		return []clause{{exact + literal}}
	case syntax.OpCapture, syntax.OpPlus:
		return needs(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return needs(re.Sub[0])
		}
	case syntax.OpConcat:
		var all []clause
		for _, sub := range re.Sub {
			all = append(all, needs(sub)...)
		}
		return all
	case syntax.OpAlternate:
		var either clause
		for _, sub := range re.Sub {
			clauses := needs(sub)
			if len(clauses) == 0 {
				return nil
			}
			either = append(either, slices.MinFunc(clauses, rarestFirst)...)
		}
		return []clause{either}
	}
	return nil
}

// rarestFirst orders clauses by the length of their shortest literal.
func rarestFirst(a, b clause) int {
	byLength := func(x, y string) int { return len(x) - len(y) }
	return byLength(slices.MinFunc(b, byLength), slices.MinFunc(a, byLength))
}

func encode(clauses []clause) string {
	slices.SortStableFunc(clauses, rarestFirst)
	joined := make([]string, len(clauses))
	for i, c := range clauses {
		joined[i] = strings.Join(c, literalEnd)
	}
	return strings.Join(joined, clauseEnd)
}

// Text is a string that many expressions are tried on.
type Text struct {
	Value  string
	folded string
}

func (t *Text) holds(test string) bool {
	for test != "" {
		var either string
		either, test, _ = strings.Cut(test, clauseEnd)
		if !t.holdsOneOf(either) {
			return false
		}
	}
	return true
}

func (t *Text) holdsOneOf(literals string) bool {
	for literal := range strings.SplitSeq(literals, literalEnd) {
		haystack := t.Value
		if literal[:1] == anyCase {
			if t.folded == "" {
				t.folded = fold(t.Value)
			}
			haystack = t.folded
		}
		if strings.Contains(haystack, literal[1:]) {
			return true
		}
	}
	return false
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
