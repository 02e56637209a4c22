package replay

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
	"hookmux/internal/rules/engine"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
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
	outcome event.Outcome
	at      string
}

// point is one rule's result at one moment.
type point struct {
	*past.Moment
	call   *engine.Situation
	result engine.Result
}

func newTally(plan *Plan) *tally {
	t := &tally{events: map[string]int{}, rules: make([]ruleTally, len(plan.subjects))}
	for i, s := range plan.subjects {
		t.rules[i] = ruleTally{funnel: map[step]int{}, probes: make([][engine.Yes + 1]int, len(s.conditions))}
	}
	return t
}

// landing returns the outcome that a result counts as, and its cause.
func landing(result *engine.Result) (outcome event.Outcome, at string) {
	switch action := runsCommand(result.Verb); {
	case result.Err != nil:
		return result.Outcome, cause(result.Err.Error())
	case result.Outcome.Hit() && action != "":
		return event.Unknown, action
	case result.Outcome.Hit() && result.Rule != nil: // of a script that ran, At is its answer
		return event.Fired, ""
	}
	return result.Outcome, result.At
}

func cause(fault string) string { return text.Head(fault, 80) }

func (r *replayer) count(t *ruleTally, s *subject, p point) {
	outcome, at := landing(&p.result)
	t.funnel[step{outcome, at}]++
	if outcome == event.Fired {
		t.sessions = 1
	}
	for i := range s.conditions {
		if c := &s.conditions[i]; !c.refutedBy(&p.result) {
			t.probes[i][p.call.Probe(c.Cond)]++
		}
	}
	if rank(outcome) > 0 && r.Samples > 0 {
		t.samples = append(t.samples, r.sample(p))
		if len(t.samples) > 2*r.Samples {
			t.samples = best(t.samples, r.Samples)
		}
	}
}

// sample shows the sentence that matched, whole, or else the start of what the rule judged.
func (r *replayer) sample(p point) Sample {
	// More is masked than is shown, so that a secret at the edge is still known as one.
	const masked, shown = 1000, 120
	run := r.rebuild(p.Moment, p.call, []engine.Result{p.result})
	rule := &run.Rules[0]
	e := p.call.Event
	s := Sample{Place: p.Place, Time: p.Time, Event: p.Event, Tool: run.Tool, Outcome: rule.Outcome}
	s.Text = rule.Sentence
	if s.Text == "" {
		whole := text.Head(cmp.Or(e.Label(), e.Prompt, e.Reply, e.Input), masked)
		s.Text = strings.Clone(text.Head(secret.Mask(whole, r.Scope.Home), shown))
	}
	if s.Outcome == event.Fired {
		s.ID = run.ID(rule)
	}
	return s
}

// rank says how good a sample an outcome makes; 0 is none.
func rank(outcome event.Outcome) int {
	return slices.Index([]event.Outcome{event.Unknown, event.Error, event.Fired}, outcome) + 1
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
