package prefilter

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// mostSpellings bounds the literals that one part of an expression is spelt out into.
const mostSpellings = 16

// nothing is the spellings of an expression that matches only between characters.
func nothing() Clause { return Clause{exact} }

// spellings returns a literal for each text that re can match, or nil if there are many.
func spellings(re *syntax.Regexp) (all Clause) {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpNoWordBoundary,
		syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText:
		return nothing()
	case syntax.OpLiteral:
		return spelling(string(re.Rune), re.Flags&syntax.FoldCase != 0)
	case syntax.OpCapture:
		return spellings(re.Sub[0])
	case syntax.OpConcat:
		all = nothing()
		for _, sub := range re.Sub {
			all = all.then(spellings(sub))
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			some := spellings(sub)
			all = append(all, some...)
			if some == nil || len(all) > mostSpellings {
				return nil
			}
		}
	}
	return all
}

func spelling(literal string, folded bool) Clause {
	switch {
	case strings.ContainsAny(literal, clauseEnd+literalEnd+"\uFFFD"):
		return nil // U+FFFD also matches invalid bytes, which a search for it would miss
	case folded:
		return Clause{anyCase + fold(literal)}
	}
	return Clause{exact + literal}
}

// then returns each of some spellings followed by each of the next, or nil if there are many.
func (c Clause) then(next Clause) (joined Clause) {
	if len(c)*len(next) > mostSpellings {
		return nil
	}
	for _, a := range c {
		for _, b := range next {
			folded := a[:1] == anyCase || b[:1] == anyCase
			joined = append(joined, spelling(a[1:]+b[1:], folded)...)
		}
	}
	return joined
}

// required returns spellings as the clause that a match satisfies, unless one is empty.
func (c Clause) required() []Clause {
	if c == nil || slices.Contains(c, exact) {
		return nil
	}
	return []Clause{c}
}
