package agreement

import (
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
)

// Unproven is the result of a claim about a script that never said anything.
const Unproven = "unproven"

// Result sums up the evidence on a claim: agrees, disagrees or unproven.
func Result(disagreements, fired int) string {
	switch {
	case disagreements > 0:
		return "disagrees"
	case fired == 0:
		return Unproven
	}
	return "agrees"
}

// Score is the trace's evidence on one claim, in figures: its size does not grow
// with the number of disagreements.
type Score struct {
	Script string   `json:"script"`
	Rules  []string `json:"rules"`
	Result string   `json:"result"`

	Pairs       int                `json:"pairs"`
	Agreed      int                `json:"agreed"`
	Fired       int                `json:"fired"` // the script said something
	Differences map[Difference]int `json:"differences"`
	LeftOut     int                `json:"left_out"`
}

func (s *Score) add(p *Pair) {
	if p.LeftOut() != "" {
		s.LeftOut++
		return
	}
	s.Pairs++
	if p.Script.Fault == "" && p.Script.Action() != "" {
		s.Fired++
	}
	if kind := p.Difference(); kind != "" {
		s.Differences[kind]++
	} else {
		s.Agreed++
	}
}

// Tally scores a rule set's claims by the lines of a trace.
type Tally struct {
	ruleSet string // its hash
	stops   RefusedStops
	claims  []Claim
	scores  []Score // one for each claim
}

// NewTally finds the scripts of a set that rules replace.
func NewTally(set *rule.Set) *Tally {
	t := &Tally{ruleSet: set.Hash, stops: RefusedStops{}, scores: []Score{}}
	for i := range set.Scripts {
		script := &set.Scripts[i]
		rules := Replacements(set, script.ID)
		if rules == nil {
			continue
		}
		score := Score{Script: script.ID, Differences: map[Difference]int{}}
		for _, r := range rules {
			score.Rules = append(score.Rules, r.ID)
		}
		t.claims = append(t.claims, Claim{script, rules})
		t.scores = append(t.scores, score)
	}
	return t
}

// Observe counts a line. Lines must come oldest first.
func (t *Tally) Observe(line *trace.Line) {
	continued := t.stops.Follows(line)
	for i, claim := range t.claims {
		if p, ok := claim.Recorded(line, line.RuleSet == t.ruleSet); ok {
			p.Continued = continued
			t.scores[i].add(&p)
		}
	}
}

// Scores returns what has been counted.
func (t *Tally) Scores() []Score {
	for i := range t.scores {
		s := &t.scores[i]
		s.Result = Result(s.Pairs-s.Agreed, s.Fired)
	}
	return t.scores
}
