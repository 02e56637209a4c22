package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// kind is a kind of thing that must not be lost.
type kind int

const (
	refusals kind = iota
	edits
	reds
	notes
	lines
	kinds
)

func (k kind) String() string {
	return [...]string{"refusals", "edits", "red runs", "notes", "trace lines"}[k]
}

// words are those by which a message owns up to a loss of this kind.
func (k kind) words() []string {
	return [...][]string{
		refusals: {"damaged", "cannot write its state"},
		edits:    {"untested", "not be tested", "stay queued", "nothing was tested"},
		reds:     {"damaged", "untested", "stay queued", "nothing was tested"},
		notes:    {"damaged"},
		lines:    {"missing from the trace"},
	}[k]
}

// debt is one thing that hookmux owed.
type debt struct {
	kind        kind
	what        string
	from, until int64  // when it arose, and when it fell due
	turn        string // in which it arose
	paid        bool
	unseen      bool // the hook that should have learnt of it was killed, which the host reports
}

// count says what became of the debts of one kind.
type count struct{ kept, told, killed, silent int }

// tally is the sum of the rounds.
type tally struct {
	calls, kills, fulls, damages int
	broken                       int // calls that broke the protocol
	counts                       [kinds]count
}

func (t *tally) silent() int {
	n := t.broken
	for _, c := range t.counts {
		n += c.silent
	}
	return n
}

// settle enters a debt. told is asked only about one that was not paid.
func (t *tally) settle(session string, d *debt, told func() bool) {
	c := &t.counts[d.kind]
	switch {
	case d.paid:
		c.kept++
	case d.unseen:
		c.killed++
	case told():
		c.told++
	default:
		c.silent++
		fmt.Fprintf(os.Stderr, "lost without a word, of %s: %s in %s, from %d to %d\n",
			d.kind, d.what, session, d.from, d.until)
	}
}

// told reports whether a call told the user of such a loss while a debt stood.
// A full disk is reported once a turn, so that word may also come before.
func told(calls []*call, d *debt) bool {
	return slices.ContainsFunc(calls, func(c *call) bool {
		inTime := c.began <= d.until && (c.ended >= d.from || (c.full && c.turn == d.turn))
		says := func(word string) bool { return strings.Contains(c.message, word) }
		return inTime && slices.ContainsFunc(d.kind.words(), says)
	})
}

// audit adds a round's ledgers to the tally.
func (p *project) audit(sessions []*session, t *tally) error {
	var all []*call
	for _, s := range sessions {
		all = append(all, s.calls...)
		for _, d := range s.debts {
			if d.kind == refusals {
				d.until = s.nextPrompt(d.until) // a call that was killed leaves its word for then
			}
			t.settle(s.id, d, func() bool { return told(s.calls, d) })
		}
	}
	for _, c := range all {
		t.add(c)
	}
	return p.auditTrace(all, t)
}

// nextPrompt returns the end of the first prompt after a time that was answered.
func (s *session) nextPrompt(after int64) int64 {
	for _, c := range s.calls {
		if c.began > after && c.answered() && c.event == "UserPromptSubmit" {
			return c.ended
		}
	}
	return after
}

func (t *tally) add(c *call) {
	t.calls++
	if c.killed {
		t.kills++
	}
	if c.full {
		t.fulls++
	}
	if c.damaged != "" {
		t.damages++
	}
	if c.broken != nil {
		t.broken++
		fmt.Fprintf(os.Stderr, "broken call: %v: %s\n", c.broken, c.payload)
	}
}

// auditTrace looks for each call's line in what `hookmux trace` prints.
func (p *project) auditTrace(calls []*call, t *tally) error {
	printed, warnings, err := p.run(p.binary, "trace", "--json")
	if err != nil {
		return err
	}
	found := map[string]int{}
	for line := range strings.Lines(printed) {
		f := gjson.GetMany(line, "session_id", "event", "prompt_id", "tool_use_id")
		found[traceKey(f[0].Str, f[1].Str, f[2].Str, f[3].Str)]++
	}
	// The stops of one turn have the same key, so those that had no fault take their lines first.
	ordered := slices.Clone(calls)
	slices.SortStableFunc(ordered, func(a, b *call) int { return a.faults() - b.faults() })
	var spoilt int64 // the lines that damage can have cost, if the verb warns of it
	if strings.Contains(warnings, "corrupt") {
		spoilt = 2 * p.spoilt.Load()
	}
	for _, c := range ordered {
		d := &debt{kind: lines, what: c.traceKey, from: c.began, until: p.tick(), unseen: c.killed}
		d.paid = found[c.traceKey] > 0
		found[c.traceKey]--
		t.settle("the trace", d, func() bool {
			if c.full && told(calls, d) {
				return true
			}
			spoilt--
			return spoilt >= 0
		})
	}
	return nil
}

func (c *call) faults() int {
	switch {
	case c.killed:
		return 2
	case c.full:
		return 1
	}
	return 0
}

func (t *tally) print(w io.Writer, seed uint64) {
	fmt.Fprintf(w, "%d calls with seed %d: %d killed, %d on a full disk, %d after damage; "+
		"%d broke the protocol.\n\n",
		t.calls, seed, t.kills, t.fulls, t.damages, t.broken)
	fmt.Fprint(w, "| | Owed | Kept | Lost, and told | "+
		"Lost with a killed hook | Lost without a word |\n")
	fmt.Fprint(w, "|---|--:|--:|--:|--:|--:|\n")
	for k, c := range t.counts {
		owed := c.kept + c.told + c.killed + c.silent
		fmt.Fprintf(w, "| %s | %d | %d | %d | %d | %d |\n",
			kind(k), owed, c.kept, c.told, c.killed, c.silent)
	}
}
