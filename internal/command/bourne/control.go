package bourne

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

func (r *reader) ifClause(clause *syntax.IfClause) {
	start := r.Names
	taken := command.Scope{Left: true}
	switched := r.Switches
	defer func() { r.Switches = switched }()
	var failed *syntax.Stmt // the end of the condition before this one
	var tested []*command.Command
	for ; clause != nil; clause = clause.Else {
		r.stmts(clause.Cond)
		holds := r.outcome
		if holds == command.Fails {
			continue
		}
		skipped := r.Scope
		unswitched := slices.Clip(r.Switches)
		if last := len(clause.Cond) - 1; last >= 0 {
			failed = clause.Cond[last]
			tested = r.proven
			r.afterSuccess(func() { r.stmts(clause.Then) })
		} else {
			r.afterFailure(failed, tested, func() { r.stmts(clause.Then) })
		}
		if len(r.Switches) > len(switched) {
			switched = r.Switches
		}
		r.Switches = unswitched
		taken = r.Merge(start, taken, r.Scope)
		r.Scope = skipped
		if len(clause.Cond) == 0 || holds == command.Succeeds { // no other branch is left
			r.Scope = taken
			return
		}
	}
	r.Scope = r.Merge(start, taken, r.Scope)
}

func (r *reader) caseClause(clause *syntax.CaseClause) {
	items := clause.Items
	surely := false
	if r.SecondHand() {
		items, surely = r.chosenItems(clause)
	} else {
		r.substitutions(clause.Word)
	}
	before := r.Scope
	after := r.Scope
	after.Left = after.Left || surely
	for _, item := range items {
		r.Scope = before
		for _, pattern := range item.Patterns {
			r.substitutions(pattern)
		}
		r.stmts(item.Stmts)
		after = r.Merge(before.Names, after, r.Scope)
	}
	r.Scope = after
}

func (r *reader) forClause(clause *syntax.ForClause) {
	loop, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		r.substitutions(clause.Loop)
		r.Repeat([]command.Field{{}}, func(command.Field) { r.stmts(clause.Do) })
		return
	}
	items := r.fields(loop.Items...)
	if !loop.InPos.IsValid() {
		items, _ = r.positional("@")
	}
	if len(items) == 0 && r.SecondHand() {
		return
	}
	exited := false
	r.Repeat(items, func(item command.Field) {
		if start := len(r.Commands); !exited {
			r.Set(loop.Name.Value, item)
			r.stmts(clause.Do)
			exited = r.hasExited(start)
		}
	})
	r.Left = r.Left || exited
}

// whileClause goes round once, or once a line in a loop that reads known input.
func (r *reader) whileClause(clause *syntax.WhileClause) {
	inputs := []command.Field{{Text: r.Stdin.Text}}
	if len(clause.Cond) > 0 && startsWithRead(clause.Cond[0]) {
		inputs = r.Lines(r.Stdin)
	} else if r.SecondHand() {
		r.argumentLoop(clause)
		return
	}
	r.Repeat(inputs, func(input command.Field) {
		r.Stdin.Text = input.Text
		r.stmts(clause.Cond)
		r.stmts(clause.Do)
	})
}

func startsWithRead(s *syntax.Stmt) bool {
	if list, ok := s.Cmd.(*syntax.BinaryCmd); ok {
		s = list.X
	}
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && call.Args[0].Lit() == "read"
}

// afterFailure walks what runs only if s has failed. If s is a cd, that runs where
// the shell was before. What follows still takes the cd to have succeeded.
func (r *reader) afterFailure(s *syntax.Stmt, tested []*command.Command, walk func()) {
	outer := r.Failed
	r.Failed = slices.Clip(tested)
	defer func() { r.Failed = outer }()
	if !isCd(s) {
		walk()
		return
	}
	moved := r.Scope
	r.Dir = moved.OldDir
	r.Visit = 0
	walk()
	if r.Dir == moved.OldDir {
		r.Dir = moved.Dir
		r.Visit = moved.Visit
	}
}

func isCd(s *syntax.Stmt) bool {
	if s == nil || s.Negated {
		return false
	}
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && command.Listed("cd pushd", call.Args[0].Lit())
}
