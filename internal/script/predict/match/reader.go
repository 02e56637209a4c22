package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// dialect reads what differs between the languages.
type dialect interface {
	// atom reads one thing that could be repeated. It returns nil for one that matches nothing
	// and cannot be, such as a comment.
	atom() *node
	// repetition reads the bounds that follow an atom, if there are any, without the ? of laziness.
	repetition() (least, most int, found bool)
}

// reader turns a pattern's text into nodes.
type reader struct {
	*Pattern
	dialect
	rest  string
	fold  bool
	depth process.Depth
}

// newReader starts on a pattern. The dialect embeds the reader, and calls read.
func newReader(b *process.Budget, source string) reader {
	b.Spend(64 * len(source))
	process.RequireText(source)
	return reader{Pattern: &Pattern{budget: b, Names: []string{""}}, rest: source}
}

// read reads the whole pattern.
func (r *reader) read(d dialect) *Pattern {
	r.dialect = d
	whole := r.choice()
	if r.rest != "" {
		process.GiveUp("has a pattern with an unmatched )")
	}
	r.empty = r.starts(whole)
	r.start = link(whole, nil)
	return r.Pattern
}

func (r *reader) take(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// char consumes one character.
func (r *reader) char() rune {
	if r.rest == "" {
		process.GiveUp("has a pattern that ends too soon")
	}
	c, size := utf8.DecodeRuneInString(r.rest)
	r.rest = r.rest[size:]
	return c
}

// literal returns the node that matches one character.
func (r *reader) literal(c rune) *node {
	if r.fold && c >= utf8.RuneSelf && cased(c) {
		giveUpFolding()
	}
	if r.fold {
		c = unicode.ToLower(c)
	}
	return &node{op: opText, text: string(c), fold: r.fold}
}

func (r *reader) choice() *node {
	defer r.depth.Enter().Leave()
	n := &node{op: opChoice, subs: []*node{r.sequence()}}
	for r.take("|") {
		n.subs = append(n.subs, r.sequence())
	}
	return n
}

func (r *reader) sequence() (first *node) {
	var last *node
	for r.rest != "" && r.rest[0] != '|' && r.rest[0] != ')' {
		groups := len(r.Names)
		n := r.atom()
		if n == nil {
			continue
		}
		if least, most, found := r.repetition(); found {
			n = r.repeat(n, least, most, groups)
		}
		switch {
		case last == nil:
			first = n
		case last.op == opText && n.op == opText && last.fold == n.fold:
			r.budget.Spend(len(last.text))
			last.text += n.text
			continue
		default:
			last.next = n
		}
		last = n
	}
	return first
}

// repeat returns the repetition of an atom, whose own groups are numbered from groups.
func (r *reader) repeat(atom *node, least, most, groups int) *node {
	if least > most || atom.op == opAssert || atom.op == opAhead || atom.op == opBehind {
		process.GiveUp("has a pattern with an invalid repetition")
	}
	lazy := r.take("?")
	n := atom
	switch atom.op {
	case opClass:
	case opText:
		c, _ := utf8.DecodeRuneInString(atom.text)
		one := &class{fold: atom.fold}
		one.addRange(c, c)
		n = one.node()
	default:
		n = &node{op: opLoop, subs: []*node{atom}, index: int32(r.loops)}
		r.loops++
		if atom.op == opGroup && !lazy {
			groups++ // every matcher keeps its last round
		}
		if most > 1 || lazy {
			r.obscure(groups)
		}
	}
	n.least, n.most = int32(least), int32(most)
	n.lazy = lazy
	return n
}

// obscure marks the groups from one to the last so far as unclear.
func (r *reader) obscure(from int) {
	for group := from; group < len(r.Names); group++ {
		r.unclear |= 1 << group
	}
}

// enclosed reads a group that is not recorded, up to and including its ).
func (r *reader) enclosed() *node {
	n := r.choice()
	if !r.take(")") {
		process.GiveUp("has a pattern with an unmatched (")
	}
	return n
}

// capture reads a group that is recorded.
func (r *reader) capture(name string) *node {
	index := len(r.Names)
	if index == maxGroups {
		process.GiveUp("has a pattern that is too large")
	}
	r.Names = append(r.Names, name)
	n := r.enclosed()
	n.op = opGroup
	n.index = int32(index)
	return n
}

// lookAround reads one, if it follows the ( that has been consumed. Otherwise it returns nil.
// The least and most of a look-behind are its width in characters.
func (r *reader) lookAround() *node {
	for i, opening := range [...]string{"?=", "?!", "?<=", "?<!"} {
		if !r.take(opening) {
			continue
		}
		groups := len(r.Names)
		n := &node{op: opAhead + op(i/2), negated: i%2 == 1, subs: []*node{r.enclosed()}}
		if i > 0 {
			r.obscure(groups)
		}
		least, most := width(n.subs[0])
		n.least, n.most = int32(least), int32(most)
		return n
	}
	return nil
}

// interval reads {N}, {N,} or {N,M}, and with open also {,M} and {,}.
func (r *reader) interval(open bool) (least, most int, found bool) {
	if !strings.HasPrefix(r.rest, "{") {
		return 0, 0, false
	}
	after := strings.TrimLeft(r.rest[1:], "0123456789,")
	low, high, ranged := strings.Cut(r.rest[1:len(r.rest)-len(after)], ",")
	lacksLow := low == "" && (!open || !ranged)
	if !strings.HasPrefix(after, "}") || strings.Contains(high, ",") || lacksLow {
		return 0, 0, false
	}
	count := func(digits string, absent int) int {
		if digits == "" {
			return absent
		}
		n, plain := lex.Integer(digits)
		if !plain || n > 1<<15 {
			process.GiveUp("has a pattern with an unclear {")
		}
		return n
	}
	r.rest = after[1:]
	if !ranged {
		high = low
	}
	return count(low, 0), count(high, unbounded), true
}

// quantifier reads *, +, ? or an interval.
func (r *reader) quantifier(open bool) (least, most int, found bool) {
	switch {
	case r.take("*"):
		return 0, unbounded, true
	case r.take("+"):
		return 1, unbounded, true
	case r.take("?"):
		return 0, 1, true
	}
	return r.interval(open)
}
