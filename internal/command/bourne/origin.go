package bourne

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// written returns the text of a statement's own command: its assignments, words and
// redirects, and a comment after them. Of a compound command that is only the redirects.
func (r *reader) written(s *syntax.Stmt) string {
	from, to := len(r.code), 0
	cover := func(start, end syntax.Pos) {
		from = min(from, int(start.Offset()))
		to = max(to, min(int(end.Offset()), len(r.code)))
	}
	switch s.Cmd.(type) {
	case *syntax.CallExpr, *syntax.DeclClause:
		cover(s.Cmd.Pos(), s.Cmd.End())
	}
	for _, redirect := range s.Redirs {
		cover(redirect.Pos(), redirect.Word.End()) // a here-document lies beyond other commands
	}
	if from >= to {
		return ""
	}
	if rest := strings.TrimLeft(r.code[to:], " \t"); strings.HasPrefix(rest, "#") {
		comment, _, _ := strings.Cut(rest, "\n")
		to = len(r.code) - len(rest) + len(comment)
	}
	return r.code[from:to]
}

// prove settles which commands have succeeded if a statement has. Those of a list or a
// block are known by now.
func (r *reader) prove(s *syntax.Stmt, own *command.Command) {
	switch s.Cmd.(type) {
	case *syntax.BinaryCmd, *syntax.Block, *syntax.Subshell, *syntax.TimeClause:
	default:
		r.proven = nil
		if own != nil {
			r.proven = []*command.Command{own}
		}
	}
	if s.Negated || s.Background || s.Disown {
		r.proven = nil
	}
}

// afterSuccess walks what runs only if the last statement has succeeded.
func (r *reader) afterSuccess(walk func()) {
	outer := r.Passed
	r.Passed = &command.Successes{Commands: slices.Clip(r.proven), Earlier: outer}
	walk()
	r.Passed = outer
}
