package command

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// maxRounds is how often nested loops are gone round, all told, before the
// variable of an inner one is taken as unknown instead.
const maxRounds = 128

func (a *analysis) ifClause(clause *syntax.IfClause) {
	start, taken := a.names, scope{left: true}
	switched := a.switches
	defer func() { a.switches = switched }()
	var failed *syntax.Stmt // the end of the condition before this one
	for ; clause != nil; clause = clause.Else {
		a.stmts(clause.Cond)
		skipped, unswitched := a.scope, slices.Clip(a.switches)
		if last := len(clause.Cond) - 1; last >= 0 {
			failed = clause.Cond[last]
			a.stmts(clause.Then)
		} else {
			a.afterFailure(failed, func() { a.stmts(clause.Then) })
		}
		if len(a.switches) > len(switched) {
			switched = a.switches
		}
		a.switches = unswitched
		taken = a.merge(start, taken, a.scope)
		a.scope = skipped
		if len(clause.Cond) == 0 { // else
			a.scope = taken
			return
		}
	}
	a.scope = a.merge(start, taken, a.scope)
}

func (a *analysis) caseClause(clause *syntax.CaseClause) {
	a.substitutions(clause.Word)
	before, after := a.scope, a.scope
	for _, item := range clause.Items {
		a.scope = before
		for _, pattern := range item.Patterns {
			a.substitutions(pattern)
		}
		a.stmts(item.Stmts)
		after = a.merge(before.names, after, a.scope)
	}
	a.scope = after
}

func (a *analysis) forClause(clause *syntax.ForClause) {
	loop, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		a.substitutions(clause.Loop)
		a.repeat([]word{{}}, func(word) { a.stmts(clause.Do) })
		return
	}
	items := a.fields(loop.Items...)
	if !loop.InPos.IsValid() {
		items, _ = a.positional("@")
	}
	a.repeat(items, func(item word) {
		a.set(loop.Name.Value, item)
		a.stmts(clause.Do)
	})
}

// whileClause goes round once, or once a line in a loop that reads known input.
func (a *analysis) whileClause(clause *syntax.WhileClause) {
	inputs := []word{{text: a.stdin.text}}
	if len(clause.Cond) > 0 && startsWithRead(clause.Cond[0]) {
		inputs = a.lines(a.stdin)
	}
	a.repeat(inputs, func(input word) {
		a.stdin.text = input.text
		a.stmts(clause.Cond)
		a.stmts(clause.Do)
	})
}

func startsWithRead(s *syntax.Stmt) bool {
	if list, ok := s.Cmd.(*syntax.BinaryCmd); ok {
		s = list.X
	}
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && call.Args[0].Lit() == "read"
}

// repeat runs the body of a loop for each item, and at least once.
func (a *analysis) repeat(items []word, body func(word)) {
	rounds, left := a.rounds, a.left
	if len(items) == 0 {
		items = []word{{text: someName}}
	}
	if rounds > 1 && rounds*len(items) > maxRounds {
		all := items[0]
		for _, item := range items[1:] {
			all = word{text: either(all.text, item.text), from: a.union(all.from, item.from)}
		}
		items = []word{all}
	}
	a.rounds *= len(items)
	for _, item := range items {
		a.spend(wordCost)
		body(item)
		a.left = left
	}
	a.rounds = rounds
}
