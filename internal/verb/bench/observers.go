package bench

import (
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/report/forecast"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/state/trace"
)

// history is what the project's own trace knows of a script.
type history struct {
	starts   int
	took     time.Duration
	answered bool
}

func (p *Plan) histories() (map[string]history, error) {
	reader, err := trace.Open(p.sc.State)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	tally := trace.NewTally(reader.Counts)
	err = reader.Each(func(e *trace.Entry) error {
		tally.Add(&e.Line)
		return nil
	})
	found := map[string]history{}
	for _, row := range tally.Rows() {
		if row.Kind != trace.ScriptKind {
			continue
		}
		h := found[row.Rule]
		h.answered = h.answered || row.Outcome.Hit()
		if row.Outcome == event.Silent && row.At == "" {
			h.starts, h.took = h.starts+row.N, h.took+time.Duration(row.Micros)*time.Microsecond
		}
		found[row.Rule] = h
	}
	return found, err
}

// observers names the slow scripts that have never answered, here or in the trace.
// The trace also knows those of events that were not timed.
func (p *Plan) observers(timed []*hook) (names []string, err error) {
	past, err := p.histories()
	for _, s := range timed {
		slow := time.Duration(s.Median)*time.Microsecond >= script.Slow
		answered := s.answered || s.entry != nil && past[s.entry.ID].answered
		if slow && !answered && s.Calls > 0 && p.mayObserve(s) {
			names = append(names, s.Name)
		}
	}
	for _, s := range p.untimed(timed) {
		h := past[s.entry.ID]
		if h.starts > 0 && h.took/time.Duration(h.starts) >= script.Slow && !h.answered && p.mayObserve(s) {
			names = append(names, s.entry.ID)
		}
	}
	return names, err
}

// untimed returns the enforced scripts that no call has started.
func (p *Plan) untimed(timed []*hook) (hooks []*hook) {
	for _, h := range p.before {
		entry := p.entry(h)
		known := func(o *hook) bool { return o.entry == entry }
		if entry != nil && entry.Mode == rule.Enforce && !slices.ContainsFunc(slices.Concat(timed, hooks), known) {
			hooks = append(hooks, &hook{handler: h, entry: entry})
		}
	}
	return hooks
}

// mayObserve reports whether a script is waited for, and provably cannot answer.
// That it never has is not enough: a guard is silent on harmless calls too.
func (p *Plan) mayObserve(s *hook) bool {
	inBackground := s.entry != nil && s.entry.Background
	return !inBackground && forecast.Observes(p.agent, s.handler, s.handler.Kind(), &p.sc)
}
