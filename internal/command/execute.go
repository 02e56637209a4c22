package command

import (
	"path"
	"slices"
	"strings"
)

// execute analyses text that in runs as shell code.
func (a *analysis) execute(in *invocation, script stream) {
	a.Plain = false
	in.Interactive = script.typed
	in.Unknown = in.Unknown || isUnknown(script.text)
	if strings.TrimSpace(script.text) == unknown {
		a.print(unknown)
	} else if !a.runsAll(script.text) {
		return
	}
	in.Executes = a.union(in.Executes, script.from)
}

// runsAll analyses code. It reports false if what is unknown in it only fills in arguments.
func (a *analysis) runsAll(code string) bool {
	commands, unparsed := len(a.Commands), len(a.Unparsed)
	a.code(code)
	return !isUnknown(code) || len(a.Unparsed) > unparsed ||
		slices.ContainsFunc(a.Commands[commands:], func(c *Command) bool { return c.Program == "" && c.Unknown })
}

// spawn analyses code that in hands to a new shell.
func (a *analysis) spawn(in *invocation, script stream, params []word) {
	a.child(in, func() {
		a.bind(binding{})
		a.params = params
		if in.row.kind == shell {
			a.zsh = in.Program == "zsh"
		}
		a.execute(in, script)
	})
}

func (a *analysis) shell(in *invocation) {
	a.Plain = false
	operands := in.operands
	if len(operands) > 0 && operands[0].text == "-" {
		operands = nil
	}
	switch {
	case in.has("-n --version --help"):
	case in.has("-c"):
		if len(operands) == 1 {
			operands = append(operands, word{text: in.Program})
		}
		if len(operands) > 0 {
			a.spawn(in, a.concat(operands[:1]), operands[1:])
		}
	case in.has("-s") || len(operands) == 0:
		a.spawn(in, a.drain(), slices.Concat([]word{{text: in.Program}}, operands))
	default:
		if script, ok := a.scriptIn(operands); ok {
			a.spawn(in, script, operands)
		} else {
			a.guessWrapped(in, operands[1:])
			a.print(unknown)
		}
	}
}

// scriptIn returns the code in the first operand, unless that is a file on disk.
func (a *analysis) scriptIn(operands []word) (script stream, ok bool) {
	switch {
	case len(operands) == 0:
		return stream{}, false
	case operands[0].pipe != nil:
		return *operands[0].pipe, true
	case listed("/dev/stdin /dev/fd/0", path.Clean(operands[0].text)):
		return a.drain(), true
	}
	return stream{}, false
}

// drain returns the standard input, and leaves none for what follows in this frame.
func (a *analysis) drain() stream {
	input := a.stdin
	a.stdin = stream{}
	return input
}

// concat joins words with spaces, as eval and echo do.
func (a *analysis) concat(words []word) (all stream) {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i], all.from = w.text, a.union(all.from, w.from)
	}
	all.text = strings.Join(texts, " ")
	return all
}
