package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// mostSpellings bounds the literals that one part of an expression is spelt out into.
const mostSpellings = 16

// nothing is the spellings of an expression that matches only between characters.
func nothing() clause { return clause{exact} }

// spellings returns a literal for each text that re can match, or nil if there are many.
func spellings(re *syntax.Regexp) (all clause) {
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
			if all = append(all, some...); some == nil || len(all) > mostSpellings {
				return nil
			}
		}
	}
	return all
}

func spelling(literal string, folded bool) clause {
	switch {
	case strings.ContainsAny(literal, clauseEnd+literalEnd+"\uFFFD"):
		return nil // U+FFFD also matches invalid bytes, which a search for it would miss
	case folded:
		return clause{anyCase + fold(literal)}
	}
	return clause{exact + literal}
}

// then returns each of some spellings followed by each of the next, or nil if there are many.
func (c clause) then(next clause) (joined clause) {
	if len(c)*len(next) > mostSpellings {
		return nil
	}
	for _, a := range c {
		for _, b := range next {
			joined = append(joined, spelling(a[1:]+b[1:], a[:1] == anyCase || b[:1] == anyCase)...)
		}
	}
	return joined
}

// required returns spellings as the clause that a match satisfies, unless one is empty.
func (c clause) required() []clause {
	if slices.Contains(c, exact) {
		return nil
	}
	return []clause{c}
}
