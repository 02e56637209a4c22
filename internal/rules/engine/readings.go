package engine

import "hookmux/internal/command"

// inAnyReading reports whether a command's operands pass a test. A guess at other
// operands can make a rule fire, but never excuses or approves a command.
func (ev *evaluation) inAnyReading(cmd *command.Command, fits func([]command.Word) bool) Truth {
	if fits(cmd.Args) {
		return Yes
	}
	if !ev.mayGuess() {
		return No
	}
	for args := range cmd.Readings() {
		if fits(args) {
			return Yes
		}
	}
	return No
}

// mayGuess reports whether a condition that holds makes the rule stricter.
func (ev *evaluation) mayGuess() bool { return ev.negated == ev.allows }
