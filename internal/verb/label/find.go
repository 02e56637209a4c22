package label

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"iter"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

const (
	idBytes    = 6
	shortestID = 4 // characters that the user must type
	// The steps of context that a point keeps.
	stepsBefore, stepsAfter = 3, 2
)

// Query says which points to offer.
type Query struct {
	Rule    string
	Session string // an id, or its start
	// Sample, if set, asks for that many quiet points of each rule, not for its fires.
	Sample uint
	Seed   uint64
}

func (q Query) selects(rule, session string) bool {
	return (q.Rule == "" || q.Rule == rule) && strings.HasPrefix(session, q.Session)
}

// Unlabelled returns the points that the query selects and that have no verdict, oldest first.
func (s *Store) Unlabelled(r *trace.Reader, q Query) ([]*Point, error) {
	if q.Sample == 0 {
		return collect(r, func(c candidate) bool {
			return c.rule.Outcome.Hit() && q.selects(c.rule.ID, c.entry.Session) && s.points[c.id()] == nil
		})
	}
	drawn, err := draw(r, q)
	if err != nil {
		return nil, err
	}
	r.Rewind()
	return collect(r, func(c candidate) bool { return drawn[c.digest] && s.points[c.id()] == nil })
}

// draw picks each rule's quiet points with the lowest seeded hashes. That is a
// uniform sample which a larger one contains, and which labelling does not change.
func draw(r *trace.Reader, q Query) (map[uint64]bool, error) {
	type ticket struct{ rank, digest uint64 }
	best := map[string][]ticket{}
	err := r.Each(func(e *trace.Entry) error {
		for c := range candidates(e) {
			if !Quiet(c.rule.Outcome) || !q.selects(c.rule.ID, e.Session) {
				continue
			}
			var seeded [16]byte
			binary.BigEndian.PutUint64(seeded[:], q.Seed)
			binary.BigEndian.PutUint64(seeded[8:], c.digest)
			rank, tickets := xxhash.Sum64(seeded[:]), best[c.rule.ID]
			at, seen := slices.BinarySearchFunc(tickets, rank, func(t ticket, rank uint64) int { return cmp.Compare(t.rank, rank) })
			if !seen && uint(at) < q.Sample {
				tickets = slices.Insert(tickets, at, ticket{rank, c.digest})
				best[c.rule.ID] = tickets[:min(uint(len(tickets)), q.Sample)]
			}
		}
		return nil
	})
	drawn := map[uint64]bool{}
	for _, tickets := range best {
		for _, t := range tickets {
			drawn[t.digest] = true
		}
	}
	return drawn, err
}

// candidate is a rule of a line that can be labelled.
type candidate struct {
	entry *trace.Entry
	rule  *trace.Rule
	// digest is of the line and the rule, so it is the same in whichever file the line lies.
	digest uint64
}

func candidates(e *trace.Entry) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		line := xxhash.Sum64(e.Raw)
		var digest xxhash.Digest
		for i := range e.Rules {
			if rule := &e.Rules[i]; rule.Kind != trace.DrainKind && (rule.Outcome.Hit() || Quiet(rule.Outcome)) {
				digest.ResetWithSeed(line)
				_, _ = digest.WriteString(rule.ID)
				if !yield(candidate{e, rule, digest.Sum64()}) {
					return
				}
			}
		}
	}
}

func (c candidate) id() string {
	var sum [8]byte
	binary.BigEndian.PutUint64(sum[:], c.digest)
	return hex.EncodeToString(sum[:idBytes])
}

// thread is what one agent did lately, and its points that still lack what came after.
type thread struct {
	recent  []*Step
	waiting []*Point
}

// words keeps one copy of each text. A decoded string would keep its whole line in memory.
type words map[string]string

func keep[S ~string](w words, s S) S {
	kept, ok := w[string(s)]
	if !ok {
		kept = strings.Clone(string(s))
		w[kept] = kept
	}
	return S(kept)
}

// collect returns the wanted points, each with its context.
func collect(r *trace.Reader, wanted func(candidate) bool) ([]*Point, error) {
	var points []*Point
	threads, w := map[[2]string]*thread{}, words{}
	err := r.Each(func(e *trace.Entry) error {
		who := [2]string{keep(w, e.Session), keep(w, e.Agent)}
		t := threads[who]
		if t == nil {
			t = &thread{}
			threads[who] = t
		}
		step, first := &Step{e.Time, keep(w, e.Event), keep(w, e.Tool), strings.Clone(e.Subject)}, len(points)
		for c := range candidates(e) {
			if rule := c.rule; wanted(c) {
				points = append(points, &Point{
					ID: c.id(), Rule: keep(w, rule.ID), Rev: keep(w, rule.Rev),
					Outcome: keep(w, rule.Outcome), At: keep(w, rule.At), Action: keep(w, rule.Action), Reason: keep(w, rule.Reason),
					Step: *step, Session: who[0], Agent: who[1], ToolUseID: strings.Clone(e.ToolUseID), Before: slices.Clone(t.recent),
				})
			}
		}
		t.add(step)
		t.waiting = append(t.waiting, points[first:]...)
		return nil
	})
	return inOrder(points), err
}

func (t *thread) add(step *Step) {
	if step.Event == event.PostToolUse || step.Tool == "" && step.Subject == "" && step.Event != event.UserPromptSubmit {
		return // it repeats the call before it, or says nothing
	}
	t.waiting = slices.DeleteFunc(t.waiting, func(p *Point) bool {
		p.After = append(p.After, step)
		return len(p.After) == stepsAfter
	})
	if len(t.recent) == stepsBefore {
		t.recent = slices.Delete(t.recent, 0, 1)
	}
	t.recent = append(t.recent, step)
}
