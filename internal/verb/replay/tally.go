package replay

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/host/claude/transcript"
	"hookmux/internal/rules/engine"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// tally is the counts of one session, or of all.
type tally struct {
	events map[string]int
	rules  []ruleTally // one for each of the plan's subjects
}

type ruleTally struct {
	funnel   map[step]int
	probes   [][engine.Yes + 1]int // for each condition, how often it gave Maybe and Yes
	sessions int                   // in which it fired
	samples  []Sample
}

type step struct {
	outcome trace.Outcome
	at      string
}

// point is one rule's result at one moment.
type point struct {
	*transcript.Moment
	call   *engine.Call
	result engine.Result
}

func newTally(plan *Plan) *tally {
	t := &tally{events: map[string]int{}, rules: make([]ruleTally, len(plan.subjects))}
	for i, s := range plan.subjects {
		t.rules[i] = ruleTally{funnel: map[step]int{}, probes: make([][engine.Yes + 1]int, len(s.conditions))}
	}
	return t
}

func (r *run) count(t *ruleTally, s *subject, p point) {
	landed := step{p.result.Outcome, p.result.At}
	switch action := runsCommand(s.Rule); {
	case p.result.Err != nil:
		landed.at = text.Head(p.result.Err.Error(), 80)
	case landed.outcome.Hit() && action != "":
		landed = step{trace.Unknown, action}
	case landed.outcome.Hit():
		landed, t.sessions = step{outcome: trace.Fired}, 1
	}
	t.funnel[landed]++
	for i := range s.conditions {
		if c := &s.conditions[i]; !c.refutedBy(&p.result) {
			t.probes[i][p.call.Probe(c.Cond)]++
		}
	}
	if rank(landed.outcome) > 0 && r.Samples > 0 {
		t.samples = append(t.samples, Sample{
			Place: p.Place, Time: p.Time, Event: p.Event, Tool: strings.Clone(p.Tool), Outcome: landed.outcome, Text: strings.Clone(p.excerpt()),
		})
		if len(t.samples) > 2*r.Samples {
			t.samples = best(t.samples, r.Samples)
		}
	}
}

// excerpt is the text that the rule judged: around its match, if it had one.
// It is longer than what is shown, so that a secret at its edge is still known as one.
func (p point) excerpt() string {
	const lead, longest = 40, 1000
	e := p.call.Event
	whole := cmp.Or(e.Label(), e.Prompt, e.Reply, e.Input)
	if e.Tool == "" && p.result.Outcome.Hit() {
		match, _ := p.result.Lookup("")("match")
		if at := strings.Index(whole, strings.Join(match.Words, " ")); at > lead {
			if space := strings.LastIndexAny(whole[:at-lead], " \n"); space > 0 {
				whole = "…" + whole[space+1:]
			}
		}
	}
	return text.Head(whole, longest)
}

// rank says how good a sample an outcome makes; 0 is none.
func rank(outcome trace.Outcome) int {
	return slices.Index([]trace.Outcome{trace.Unknown, trace.Error, trace.Fired}, outcome) + 1
}

// best keeps sure hits before doubtful ones, and the latest of each.
func best(samples []Sample, n int) []Sample {
	slices.SortFunc(samples, func(a, b Sample) int {
		return cmp.Or(rank(b.Outcome)-rank(a.Outcome), b.Time.Compare(a.Time),
			strings.Compare(a.File, b.File), b.Line-a.Line, strings.Compare(a.Event+a.Text, b.Event+b.Text))
	})
	return samples[:min(len(samples), n)]
}

func (t *tally) add(other *tally, samples int) {
	addCounts(t.events, other.events)
	for i := range t.rules {
		sum, part := &t.rules[i], &other.rules[i]
		addCounts(sum.funnel, part.funnel)
		for c := range sum.probes {
			for truth, n := range part.probes[c] {
				sum.probes[c][truth] += n
			}
		}
		sum.sessions += part.sessions
		sum.samples = best(append(sum.samples, part.samples...), samples)
	}
}

func addCounts[K comparable](sum, part map[K]int) {
	for key, n := range part {
		sum[key] += n
	}
}
