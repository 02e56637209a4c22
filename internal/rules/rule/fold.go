package rule

import (
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
)

// Most of a large rule is about what a call does not have, such as a program, and
// decoding it costs more than judging the rest. So Encode folds such parts up,
// and each is decoded when it is needed.

// Folded stands for a condition in a decoded set. The first of its Words is that condition,
// encoded. In place of one on a command, a second has wildcards for the programs without which
// that cannot hold, between spaces.
const Folded Op = "folded"

// worthFolding is the encoded size from which any part of a rule is folded.
const worthFolding = 1024

// Unfold replaces a Folded condition with the one that it stands for.
func (c *Cond) Unfold() {
	in := codec{in: c.Words[0], reading: true}
	*c = Cond{}
	in.cond(c)
}

// NeedsProgram reports whether a Folded condition is on a command.
func (c *Cond) NeedsProgram() bool { return len(c.Words) > 1 }

// MayHoldFor reports whether a Folded condition that needs a program can hold for this one.
func (c *Cond) MayHoldFor(program string) bool {
	for wildcard := range strings.SplitSeq(c.Words[1], " ") {
		if pattern.Wildcard(wildcard, program) {
			return true
		}
	}
	return false
}

// fold returns a copy of a condition on an event, with its large parts and the alternatives
// of each Shell folded. What is below a History stays as it is, since Logic names it by its bytes.
func fold(c Cond) Cond {
	if c.Op != Shell && !c.Op.Combines() {
		return c
	}
	c.Sub = slices.Clone(c.Sub)
	for i, sub := range c.Sub {
		if c.Op != Shell {
			c.Sub[i] = foldIfLarge(fold(sub))
		} else {
			c.Sub[i] = foldAlternative(sub)
		}
	}
	return c
}

// foldAlternative folds a condition on a command if it needs a program, and so those in it.
func foldAlternative(c Cond) Cond {
	programs := programsOf(c)
	if c = foldInside(c); programs == nil || c.Op == Program {
		return c
	}
	return Cond{Op: Folded, Words: []string{c.Logic(), strings.Join(programs, " ")}}
}

func foldInside(c Cond) Cond {
	if c.Op != All && c.Op != Any {
		return c
	}
	c.Sub = slices.Clone(c.Sub)
	for i, sub := range c.Sub {
		if c.Op == Any {
			c.Sub[i] = foldAlternative(sub)
		} else {
			c.Sub[i] = foldInside(sub)
		}
	}
	return c
}

func foldIfLarge(c Cond) Cond {
	if encoded := c.Logic(); c.Op.Combines() && len(encoded) >= worthFolding {
		return Cond{Op: Folded, Words: []string{encoded}}
	}
	return c
}

// NamesProgram reports whether a condition on a command holds only for certain programs.
func (c *Cond) NamesProgram() bool { return programsOf(*c) != nil }

// programsOf returns wildcards of which a command's program must fit one for a
// condition to hold, or nil if any program may do.
func programsOf(c Cond) (programs []string) {
	switch c.Op {
	case Program:
		return c.Words
	case Folded:
		if c.NeedsProgram() {
			return strings.Fields(c.Words[1])
		}
	case All:
		for i := 0; i < len(c.Sub) && programs == nil; i++ {
			programs = programsOf(c.Sub[i])
		}
	case Any:
		for _, sub := range c.Sub {
			some := programsOf(sub)
			if some == nil {
				return nil
			}
			programs = append(programs, some...)
		}
		slices.Sort(programs)
		return slices.Compact(programs)
	}
	return programs
}
