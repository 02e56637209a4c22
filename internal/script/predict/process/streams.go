package process

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
)

// Streams are the three standard descriptors.
type Streams struct {
	In       *Input
	Out, Err *Output
}

// Input is a descriptor open for reading. Whoever shares it shares its position.
type Input struct {
	Text    string // what has not surely been consumed
	Pipe    bool   // so that opening /dev/stdin continues where it stands
	Unknown bool   // a reader has left with an unknown part of Text in its buffer
}

// Peek returns what is left to read.
func (in *Input) Peek() string {
	if in.Unknown {
		GiveUp("reads input of which an unknown part is gone")
	}
	return in.Text
}

// ReadAll consumes what is left.
func (in *Input) ReadAll() string {
	text := in.Peek()
	in.Text = ""
	return text
}

// Abandon records that a buffered reader stopped with rest still to come.
func (in *Input) Abandon(rest string) {
	in.Text = rest
	in.Unknown = rest != ""
}

// Sink is where an output leads.
type Sink uint8

// The sinks.
const (
	Captured  Sink = iota // a pipe or a command substitution
	Discarded             // /dev/null
	Observed              // whoever started the script
)

// Output is a descriptor open for writing.
type Output struct {
	Sink    Sink
	Unknown bool // it has captured text that is not known
	// Judged says of an Observed output that its reader may take some text for silence: a JSON
	// object or, among errors, that of a missing program. So the simulation goes on past those.
	Judged bool
	First  Place // where it was first written, if so

	text strings.Builder
}

// String returns what has been captured.
func (o *Output) String() string { return o.text.String() }

// Print writes to standard output.
func (p *Process) Print(texts ...string) { p.Write(p.Out, texts...) }

// Write writes to an output.
func (p *Process) Write(o *Output, texts ...string) {
	for _, text := range texts {
		p.Spend(len(text))
		switch {
		case o.Sink == Captured:
			o.text.WriteString(text)
		case o.Sink == Observed && text != "":
			if o.text.Len() == 0 {
				o.First = p.At
			}
			o.text.WriteString(text)
			begun := strings.TrimLeft(o.text.String(), " \n")
			if !o.Judged || o == p.Errors || (begun != "" && begun[0] != '{') {
				GiveUp("prints")
			}
		}
	}
}

// NotFound is a shell's complaint of a missing program.
func (p *Process) NotFound(name string) {
	switch {
	case p.Err != p.Errors || !p.Err.Judged:
		p.Complain("cannot find", name)
	case p.Missing == "":
		p.Missing = name
		p.Err.First = p.At
	}
}

// PrintUnknown writes text that cannot be known to standard output.
func (p *Process) PrintUnknown() {
	if p.Out.Sink == Observed {
		GiveUp("prints")
	}
	p.Out.Unknown = true
}

// Complain writes an error message. Its wording is not known, so it must go nowhere.
func (s *Streams) Complain(reason ...string) {
	if s.Err.Sink != Discarded {
		GiveUp(reason...)
	}
}

// RequireText gives up on bytes that tools treat as binary in some locale.
func RequireText(text string) {
	if strings.IndexByte(text, 0) >= 0 || !utf8.ValidString(text) {
		GiveUp("handles bytes that are not text")
	}
}

// RequireASCII gives up on text with which the result of what depends on the locale.
func RequireASCII(text, what string) {
	if !lex.ASCII(text) {
		GiveUp("uses", what, "on text that is not ASCII, so the locale decides")
	}
}

// RequireInteger reads a plain decimal number.
// Anything else a shell would evaluate, or complain of.
func RequireInteger(text string) int {
	n, ok := lex.Integer(text)
	if !ok {
		GiveUp("computes with", strconv.Quote(text)+", which is not a plain number")
	}
	return n
}
