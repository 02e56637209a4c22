package label

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"hookmux/internal/trace"
	"hookmux/internal/wire"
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
	wanted := func(_ string, l *trace.Line, rule *trace.Rule) bool {
		return rule.Outcome.Hit() && q.selects(rule.ID, l.Session)
	}
	if q.Sample > 0 {
		drawn, err := draw(r, q)
		if err != nil {
			return nil, err
		}
		r.Rewind()
		wanted = func(id string, _ *trace.Line, _ *trace.Rule) bool { return drawn[id] }
	}
	return collect(r, func(id string, l *trace.Line, rule *trace.Rule) bool {
		return wanted(id, l, rule) && s.points[id] == nil
	})
}

// draw picks each rule's quiet points with the lowest seeded hashes. That is a
// uniform sample which a larger one contains, and which labelling does not change.
func draw(r *trace.Reader, q Query) (map[string]bool, error) {
	type ticket struct {
		rank uint64
		id   string
	}
	best := map[string][]ticket{}
	var digest xxhash.Digest
	err := r.Each(func(e *trace.Entry) error {
		eachPoint(e, func(id string, rule *trace.Rule) {
			if !Quiet(rule.Outcome) || !q.selects(rule.ID, e.Session) {
				return
			}
			digest.ResetWithSeed(q.Seed)
			_, _ = digest.WriteString(id)
			tickets := best[rule.ID]
			at, seen := slices.BinarySearchFunc(tickets, digest.Sum64(), func(t ticket, rank uint64) int { return cmp.Compare(t.rank, rank) })
			if !seen && uint(at) < q.Sample {
				tickets = slices.Insert(tickets, at, ticket{digest.Sum64(), id})
				best[rule.ID] = tickets[:min(uint(len(tickets)), q.Sample)]
			}
		})
		return nil
	})
	drawn := map[string]bool{}
	for _, tickets := range best {
		for _, t := range tickets {
			drawn[t.id] = true
		}
	}
	return drawn, err
}

// eachPoint visits the rules of a line that can be labelled. An id is a digest
// of the line and the rule, so it is the same in whichever file the line lies.
func eachPoint(e *trace.Entry, visit func(id string, rule *trace.Rule)) {
	line := xxhash.Sum64(e.Raw)
	var digest xxhash.Digest
	for i := range e.Rules {
		if rule := &e.Rules[i]; rule.Kind != trace.DrainKind && (rule.Outcome.Hit() || Quiet(rule.Outcome)) {
			digest.ResetWithSeed(line)
			_, _ = digest.WriteString(rule.ID)
			var sum [8]byte
			binary.BigEndian.PutUint64(sum[:], digest.Sum64())
			visit(hex.EncodeToString(sum[:idBytes]), rule)
		}
	}
}

// thread is what one agent did lately, and its points that still lack what came after.
type thread struct {
	recent  []Step
	waiting []*Point
}

// collect returns the wanted points, each with its context.
func collect(r *trace.Reader, wanted func(id string, l *trace.Line, rule *trace.Rule) bool) ([]*Point, error) {
	var points []*Point
	threads := map[[2]string]*thread{}
	err := r.Each(func(e *trace.Entry) error {
		t := threads[[2]string{e.Session, e.Agent}]
		if t == nil {
			t = &thread{}
			threads[[2]string{e.Session, e.Agent}] = t
		}
		step, first := Step{e.Time, e.Event, e.Tool, e.Subject}, len(points)
		eachPoint(e, func(id string, rule *trace.Rule) {
			if wanted(id, &e.Line, rule) {
				points = append(points, &Point{
					ID: id, Rule: rule.ID, Rev: rule.Rev, Outcome: rule.Outcome, At: rule.At, Action: rule.Action, Reason: rule.Reason,
					Step: step, Session: e.Session, Agent: e.Agent, ToolUseID: e.ToolUseID, Before: slices.Clone(t.recent),
				})
			}
		})
		t.add(step)
		t.waiting = append(t.waiting, points[first:]...)
		return nil
	})
	return inOrder(points), err
}

func (t *thread) add(step Step) {
	if step.Event == wire.PostToolUse || step.Tool == "" && step.Subject == "" && step.Event != wire.UserPromptSubmit {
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
