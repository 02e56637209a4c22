package stats

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/report/page"
	"hookmux/internal/state/trace"
)

// started reports whether a script or a drain entry had a process of its own.
func started(o event.Outcome, at string, micros int64) bool {
	switch o {
	case event.Silent:
		return at != trace.Predicted
	case event.Fired, event.Allowed, event.Timeout,
		event.Green, event.Red, event.RedBefore,
		event.NoTests, event.NotStarted:
		return true
	}
	return micros > 0 && (o == event.Error || o == event.Held)
}

// Script is what one script costs. Its Runs are the times that it was started.
type Script struct {
	ID  string `json:"id"`
	Rev string `json:"rev"`
	Cost
	Spared    int `json:"spared"`    // events routed to it on which its conditions did not hold
	Predicted int `json:"predicted"` // starts that were saved, since it would have been silent
	// Confirmed and Mispredicted count the starts that were made to check a prediction,
	// by whether it was right.
	Confirmed    int `json:"confirmed"`
	Mispredicted int `json:"mispredicted"`
	Answered     int `json:"answered"`
	Errors       int `json:"errors"`
	Timeouts     int `json:"timeouts"`
}

// scripts lists the dearest first.
func scripts(rows []trace.Row, times table[revision, histogram]) []*Script {
	var found table[revision, Script]
	for _, row := range rows {
		if row.Kind != trace.ScriptKind {
			continue
		}
		s := found.at(revision{row.Rule, row.Rev})
		s.ID = row.Rule
		s.Rev = row.Rev
		if row.At == trace.Predicted {
			s.Predicted += row.N
			continue
		}
		if !started(row.Outcome, row.At, row.Micros) {
			s.Spared += row.N
			continue
		}
		if row.At != trace.Background || row.Outcome == event.Silent { // its failure comes on a line of its own
			s.add(row)
		}
		switch row.At {
		case trace.Confirmed:
			s.Confirmed += row.N
		case trace.Mispredicted:
			s.Mispredicted += row.N
		}
		switch {
		case row.Outcome.Hit():
			s.Answered += row.N
		case row.Outcome == event.Error:
			s.Errors += row.N
		case row.Outcome == event.Timeout:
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
		if row.Kind != trace.DrainKind || row.Outcome == event.Held {
			continue // held only recalls an earlier run
		}
		d := found.at(revision{row.Rule, row.Rev})
		if d.Exits == nil {
			d.ID = row.Rule
			d.Rev = row.Rev
			d.Exits = counter{}
		}
		d.Exits[string(row.Outcome)] += row.N
		if started(row.Outcome, row.At, row.Micros) {
			d.add(row)
			d.Edits += row.Edits
		}
	}
	all := found.values()
	for _, d := range all {
		d.RedRate = page.Share(d.Exits[string(event.Red)], d.judged())
		d.Avoided = max(d.Edits-d.Runs, 0)
		d.Latency = times.at(revision{d.ID, d.Rev}).percentiles()
	}
	slices.SortStableFunc(all, func(a, b *Drain) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

func (d *Drain) judged() int {
	return d.Exits[string(event.Red)] + d.Exits[string(event.RedBefore)] + d.Exits[string(event.Green)]
}
