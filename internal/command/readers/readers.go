// Package readers analyses a line with a reader for each language. It is the only
// package that knows them all, so that no reader has to import another.
package readers

import "hookmux/internal/command"

// Analyze finds the commands in a line. Its only errors are limits passed.
func Analyze(line string, language command.Language, at command.Place) (*command.Line, error) {
	return command.Analyze(line, at)
}
