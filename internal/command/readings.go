package command

import (
	"iter"
	"math/bits"
	"slices"
)

// The tables will always lag behind the programs. So the word after a flag that a row
// lacks is listed as an operand, and noted as one that may be the flag's value instead.

// doubts is a set of places in Args.
type doubts uint16

// maxDoubts is how many words are tried both ways, which makes 16 readings.
const maxDoubts = 4

// Readings yields the other lists of operands that the command may have: Args, without
// some of the words that may be the values of flags.
func (c *Command) Readings() iter.Seq[[]Word] {
	return func(yield func([]Word) bool) {
		tried := c.doubtful
		for bits.OnesCount16(uint16(tried)) > maxDoubts {
			tried &^= 1 << (bits.Len16(uint16(tried)) - 1)
		}
		if tried != c.doubtful && !yield(c.argsWithout(c.doubtful)) {
			return
		}
		for some := tried; some != 0; some = (some - 1) & tried {
			if !yield(c.argsWithout(some)) {
				return
			}
		}
	}
}

func (c *Command) argsWithout(values doubts) []Word {
	args := make([]Word, 0, len(c.Args))
	for i, arg := range c.Args {
		if values&(1<<i) == 0 {
			args = append(args, arg)
		}
	}
	return args
}

// Respelt returns a package manager's operands as its other spelling has them, since
// pnpm dev and pnpm run dev start the same script. For any other program it returns nil.
func (c *Command) Respelt(args []Word) []Word {
	switch {
	case len(args) == 0 || !Listed("npm pnpm yarn bun", c.Program):
		return nil
	case Listed("run run-script", args[0].Text):
		return args[1:]
	case c.Program == "npm" && !Listed("test start stop restart", args[0].Text):
		return nil
	case Listed(managerVerbs, args[0].Text):
		return nil
	}
	return slices.Concat([]Word{{Text: "run"}}, args)
}

// IsManagerVerb reports whether a word is one of managerVerbs.
func IsManagerVerb(word string) bool { return Listed(managerVerbs, word) }

// managerVerbs are a package manager's own, and start no script of their name.
const managerVerbs = "install i ci add remove rm uninstall update up upgrade exec dlx x create " +
	"init link unlink list ls why outdated audit info view config pack publish version"
