// Package filter models the text tools that hooks pipe a payload through.
package filter

import (
	"strings"

	"hookmux/internal/script/predict/sim"
)

type option struct {
	letter byte
	value  string
}

// options reads a command line as getopt does. In letters, a colon follows each option that takes a value.
func options(p *sim.Process, letters string) (found []option, operands []string) {
	for args := p.Args; len(args) > 0; {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			return found, append(operands, args...)
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
			continue
		case len(operands) > 0:
			sim.Unmodelled(p.Name, "with an option after an operand")
		}
		for rest := arg[1:]; rest != ""; {
			o := option{letter: rest[0]}
			at := strings.IndexByte(letters, o.letter)
			if at < 0 || o.letter == ':' {
				sim.Unmodelled(p.Name, arg)
			}
			rest = rest[1:]
			if strings.HasPrefix(letters[at+1:], ":") {
				if rest == "" && len(args) == 0 {
					sim.GiveUp(p.Name, arg, "lacks its value")
				}
				if rest == "" {
					rest, args = args[0], args[1:]
				}
				o.value, rest = rest, ""
			}
			found = append(found, o)
		}
	}
	return found, operands
}

func count(p *sim.Process, text string) int {
	n, ok := sim.Integer(text)
	if !ok || n < 1 {
		sim.Unmodelled(p.Name, "with the count", text)
	}
	return n
}
