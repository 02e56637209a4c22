package process

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/paths"
)

// Effect is something that a script does to the world, so that no model could spare its start.
// It is worded as a reason, alike in every language.
type Effect string

// The effects of functions that are not followed.
const (
	Writes   Effect = "writes a file"
	Changes  Effect = "changes a file"
	Removes  Effect = "removes a file"
	MakesDir Effect = "makes a directory"
	Starts   Effect = "starts a program"
	Connects Effect = "uses the network"
)

// Effects lists a library's functions by what they do. Names are separated by spaces.
type Effects []struct {
	Effect Effect
	Names  string
}

// Of returns the effect of a function, or "".
func (table Effects) Of(name string) Effect {
	for _, row := range table {
		if lex.Listed(name, row.Names) {
			return row.Effect
		}
	}
	return ""
}

// GiveUp ends the prediction with an effect. For one that starts a program, command is
// the program or its shell line, or "" if that is not known.
func (e Effect) GiveUp(command string) {
	program, _, _ := strings.Cut(strings.TrimSpace(command), " ")
	if e == Starts && program != "" && !strings.ContainsAny(program, "=$(\"'\n") {
		GiveUp("runs", paths.Base(program))
	}
	GiveUp(string(e))
}
