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
	if all := spellings(re); all != nil {
		return all.required()
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return needs(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return needs(re.Sub[0])
		}
	case syntax.OpConcat:
		return needsInTurn(re.Sub)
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

// needsInTurn is needs for expressions that follow each other. It joins neighbours
// into whole words, since the parser splits "tell|to" into "t" and "ell|o".
func needsInTurn(parts []*syntax.Regexp) (all []clause) {
	run := nothing()
	for _, part := range parts {
		next := spellings(part)
		if longer := run.then(next); longer != nil {
			run = longer
			continue
		}
		all, run = append(all, run.required()...), next
		if next == nil {
			all, run = append(all, needs(part)...), nothing()
		}
	}
	return append(all, run.required()...)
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
	Value     string
	folded    string
	sentences []Text
}

// Sentences returns the text's own sentences, which are worked out once.
func (t *Text) Sentences() []Text {
	if t.sentences == nil {
		for sentence := range Sentences(t.Value) {
			t.sentences = append(t.sentences, Text{Value: sentence})
		}
	}
	return t.sentences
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
