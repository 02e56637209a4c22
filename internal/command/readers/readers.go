// Package readers analyses a line with a reader for each language. It is the only
// package that knows them all, so that no reader has to import another.
package readers

import (
	"hookmux/internal/command"
	"hookmux/internal/command/bourne"
	"hookmux/internal/command/cmd"
	"hookmux/internal/command/code"
	"hookmux/internal/command/powershell"
	"hookmux/internal/command/tasks"
)

// Analyze finds the commands in a line. Its only errors are limits passed.
func Analyze(line string, language command.Language, at command.Place) (*command.Line, error) {
	if at.Beyond != nil {
		at.Beyond.Tasks = tasks.Follow
	}
	return command.Analyze(line, language, at, readerOf)
}

func readerOf(language command.Language, a *command.Analysis) command.Reader {
	switch language {
	case command.Bash, command.Zsh:
		return bourne.New(a)
	case command.PowerShell:
		return powershell.New(a)
	case command.Cmd:
		return cmd.New(a)
	case command.Python, command.JavaScript, command.Ruby, command.Perl, command.PHP:
		return code.New(a)
	}
	panic("a language has no reader")
}
