package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hookmux/internal/script/predict/process"
)

// Pattern is a regular expression of a language whose matcher backtracks.
// Each dialect has a file that reads its atoms; reader.go reads the rest of the grammar.
type Pattern struct {
	budget *process.Budget
	start  *node
	first  Set  // the ASCII characters with which a match can start
	empty  bool // a match may be empty, so first says nothing
	loops  int
	// ecma selects JavaScript's loops, in which a round that is not required must consume something.
	ecma    bool
	unclear uint64 // a bit for each group

	// Names has the name of each group, or "". The first is for the whole match.
	Names []string
}

// Unclear reports whether implementations may disagree on what a group has matched.
func (p *Pattern) Unclear(group int) bool { return p.unclear>>group&1 != 0 }

type op uint8

const (
	opText    op = iota // text; in lower case if fold is set
	opClass             // from least to most characters of class
	opAssert            // a position of which holds is true
	opChoice            // one of subs, each the first of a sequence
	opGroup             // a choice that is recorded as group index
	opClose             // the end of group index
	opLoop              // subs[0], from least to most times
	opAgain             // the end of one round of the loop subs[0]
	opAhead             // subs[0] matches from here, unless negated
	opBehind            // subs[0] matches up to here, unless negated
	opRefer             // what group index has matched
	opSucceed           // the end of a look-around
)

const (
	unbounded = 1 << 30
	maxGroups = 64
)

// node is one element of a pattern. Once linked, next leads on to the end of the whole pattern.
type node struct {
	op                  op
	fold, lazy, negated bool
	index               int32
	least, most         int32
	text                string
	class               *class
	holds               func(text string, at int) bool
	subs                []*node
	next                *node
}

// class is a set of characters.
type class struct {
	Set
	wide    []rune            // the two ends of each range beyond ASCII
	tests   []func(rune) bool // for other members beyond ASCII
	negated bool
	fold    bool
}

// addRange adds the characters from one to another.
func (c *class) addRange(from, to rune) {
	if from < utf8.RuneSelf {
		c.add(byte(from), byte(min(to, utf8.RuneSelf-1)))
	}
	if to >= utf8.RuneSelf {
		c.wide = append(c.wide, from, to)
	}
}

// addNamed adds a class such as \w, or all that it lacks. Its ASCII members are given
// as the two ends of each range, and beyond tests the other characters.
func (c *class) addNamed(ends string, beyond func(rune) bool, inverted bool) {
	var members Set
	for ; ends != ""; ends = ends[2:] {
		members.add(ends[0], ends[1])
	}
	if inverted {
		members = Set{^members[0], ^members[1]}
	}
	c.Set = Set{c.Set[0] | members[0], c.Set[1] | members[1]}
	c.tests = append(c.tests, func(r rune) bool { return beyond(r) != inverted })
}

// node completes a class, and returns the node that matches one of its characters.
func (c *class) node() *node {
	if c.fold {
		for i := 0; i < len(c.wide); i += 2 {
			for _, r := range foldsToASCII {
				if c.wide[i] <= r && r <= c.wide[i+1] {
					giveUpFolding()
				}
			}
		}
		const letters = 1<<27 - 2 // A to Z, in the upper word; a to z are 32 bits higher
		either := (c.Set[1] | c.Set[1]>>32) & letters
		c.Set[1] |= either | either<<32
	}
	if c.negated {
		c.Set = Set{^c.Set[0], ^c.Set[1]}
	}
	return &node{op: opClass, class: c, least: 1, most: 1}
}

// hasWide reports whether a character beyond ASCII is a member.
func (c *class) hasWide(r rune) bool {
	if c.fold && (strings.ContainsRune(foldsToASCII, r) || (c.wide != nil && cased(r))) {
		giveUpFolding()
	}
	for i := 0; i < len(c.wide); i += 2 {
		if c.wide[i] <= r && r <= c.wide[i+1] {
			return !c.negated
		}
	}
	for _, test := range c.tests {
		if test(r) {
			return !c.negated
		}
	}
	return c.negated
}

// foldsToASCII are the characters that only some programs take for an ASCII letter.
const foldsToASCII = "\u0130\u0131\u017f\u212a"

// cased reports whether a character beyond ASCII may have another case.
func cased(r rune) bool {
	return !unicode.IsGraphic(r) || unicode.SimpleFold(r) != r || unicode.IsLower(r) ||
		unicode.IsUpper(r)
}

func giveUpFolding() { process.GiveUp("ignores case in text that is not ASCII") }
