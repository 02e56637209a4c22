package bourne

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// On a typed line every branch counts. A script has many uses, and its arguments choose
// one. So at second hand a branch is left out if this run is known not to reach it.

// settle notes how a statement has ended. That of a list, a block or a test is known by now.
func (r *reader) settle(s *syntax.Stmt, own *command.Command) {
	switch s.Cmd.(type) {
	case *syntax.BinaryCmd, *syntax.Block, *syntax.TestClause:
	default:
		r.outcome = command.Undecided
		if own != nil && r.SecondHand() {
			r.outcome = own.Outcome()
		}
	}
	if s.Negated {
		r.outcome = -r.outcome
	}
}

// hasExited reports whether it is exit that has ended the branch, and so the whole script,
// given where the commands of a function or a loop start.
func (r *reader) hasExited(start int) bool {
	stays := func(c *command.Command) bool { return command.Listed("return break continue", c.Program) }
	return r.Left && r.SecondHand() && !slices.ContainsFunc(r.Commands[start:], stays)
}

// test decides the inside of [[ ]].
func (r *reader) test(expr syntax.TestExpr) command.Outcome {
	r.Descend()
	defer r.Ascend()
	word := func(expr syntax.TestExpr) string {
		if w, ok := expr.(*syntax.Word); ok {
			return r.joined(w, bare).Text
		}
		return command.Unknown
	}
	switch expr := expr.(type) {
	case *syntax.Word:
		return command.Compare(word(expr), "!=", "")
	case *syntax.ParenTest:
		return r.test(expr.X)
	case *syntax.UnaryTest:
		switch expr.Op {
		case syntax.TsNot:
			return -r.test(expr.X)
		case syntax.TsEmpStr:
			return -r.test(expr.X)
		case syntax.TsNempStr:
			return r.test(expr.X)
		}
	case *syntax.BinaryTest:
		pattern, _ := expr.Y.(*syntax.Word)
		switch expr.Op {
		case syntax.AndTest:
			return min(r.test(expr.X), r.test(expr.Y))
		case syntax.OrTest:
			return max(r.test(expr.X), r.test(expr.Y))
		case syntax.TsMatch, syntax.TsMatchShort:
			return r.fits(word(expr.X), pattern)
		case syntax.TsNoMatch:
			return -r.fits(word(expr.X), pattern)
		}
		return command.Compare(word(expr.X), expr.Op.String(), word(expr.Y))
	}
	r.substitutions(expr)
	return command.Undecided
}

func (r *reader) fits(text string, pattern *syntax.Word) command.Outcome {
	isExtended := func(part syntax.WordPart) bool { _, is := part.(*syntax.ExtGlob); return is }
	if pattern == nil || slices.ContainsFunc(pattern.Parts, isExtended) {
		return command.Undecided
	}
	return command.Fits(text, r.Concat(r.fields(pattern)).Text)
}

// chosenItems returns the items of a case that may run, and whether one of them must.
func (r *reader) chosenItems(clause *syntax.CaseClause) (items []*syntax.CaseItem, surely bool) {
	text := r.joined(clause.Word, bare).Text
	for _, item := range clause.Items {
		if item.Op != syntax.Break {
			return clause.Items, false // it falls through
		}
		fits := command.Fails
		for _, pattern := range item.Patterns {
			fits = max(fits, r.fits(text, pattern))
		}
		if fits != command.Fails {
			items = append(items, item)
		}
		if fits == command.Succeeds {
			return items, true
		}
	}
	return items, false
}

// argumentLoop goes round a while loop as long as its condition is known to hold and its
// body takes arguments.
func (r *reader) argumentLoop(clause *syntax.WhileClause) {
	if r.optionLoop(clause) {
		return
	}
	for again := true; again; {
		r.stmts(clause.Cond)
		holds := r.outcome
		if clause.Until {
			holds = -holds
		}
		if holds == command.Fails {
			return
		}
		params := len(r.Params)
		again = r.round(clause.Do) && holds == command.Succeeds && len(r.Params) < params
	}
}

// round walks the body of a loop once, and reports whether the loop may go on.
func (r *reader) round(body []*syntax.Stmt) bool {
	start := len(r.Commands)
	r.stmts(body)
	continues := !r.Left || r.Commands[len(r.Commands)-1].Program == "continue"
	r.Left = r.hasExited(start)
	return continues
}

// optionLoop goes round while getopts once for each option, if those are known.
func (r *reader) optionLoop(clause *syntax.WhileClause) bool {
	if len(clause.Cond) != 1 || r.Params == nil {
		return false
	}
	call, ok := clause.Cond[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) != 3 || call.Args[0].Lit() != "getopts" {
		return false
	}
	known := r.joined(call.Args[1], bare).Text
	rest := r.Params[1:]
	for len(rest) > 0 && len(rest[0].Text) > 1 && rest[0].Text[0] == '-' {
		letters := rest[0].Text[1:]
		rest = rest[1:]
		for letters != "" && letters != "-" {
			letter := letters[:1]
			letters = letters[1:]
			if strings.Contains(known, letter+":") {
				if letters == "" && len(rest) > 0 {
					letters, rest = rest[0].Text, rest[1:]
				}
				r.Set("OPTARG", command.Field{Text: letters})
				letters = ""
			}
			r.Set(call.Args[2].Lit(), command.Field{Text: letter})
			if !r.round(clause.Do) {
				return true
			}
		}
	}
	// What follows is shift $((OPTIND-1)), whose arithmetic is not worked out.
	r.Params = slices.Concat(r.Params[:1], rest)
	return true
}

// assigns reports whether a statement gives what it substitutes to variables.
func assigns(statement string) bool {
	rest := strings.TrimLeftFunc(statement, command.InName)
	first := statement[:len(statement)-len(rest)]
	return strings.HasPrefix(rest, "=") || strings.HasPrefix(statement, ". ") ||
		command.Listed("export local declare readonly eval env source", first)
}
