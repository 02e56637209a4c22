// Package tools models the small programs that hooks start: the text tools that a payload is
// piped through, the launchers env and timeout, and a few questions to git. jq is in tools/jq.
//
// Each exported function is the evaluator of one program, and a row in package predict's table.
// [Cat] is the shortest example. A model covers the options on which implementations agree, and
// gives up on the others.
package tools

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

type option struct {
	letter byte
	value  string
}

// options reads a command line as getopt does.
// In letters, a colon follows each option that takes a value.
func options(p *process.Process, letters string) (found []option, operands []string) {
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
			process.Unmodelled(p.Name, "with an option after an operand")
		}
		for rest := arg[1:]; rest != ""; {
			o := option{letter: rest[0]}
			at := strings.IndexByte(letters, o.letter)
			if at < 0 || o.letter == ':' {
				process.Unmodelled(p.Name, arg)
			}
			rest = rest[1:]
			if strings.HasPrefix(letters[at+1:], ":") {
				if rest == "" && len(args) == 0 {
					process.GiveUp(p.Name, arg, "lacks its value")
				}
				if rest == "" {
					rest, args = args[0], args[1:]
				}
				o.value = rest
				rest = ""
			}
			found = append(found, o)
		}
	}
	return found, operands
}

func count(p *process.Process, text string) int {
	n, ok := lex.Integer(text)
	if !ok || n < 1 {
		process.Unmodelled(p.Name, "with the count", text)
	}
	return n
}
