package bourne

import (
	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// outputs returns the words to which a statement's redirects send its standard output.
func outputs(s *syntax.Stmt) (targets []*syntax.Word) {
	for _, redirect := range s.Redirs {
		switch redirect.Op {
		case syntax.RdrIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		default:
			if redirect.N == nil || redirect.N.Value == "1" {
				targets = append(targets, redirect.Word)
			}
		}
	}
	return targets
}

// silenced reports whether all that a statement prints is thrown away.
func silenced(s *syntax.Stmt) bool {
	targets := outputs(s)
	return len(targets) == 1 && targets[0].Lit() == "/dev/null"
}

// pipe notes that the stage which has just been walked reads all that a command prints,
// unless that is nil. It returns the command whose output the next stage reads, or nil.
func (r *reader) pipe(from *command.Command, stage *syntax.Stmt) *command.Command {
	if _, simple := stage.Cmd.(*syntax.CallExpr); !simple || len(r.proven) != 1 {
		return nil
	}
	if from != nil {
		from.PipesTo = r.proven[0]
	}
	if len(outputs(stage)) > 0 {
		return nil
	}
	return r.proven[0]
}
