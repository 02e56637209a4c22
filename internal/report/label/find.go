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
func (s *Store) Unlabelled(runs Source, q Query) ([]*Point, error) {
	if q.Sample == 0 {
		return collect(runs, func(c candidate) bool {
			return c.rule.Outcome.Hit() && q.selects(c.rule.ID, c.run.Session) && s.points[c.id()] == nil
		})
	}
	drawn, err := draw(runs, q)
	if err != nil {
		return nil, err
	}
	return collect(runs, func(c candidate) bool { return drawn[c.digest] && s.points[c.id()] == nil })
}

// draw picks each rule's quiet points with the lowest seeded hashes. That is a
// uniform sample which a larger one contains, and which labelling does not change.
func draw(runs Source, q Query) (map[uint64]bool, error) {
	type ticket struct{ rank, digest uint64 }
	byRank := func(t ticket, rank uint64) int { return cmp.Compare(t.rank, rank) }
	best := map[string][]ticket{}
	err := runs(func(run Run) {
		for c := range candidates(run) {
			if !Quiet(c.rule.Outcome) || !q.selects(c.rule.ID, run.Session) {
				continue
			}
			var seeded [16]byte
			binary.BigEndian.PutUint64(seeded[:], q.Seed)
			binary.BigEndian.PutUint64(seeded[8:], c.digest)
			rank := xxhash.Sum64(seeded[:])
			tickets := best[c.rule.ID]
			at, seen := slices.BinarySearchFunc(tickets, rank, byRank)
			if !seen && uint(at) < q.Sample {
				tickets = slices.Insert(tickets, at, ticket{rank, c.digest})
				best[c.rule.ID] = tickets[:min(uint(len(tickets)), q.Sample)]
			}
		}
	})
	drawn := map[uint64]bool{}
	for _, tickets := range best {
		for _, t := range tickets {
			drawn[t.digest] = true
		}
	}
	return drawn, err
}

// candidate is a rule of a run that can be labelled.
type candidate struct {
	run  Run
	rule *trace.Rule
	// digest is of the line and the rule, so it is the same in whichever file the line lies.
	digest uint64
}

func newCandidate(run Run, rule *trace.Rule) candidate {
	var digest xxhash.Digest
	digest.ResetWithSeed(xxhash.Sum64(run.Raw))
	_, _ = digest.WriteString(rule.ID)
	if run.Transcript != "" { // each revision of a rule judges the same event anew
		_, _ = digest.WriteString(rule.Rev)
	}
	return candidate{run, rule, digest.Sum64()}
}

func candidates(run Run) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for i := range run.Rules {
			rule := &run.Rules[i]
			judged := rule.Outcome.Hit() || Quiet(rule.Outcome)
			if judged && rule.Kind != trace.DrainKind && !yield(newCandidate(run, rule)) {
				return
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

// interned keeps one copy of each text. A decoded string would keep its whole line in memory.
type interned map[string]string

func intern[S ~string](texts interned, s S) S {
	kept, ok := texts[string(s)]
	if !ok {
		kept = strings.Clone(string(s))
		texts[kept] = kept
	}
	return S(kept)
}

// collect returns the wanted points, each with its context.
func collect(runs Source, wanted func(candidate) bool) ([]*Point, error) {
	type agent struct{ session, id string }
	var points []*Point
	threads := map[agent]*thread{}
	texts := interned{}
	err := runs(func(run Run) {
		who := agent{intern(texts, run.Session), intern(texts, run.Agent)}
		t := threads[who]
		if t == nil {
			t = &thread{}
			threads[who] = t
		}
		step := &Step{
			Time: run.Time, Event: intern(texts, run.Event),
			Tool: intern(texts, run.Tool), Subject: strings.Clone(run.Subject),
		}
		first := len(points)
		for c := range candidates(run) {
			if rule := c.rule; wanted(c) {
				points = append(points, &Point{
					ID: c.id(), Rule: intern(texts, rule.ID), Rev: intern(texts, rule.Rev),
					Outcome: intern(texts, rule.Outcome), At: intern(texts, rule.At),
					Action: intern(texts, rule.Action), Reason: intern(texts, rule.Reason),
					Sentence: strings.Clone(rule.Sentence), Step: *step, Before: slices.Clone(t.recent),
					Session: who.session, Agent: who.id, ToolUseID: strings.Clone(run.ToolUseID),
					Transcript: run.Transcript,
				})
			}
		}
		t.add(step)
		t.waiting = append(t.waiting, points[first:]...)
	})
	return inOrder(points), err
}

func (t *thread) add(step *Step) {
	repeatsCall := step.Event == event.PostToolUse
	saysNothing := step.Tool == "" && step.Subject == "" && step.Event != event.UserPromptSubmit
	if repeatsCall || saysNothing {
		return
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
