// Package bourne reads bash and zsh for package command. It follows lists, pipes, loops,
// functions and redirects, expands words as far as the line decides them, and hands
// each simple command to Analysis.Run. It knows no programs, and runs nothing.
//
// Start at Read in parse.go. walk.go and control.go follow statements, simple.go a
// single command, and expand.go its words. The zsh files hold what zsh does differently.
package bourne

import (
	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// reader reads bash or zsh, whichever the analysis is in.
type reader struct {
	*command.Analysis
	parser *syntax.Parser
	// consumers holds the >(...) of the present statement, which run after it.
	consumers []*syntax.ProcSubst
	// output is that of the present statement.
	output output
	// code is the text from which the present statement was parsed.
	code string
	// proven holds the commands that have succeeded if the last statement has.
	proven []*command.Command
	// expanded names the variables from outside the line in the present command's words.
	expanded []string
	// outcome is how the last statement has ended. It is only decided at second hand.
	outcome command.Outcome
}

// New returns the reader of bash and zsh for an analysis.
func New(a *command.Analysis) command.Reader {
	return &reader{Analysis: a, parser: syntax.NewParser()}
}

func (r *reader) inZsh() bool { return r.Language == command.Zsh }
