package prefilter

import (
	"regexp/syntax"
)

// Needs returns clauses that every match of re satisfies.
func Needs(re *syntax.Regexp) []Clause {
	if all := spellings(re); all != nil {
		return all.required()
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpPlus:
		return Needs(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return Needs(re.Sub[0])
		}
	case syntax.OpConcat:
		return needsInTurn(re.Sub)
	case syntax.OpAlternate:
		branches := make([][]Clause, len(re.Sub))
		for i, sub := range re.Sub {
			branches[i] = Needs(sub)
		}
		return Either(branches)
	}
	return nil
}

// needsInTurn is Needs for expressions that follow each other. It joins neighbours
// into whole words, since the parser splits "tell|to" into "t" and "ell|o".
func needsInTurn(parts []*syntax.Regexp) (all []Clause) {
	run := nothing()
	for _, part := range parts {
		next := spellings(part)
		if longer := run.then(next); longer != nil {
			run = longer
			continue
		}
		all = append(all, run.required()...)
		run = next
		if next == nil {
			all = append(all, Needs(part)...)
			run = nothing()
		}
	}
	return append(all, run.required()...)
}
