package verify

import (
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
)

// Agreement is a Proof from the trace alone, in figures: its size does not grow
// with the number of disagreements.
type Agreement struct {
	Script string   `json:"script"`
	Rules  []string `json:"rules"`
	Result string   `json:"result"`

	Pairs       int                `json:"pairs"`
	Agreed      int                `json:"agreed"`
	Fired       int                `json:"fired"` // the script said something
	Differences map[Difference]int `json:"differences"`
	LeftOut     int                `json:"left_out"`
}

// Tally is a Check that only observes the trace, and only counts.
type Tally struct {
	check      Check
	agreements []Agreement // one for each subject
}

// NewTally finds the scripts of a set that rules replace.
func NewTally(set *rule.Set) *Tally {
	t := &Tally{check: Check{set: set, stops: refusedStops{}}, agreements: []Agreement{}}
	for i := range set.Rules {
		if s := newSubject(set, &set.Rules[i]); s != nil && s.replaced != nil {
			t.check.subjects = append(t.check.subjects, s)
			t.agreements = append(t.agreements, Agreement{
				Script: s.script.ID, Rules: s.replaced.Rules, Differences: map[Difference]int{},
			})
		}
	}
	return t
}

// Observe counts a line. Lines must come oldest first.
func (t *Tally) Observe(line *trace.Line) {
	t.check.Observe(line)
	for i, s := range t.check.subjects {
		for _, d := range s.replaced.Disagreements {
			t.agreements[i].Differences[d.Kind]++
		}
		s.replaced.Disagreements = s.replaced.Disagreements[:0]
	}
}

// Agreements returns what has been counted.
func (t *Tally) Agreements() []Agreement {
	for i, s := range t.check.subjects {
		a, p := &t.agreements[i], s.replaced
		a.Pairs, a.Agreed, a.Fired, a.LeftOut = p.Pairs, p.Pairs, p.Fired, 0
		for _, n := range a.Differences {
			a.Agreed -= n
		}
		for _, n := range p.LeftOut {
			a.LeftOut += n
		}
		a.Result = result(a.Pairs-a.Agreed, a.Fired)
	}
	return t.agreements
}
