package command

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// execute analyses text that in runs as shell code.
func (a *Analysis) execute(in *invocation, script Stream) {
	a.Plain = false
	in.Interactive = script.Typed
	in.Unknown = in.Unknown || IsUnknown(script.Text)
	if strings.TrimSpace(script.Text) == Unknown {
		a.print(Unknown)
	} else if !a.runsAll(script.Text) {
		return
	}
	in.Executes = a.Union(in.Executes, script.From)
}

// runsAll analyses code. It reports false if what is unknown in it only fills in arguments.
func (a *Analysis) runsAll(code string) bool {
	commands := len(a.Commands)
	unparsed := len(a.Unparsed)
	a.read(code)
	return !IsUnknown(code) || len(a.Unparsed) > unparsed ||
		slices.ContainsFunc(a.Commands[commands:], func(c *Command) bool {
			return c.Program == "" && c.Unknown
		})
}

// spawn analyses code that in hands to a new shell.
func (a *Analysis) spawn(in *invocation, script Stream, params []Field) {
	a.child(in, func() {
		a.bind(Binding{})
		a.Params = params
		a.Language = cmp.Or(in.row.speaks, a.Language)
		a.execute(in, script)
	})
}

func (a *Analysis) shell(in *invocation) {
	a.Plain = false
	operands := in.operands
	if len(operands) > 0 && operands[0].Text == "-" {
		operands = nil
	}
	switch {
	case in.has("-n --version --help"):
	case in.has("-c"):
		if len(operands) == 1 {
			operands = append(operands, Field{Text: in.Program})
		}
		if len(operands) > 0 {
			a.spawn(in, a.Concat(operands[:1]), operands[1:])
		}
	case in.has("-s") || len(operands) == 0:
		a.spawn(in, a.drain(), slices.Concat([]Field{{Text: in.Program}}, operands))
	default:
		if script, ok := a.scriptIn(operands); ok {
			a.spawn(in, script, operands)
		} else {
			a.guessWrapped(in, operands[1:])
			a.print(Unknown)
		}
	}
}

// scriptIn returns the code in the first operand, unless that is a file on disk.
func (a *Analysis) scriptIn(operands []Field) (script Stream, ok bool) {
	switch {
	case len(operands) == 0:
		return Stream{}, false
	case operands[0].Pipe != nil:
		return *operands[0].Pipe, true
	case Listed("/dev/stdin /dev/fd/0", path.Clean(operands[0].Text)):
		return a.drain(), true
	}
	return Stream{}, false
}
