package command

import (
	"slices"
	"strings"
)

// Stream is text that flows from commands to others.
type Stream struct {
	Text  string
	From  []*Command
	Typed bool   // it is the line's own input, or a copy of that
	File  string // the path from which a redirect takes it
}

// Sink gathers a stream.
type Sink struct {
	strings.Builder
	earlier []*Command // those whose output a variable has carried here
	typed   bool
}

// Capture returns what body prints.
func (a *Analysis) Capture(body func()) Stream {
	var out Sink
	stdout := a.Stdout
	start := len(a.Commands)
	a.Stdout = &out
	body()
	a.Stdout = stdout
	from := a.Commands[start:]
	a.Spend(len(out.earlier) * (len(from) + PointerCost))
	isInside := func(c *Command) bool { return slices.Contains(from, c) }
	earlier := slices.DeleteFunc(slices.Clone(out.earlier), isInside)
	return Stream{Text: out.String(), From: a.Union(earlier, from), Typed: out.typed}
}

// drain returns the standard input, and leaves none for what follows in this frame.
func (a *Analysis) drain() Stream {
	input := a.Stdin
	a.Stdin = Stream{}
	return input
}

// Concat joins words with spaces, as eval and echo do.
func (a *Analysis) Concat(words []Field) (all Stream) {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
		all.From = a.Union(all.From, w.From)
	}
	all.Text = strings.Join(texts, " ")
	return all
}

// Lines splits a stream into its lines that are not empty.
func (a *Analysis) Lines(s Stream) (lines []Field) {
	a.Spend(len(s.Text))
	for line := range strings.SplitSeq(s.Text, "\n") {
		if line != "" {
			a.Spend(WordCost)
			lines = append(lines, Field{Text: line, From: s.From})
		}
	}
	return lines
}

// Union returns the commands of both lists, and leaves the lists as they are.
func (a *Analysis) Union(x, y []*Command) []*Command {
	if len(x) == 0 {
		return slices.Clip(y)
	}
	if len(y) == 0 || (len(x) == len(y) && &x[0] == &y[0]) {
		return x
	}
	a.Spend((len(x) + len(y)) * PointerCost)
	return slices.Concat(x, y)
}

// Holding returns values that also hold those of the listed variables from outside the line.
func (a *Analysis) Holding(values []Field, names string) []Field {
	if names == "" {
		return values
	}
	a.Spend(len(values) * WordCost)
	values = slices.Clone(values)
	for i := range values {
		values[i].Holds = a.UnionOfNames(values[i].Holds, names)
	}
	return values
}

// HeldBy lists the variables from outside the line that the command's word with a text holds.
func (c *Command) HeldBy(text string) string {
	if i := slices.IndexFunc(c.words, func(w Field) bool { return w.Text == text }); i >= 0 {
		return c.words[i].Holds
	}
	return ""
}

// UnionOfNames joins two lists of names, which have spaces between them.
func (a *Analysis) UnionOfNames(x, y string) string {
	if x == "" || y == "" {
		return x + y
	}
	for name := range strings.FieldsSeq(y) {
		a.Spend(len(x))
		if !Listed(x, name) {
			x += " " + name
		}
	}
	return x
}

// print adds text to the standard output, if anything on the line reads that.
func (a *Analysis) print(text string) {
	if a.Stdout != nil {
		a.Spend(len(text))
		a.Stdout.WriteString(text)
	}
}
