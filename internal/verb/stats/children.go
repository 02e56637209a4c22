package stats

import (
	"cmp"
	"slices"

	"hookmux/internal/state/trace"
	"hookmux/internal/verb/page"
)

// started reports whether a script or a drain entry had a process of its own.
func started(o trace.Outcome, at string, micros int64) bool {
	switch o {
	case trace.Silent:
		return at != trace.Predicted
	case trace.Fired, trace.Timeout, trace.Green, trace.Red, trace.NoTests, trace.NotStarted:
		return true
	}
	return micros > 0 && (o == trace.Error || o == trace.Held)
}

// Script is what one script costs. Its Runs are the times that it was started.
type Script struct {
	ID  string `json:"id"`
	Rev string `json:"rev"`
	Cost
	Spared    int `json:"spared"`    // events routed to it on which its conditions did not hold
	Predicted int `json:"predicted"` // starts that were saved, since it would have been silent
	Answered  int `json:"answered"`
	Errors    int `json:"errors"`
	Timeouts  int `json:"timeouts"`
}

// scripts lists the dearest first.
func scripts(rows []trace.Row, times table[revision, histogram]) []*Script {
	var found table[revision, Script]
	for _, row := range rows {
		if row.Kind != trace.ScriptKind {
			continue
		}
		s := found.at(revision{row.Rule, row.Rev})
		s.ID, s.Rev = row.Rule, row.Rev
		if row.At == trace.Predicted {
			s.Predicted += row.N
			continue
		}
		if !started(row.Outcome, row.At, row.Micros) {
			s.Spared += row.N
			continue
		}
		if row.At != trace.Background || row.Outcome == trace.Silent { // its failure comes on a line of its own
			s.add(row)
		}
		switch {
		case row.Outcome.Hit():
			s.Answered += row.N
		case row.Outcome == trace.Error:
			s.Errors += row.N
		case row.Outcome == trace.Timeout:
			s.Timeouts += row.N
		}
	}
	all := found.values()
	for _, s := range all {
		s.Latency = times.at(revision{s.ID, s.Rev}).percentiles()
	}
	slices.SortStableFunc(all, func(a, b *Script) int { return cmp.Compare(b.Micros, a.Micros) })
	return all
}

// Drain is the record of one revision of a drain entry. Its Runs are the stops at which it ran.
type Drain struct {
	ID  string `json:"id"`
	Rev string `json:"rev"`
	Cost
	Exits   counter `json:"exits"`
	RedRate float64 `json:"red_rate"` // among the runs that were green or red
	Edits   int     `json:"edits"`
	// Avoided is how many more runs a test after each edit would have made.
	Avoided int `json:"runs_avoided"`
}

func drains(rows []trace.Row, times table[revision, histogram]) []*Drain {
	var found table[revision, Drain]
	for _, row := range rows {
		if row.Kind != trace.DrainKind || row.Outcome == trace.Held {
			continue // held only recalls an earlier run
		}
		d := found.at(revision{row.Rule, row.Rev})
		if d.Exits == nil {
			d.ID, d.Rev, d.Exits = row.Rule, row.Rev, counter{}
		}
		d.Exits[string(row.Outcome)] += row.N
		if started(row.Outcome, row.At, row.Micros) {
			d.add(row)
			d.Edits += row.Edits
		}
	}
	all := found.values()
	for _, d := range all {
		d.RedRate = page.Share(d.Exits[string(trace.Red)], d.judged())
		d.Avoided = max(d.Edits-d.Runs, 0)
		d.Latency = times.at(revision{d.ID, d.Rev}).percentiles()
	}
	slices.SortStableFunc(all, func(a, b *Drain) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

func (d *Drain) judged() int { return d.Exits[string(trace.Red)] + d.Exits[string(trace.Green)] }
