package match

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hookmux/internal/script/predict/process"
)

// Mode restricts the matches that [Pattern.Search] accepts.
type Mode uint8

// The modes, which can be combined.
const (
	Here      Mode = 1 << iota // it starts where the search does
	ToEnd                      // it ends where the text does
	Advancing                  // it ends after the place where the search starts
)

// Search returns the first match in valid UTF-8 from an offset on, or nil. The result holds the
// start and end of the match and then of each group, which are -1 if it took no part.
func (p *Pattern) Search(text string, from int, mode Mode) []int {
	p.budget.Spend(64 + 16*len(p.Names) + 16*p.loops)
	m := matcher{Pattern: p, text: text, from: from, mode: mode}
	m.bounds = slices.Repeat([]int{-1}, 3*len(p.Names))
	m.rounds = make([]round, p.loops)
	for at := from; at <= len(text); at++ {
		possible := p.empty
		if at < len(text) {
			c := text[at]
			possible = utf8.RuneStart(c) && (p.empty || c >= utf8.RuneSelf || p.first.Has(c))
		}
		if possible && m.match(p.start, at) {
			p.budget.Spend(at - from)
			m.bounds[0] = at
			return m.bounds[:2*len(p.Names)]
		}
		if mode&Here != 0 {
			return nil
		}
	}
	p.budget.Spend(len(text) - from)
	return nil
}

// matcher is the state of one search.
type matcher struct {
	*Pattern
	text   string
	from   int
	mode   Mode
	bounds []int // two for each group, and then for each the start of a match that is not yet whole
	rounds []round
	goal   int // where the look-behind that is being tried must end, or -1 in a look-ahead
	depth  int
}

// round is how far a loop has got.
type round struct {
	count int32
	start int // of the latest round that was not required, or -1
}

const maxBacktrack = 4096

// match reports whether the rest of the pattern matches from an offset.
// If not, it leaves the state as it was.
func (m *matcher) match(n *node, at int) bool {
	if m.depth++; m.depth > maxBacktrack {
		process.GiveUp("takes too much work to follow")
	}
	matched := m.follow(n, at)
	m.depth--
	return matched
}

func (m *matcher) follow(n *node, at int) bool {
	for ; n != nil; n = n.next {
		m.budget.Spend(4)
		switch n.op {
		case opText:
			if !m.hasText(n.text, at, n.fold) {
				return false
			}
			at += len(n.text)
		case opAssert:
			if !n.holds(m.text, at) {
				return false
			}
		case opRefer:
			start, end := m.bounds[2*n.index], m.bounds[2*n.index+1]
			if start < 0 || n.fold || m.Unclear(int(n.index)) {
				process.Unmodelled("this back-reference")
			}
			if !m.hasText(m.text[start:end], at, false) {
				return false
			}
			at += end - start
		case opClass:
			return m.run(n, at)
		case opChoice:
			return m.choose(n, at)
		case opGroup, opClose:
			return m.record(n, at)
		case opLoop:
			return m.loop(n, round{start: -1}, at)
		case opAgain:
			loop := n.subs[0]
			done := m.rounds[loop.index]
			return (!m.ecma || at != done.start) && m.loop(loop, done, at)
		case opAhead, opBehind:
			return m.look(n, at)
		case opSucceed:
			return m.goal < 0 || at == m.goal
		}
	}
	m.bounds[1] = at
	return (m.mode&ToEnd == 0 || at == len(m.text)) && (m.mode&Advancing == 0 || at > m.from)
}

func (m *matcher) hasText(text string, at int, fold bool) bool {
	rest := m.text[at:]
	m.budget.Spend(len(text) / 8)
	if !fold {
		return strings.HasPrefix(rest, text)
	}
	for i := range min(len(text), len(rest)) {
		c := rest[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		if c == text[i] {
			continue
		}
		if r, _ := utf8.DecodeRuneInString(rest[i:]); strings.ContainsRune(foldsToASCII, r) {
			giveUpFolding()
		}
		return false
	}
	return len(rest) >= len(text)
}

// member returns the size of the character at an offset if it is in a class, and otherwise 0.
func (m *matcher) member(c *class, at int) int {
	if at == len(m.text) {
		return 0
	}
	if c.Has(m.text[at]) {
		return 1
	}
	if r, size := utf8.DecodeRuneInString(m.text[at:]); size > 1 && c.hasWide(r) {
		return size
	}
	return 0
}

// run matches a repeated class and what follows it.
func (m *matcher) run(n *node, at int) bool {
	var count int32
	for ; count < n.most; count++ {
		if n.lazy && count >= n.least && m.match(n.next, at) {
			return true
		}
		size := m.member(n.class, at)
		if size == 0 {
			break
		}
		at += size
	}
	m.budget.Spend(2 * int(count))
	if n.lazy {
		return count == n.most && m.match(n.next, at)
	}
	for ; count >= n.least; count-- {
		if m.match(n.next, at) {
			return true
		}
		_, size := utf8.DecodeLastRuneInString(m.text[:at])
		at -= size
	}
	return false
}

func (m *matcher) choose(n *node, at int) bool {
	for _, sub := range n.subs {
		if m.match(sub, at) {
			return true
		}
	}
	return false
}

// record notes the start or the end of a group.
func (m *matcher) record(n *node, at int) bool {
	opened := &m.bounds[2*len(m.Names)+int(n.index)]
	group := m.bounds[2*n.index:]
	before := [...]int{*opened, group[0], group[1]}
	if n.op == opGroup {
		if *opened = at; m.choose(n, at) {
			return true
		}
	} else if group[0], group[1] = *opened, at; m.match(n.next, at) {
		return true
	}
	*opened, group[0], group[1] = before[0], before[1], before[2]
	return false
}

// loop goes on from the end of a round, with another or with what follows the loop.
func (m *matcher) loop(n *node, done round, at int) bool {
	required := done.count < n.least
	if n.lazy && !required && m.match(n.next, at) {
		return true
	}
	if required || (done.count < n.most && at != done.start) {
		before := m.rounds[n.index]
		next := round{count: done.count + 1, start: done.start}
		if !required {
			next.start = at
		}
		m.rounds[n.index] = next
		if m.match(n.subs[0], at) {
			return true
		}
		m.rounds[n.index] = before
	}
	return !n.lazy && !required && m.match(n.next, at)
}

// look matches a look-around and what follows it.
func (m *matcher) look(n *node, at int) bool {
	var room [24]int
	before := append(room[:0], m.bounds...)
	m.budget.Spend(len(before))
	outer := m.goal
	found := false
	if n.op == opAhead {
		m.goal = -1
		found = m.match(n.subs[0], at)
	} else {
		m.goal = at
		for start, back := at, int32(0); !found && back <= n.most; back++ {
			found = back >= n.least && m.match(n.subs[0], start)
			_, size := utf8.DecodeLastRuneInString(m.text[:start])
			if start -= size; size == 0 {
				break
			}
		}
	}
	m.goal = outer
	if found != n.negated && m.match(n.next, at) {
		return true
	}
	copy(m.bounds, before)
	return false
}

// link makes every way through a sequence lead on to after, and returns its first node.
func link(first, after *node) *node {
	if first == nil {
		return after
	}
	var rest *node
	for n := first; n != nil; n = rest {
		if rest = n.next; rest == nil {
			n.next = after
		}
		end := n.next
		switch n.op {
		case opGroup:
			end = &node{op: opClose, index: n.index, next: n.next}
		case opLoop:
			end = &node{op: opAgain, subs: []*node{n}}
		case opAhead, opBehind:
			end = &node{op: opSucceed}
		default:
		}
		for i, sub := range n.subs {
			n.subs[i] = link(sub, end)
		}
	}
	return first
}

// starts adds to first the characters with which a sequence that is not yet linked can start,
// and reports whether it can match without any.
func (p *Pattern) starts(n *node) (empty bool) {
	for ; n != nil; n = n.next {
		empty = false
		switch n.op {
		case opText:
			if c := n.text[0]; c < utf8.RuneSelf {
				p.first.add(c, c)
				if n.fold && 'a' <= c && c <= 'z' {
					p.first.add(c&^0x20, c&^0x20)
				}
			}
		case opClass:
			p.first = Set{p.first[0] | n.class.Set[0], p.first[1] | n.class.Set[1]}
			empty = n.least == 0
		case opChoice, opGroup, opLoop:
			empty = n.op == opLoop && n.least == 0
			for _, sub := range n.subs {
				empty = p.starts(sub) || empty
			}
		case opRefer:
			p.first.add(0, utf8.RuneSelf-1)
			empty = true
		default:
			empty = true
		}
		if !empty {
			return false
		}
	}
	return true
}

// width returns how few and how many characters a sequence that is not yet linked can match.
func width(n *node) (least, most int) {
	for ; n != nil; n = n.next {
		low, high := 0, 0
		switch n.op {
		case opText:
			low = utf8.RuneCountInString(n.text)
			high = low
		case opClass:
			low, high = int(n.least), int(n.most)
		case opLoop:
			low, high = width(n.subs[0])
			low, high = low*int(n.least), high*int(n.most)
		case opChoice, opGroup:
			low = unbounded
			for _, sub := range n.subs {
				shortest, longest := width(sub)
				low, high = min(low, shortest), max(high, longest)
			}
		case opRefer:
			high = unbounded
		default:
		}
		least, most = min(least+low, unbounded), min(most+high, unbounded)
	}
	return least, most
}
