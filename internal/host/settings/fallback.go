package settings

import (
	"strings"

	"hookmux/internal/text"
)

// A fallback is a hook behind a test that ends it where hookmux's entry finds its binary.
// The test has a line to itself, so that the hook's own text can be anything, and it leaves
// no variable or option behind.
const (
	fallbackEnd  = " # hookmux runs this from its rule file\n"
	fallbackTest = " >/dev/null"
)

// Fallback returns a handler that does what h does, but only where a call finds no binary.
func (l *Layout) Fallback(call Call, h Handler) Handler {
	test := lineTest + text.Quote(call.Program) + fallbackTest
	inPowerShell := "if (Get-Command " + quoteForPowerShell(call.Program) + " -ErrorAction Ignore) { exit 0 }"
	if call.Program == Packaged {
		test = "(" + l.searchLine("exit 0") + "; exit 1)"
		inPowerShell = "& { " + l.searchInPowerShell("exit 0") + " }"
	}
	test += " && exit 0"
	if l.PowerShell {
		test = l.both("set --; "+test, inPowerShell)
	}
	if h.Direct {
		h.Command = l.execLine(h.Words())
		h.Direct = false
		h.Args = nil
	}
	h.Command = test + fallbackEnd + h.Command
	return h
}

// execLine returns a line that starts words as the host does without a shell. The test cannot
// be passed to sh in args: a client that drops them would have sh run the payload.
func (l *Layout) execLine(words []string) string {
	variable := "${" + l.ProjectVariable + "}"
	line := "exec"
	for _, word := range words {
		parts := strings.Split(word, variable)
		for i, part := range parts {
			if part != "" || len(parts) == 1 {
				parts[i] = text.Quote(part)
			}
		}
		line += " " + strings.Join(parts, `"`+variable+`"`)
	}
	return line
}

// IsFallback reports whether the handler is one that Fallback made.
func (h Handler) IsFallback() bool {
	_, is := h.Guarded()
	return is
}

// Guarded returns the line that a fallback runs where hookmux is missing.
func (h Handler) Guarded() (line string, isFallback bool) {
	test, line, found := strings.Cut(h.Command, fallbackEnd)
	return line, found && !strings.Contains(test, "\n")
}

// StandsInAs reports whether two fallbacks run one hook on the same occasions, whichever
// release wrote their tests.
func (h Handler) StandsInAs(o Handler) bool {
	var ours, theirs bool
	h.Command, ours = h.Guarded()
	o.Command, theirs = o.Guarded()
	return ours && theirs && h.Doubles(o)
}
