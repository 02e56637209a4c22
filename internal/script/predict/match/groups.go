package match

import (
	"regexp/syntax"
	"unicode/utf8"

	"hookmux/internal/script/predict/process"
)

// Submatch is what a group has matched.
type Submatch struct {
	Text string
	// Unclear says that implementations may divide the match among the groups differently.
	Unclear bool
}

// bounds is a set of the starts and ends of groups, numbered as in the offsets of a match.
type bounds uint64

const maxBounds = 64

// Submatches returns a match, as Find gave it, and then its groups.
func (re *Regex) Submatches(text string, at []int) []Submatch {
	var unclear bounds
	if re.ambiguous && re.Groups > 0 {
		unclear = re.unclearBounds(text, at)
	}
	groups := make([]Submatch, len(at)/2)
	for i := range groups {
		groups[i].Unclear = i > 0 && unclear>>(2*i)&3 != 0
		if at[2*i] >= 0 {
			groups[i].Text = text[at[2*i]:at[2*i+1]]
		}
	}
	return groups
}

// unclearBounds tries every way to make a match, and returns the bounds that one of them puts
// elsewhere. What is the same in all of them does not depend on which one an implementation
// prefers.
func (re *Regex) unclearBounds(text string, at []int) bounds {
	tree, err := syntax.Parse(re.compiled.String(), syntax.Perl)
	if err != nil || len(at) > maxBounds {
		process.GiveUp("has a pattern that is too large")
	}
	program, _ := syntax.Compile(tree.Simplify()) // it has no way to fail
	re.budget.Spend(16 * len(program.Inst) * (64 + at[1] - at[0]))
	var unset bounds
	for i := 2; i < len(at); i++ {
		if at[i] >= 0 {
			unset |= 1 << i
		}
	}
	now := newThreads(program, text, at)
	next := newThreads(program, text, at)
	now.add(uint32(program.Start), at[0], unset)
	for position := at[0]; position < at[1]; now, next = next, now {
		r, size := utf8.DecodeRuneInString(text[position:])
		position += size
		clear(next.states)
		for pc, state := range now.states {
			if inst := &program.Inst[pc]; state.reached && len(inst.Rune) > 0 && inst.MatchRune(r) {
				next.add(inst.Out, position, state.differing)
			}
		}
	}
	unclear := repeatedBounds(tree, false)
	for pc, state := range now.states {
		if program.Inst[pc].Op == syntax.InstMatch {
			unclear |= state.differing
		}
	}
	return unclear
}

// repeatedBounds returns those of the groups that may match more than once.
func repeatedBounds(tree *syntax.Regexp, repeated bool) (found bounds) {
	if repeated && tree.Op == syntax.OpCapture {
		found = 3 << (2 * tree.Cap)
	}
	repeats := tree.Op == syntax.OpStar || tree.Op == syntax.OpPlus || tree.Op == syntax.OpRepeat
	repeated = repeated || repeats
	for _, sub := range tree.Sub {
		found |= repeatedBounds(sub, repeated)
	}
	return found
}

// threads are all the ways in which a pattern can have got to one position in the text.
type threads struct {
	program *syntax.Prog
	text    string
	at      []int
	states  []threadState // by instruction
}

type threadState struct {
	reached   bool
	differing bounds // on some way here, these are not where the known match has them
}

func newThreads(program *syntax.Prog, text string, at []int) *threads {
	return &threads{program, text, at, make([]threadState, len(program.Inst))}
}

// add reaches an instruction, and all that follow it without consuming text.
func (t *threads) add(pc uint32, position int, differing bounds) {
	state := &t.states[pc]
	if state.reached && differing&^state.differing == 0 {
		return
	}
	state.reached = true
	state.differing = state.differing | differing
	switch inst := &t.program.Inst[pc]; inst.Op {
	case syntax.InstAlt, syntax.InstAltMatch:
		t.add(inst.Out, position, differing)
		t.add(inst.Arg, position, differing)
	case syntax.InstCapture:
		differing &^= 1 << inst.Arg
		if position != t.at[inst.Arg] {
			differing |= 1 << inst.Arg
		}
		t.add(inst.Out, position, differing)
	case syntax.InstEmptyWidth:
		if inst.MatchEmptyWidth(t.byteAt(position-1), t.byteAt(position)) {
			t.add(inst.Out, position, differing)
		}
	case syntax.InstNop:
		t.add(inst.Out, position, differing)
	default:
	}
}

func (t *threads) byteAt(position int) rune {
	if position < 0 || position >= len(t.text) {
		return -1
	}
	return rune(t.text[position])
}
