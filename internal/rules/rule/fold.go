package rule

import "slices"

// Most of a gate on commands is about programs that a call does not name, and
// decoding it costs more than judging the rest. So Encode folds such a part up,
// and it is decoded when one of its programs appears.

// Folded stands, in a decoded set, for a condition on a command. Its Words are
// wildcards for the programs without which that condition cannot hold.
const Folded Op = "folded"

// Unfold replaces a Folded condition with the one that it stands for.
func (c *Cond) Unfold() {
	in := codec{in: c.Encoded, reading: true}
	*c = Cond{}
	in.cond(c)
}

// fold returns a copy of a condition on an event, with the alternatives of each
// Shell folded. What is below a History stays as it is, since Logic names it by its bytes.
func fold(c Cond) Cond {
	if c.Op != Shell && !c.Op.Combines() {
		return c
	}
	c.Sub = slices.Clone(c.Sub)
	for i, sub := range c.Sub {
		if c.Op != Shell {
			c.Sub[i] = fold(sub)
		} else if programs := programsOf(sub); programs != nil && sub.Op != Program {
			c.Sub[i] = Cond{Op: Folded, Words: programs, Detail: &Detail{Encoded: sub.Logic()}}
		}
	}
	return c
}

// programsOf returns wildcards of which a command's program must fit one for a
// condition to hold, or nil if any program may do.
func programsOf(c Cond) (programs []string) {
	switch c.Op {
	case Program:
		return c.Words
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
