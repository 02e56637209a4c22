package replay

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
	"hookmux/internal/report/page"
	"hookmux/internal/report/why"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// Version is the format of a Report as JSON.
const Version = 1

// Report is the result of a replay.
type Report struct {
	V int `json:"v"`
	// Counterfactual is always true: had a rule fired, the session would have gone on differently.
	Counterfactual bool           `json:"counterfactual"`
	Since          time.Time      `json:"since,omitzero"`
	Read           past.Summary   `json:"read"`
	Events         map[string]int `json:"events"`
	Rules          []Rule         `json:"rules"`
	Drains         []string       `json:"drains_not_replayed,omitempty"`
}

// Rule is what one rule would have done.
type Rule struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Mode      string `json:"mode"`
	Action    string `json:"action"`
	Evaluated int    `json:"evaluated"`
	// Fired counts the points at which it would surely have fired.
	Fired    int     `json:"fired"`
	Rate     float64 `json:"rate"`
	OneIn    float64 `json:"one_in,omitempty"`
	Sessions int     `json:"sessions_fired"`

	// Replayable is false if the rule needs something that no transcript holds.
	// Needs then names it, and UpperBound, where there is one, is the only figure.
	Replayable bool     `json:"replayable"`
	Needs      []string `json:"needs,omitempty"`
	UpperBound *int     `json:"upper_bound,omitempty"`
	Notes      []string `json:"notes,omitempty"`

	Funnel     []Step      `json:"funnel"` // its counts add up to Evaluated
	HeldBack   HeldBack    `json:"held_back"`
	Conditions []Condition `json:"conditions"`
	Samples    []Sample    `json:"samples"`
}

// Step is the points that had one outcome, for one cause.
type Step struct {
	Outcome event.Outcome `json:"outcome"`
	At      string        `json:"at,omitempty"`
	Count   int           `json:"count"`
}

// HeldBack counts the points at which a limit kept the rule from firing.
type HeldBack struct {
	Exempt int `json:"exempt"`
	Count  int `json:"count"`
	Once   int `json:"once"`
}

// Condition is how often one condition held, whatever the others said.
type Condition struct {
	Clause    string  `json:"clause"`
	Condition string  `json:"condition"`
	Matched   int     `json:"matched"`
	Unknown   int     `json:"unknown"`
	Rate      float64 `json:"rate"`
}

// Sample is a point at which the rule fired, or might have.
type Sample struct {
	past.Place
	ID      string        `json:"id,omitempty"` // of a sure hit, for hookmux label
	Time    time.Time     `json:"ts"`
	Event   string        `json:"event"`
	Tool    string        `json:"tool,omitempty"`
	Outcome event.Outcome `json:"outcome"`
	Text    string        `json:"text"`
}

func (r *replayer) report(read past.Summary) *Report {
	report := &Report{
		V: Version, Counterfactual: true, Since: r.Since, Read: read,
		Events: r.total.events, Rules: []Rule{}, Drains: r.drains,
	}
	for i := range r.subjects {
		report.Rules = append(report.Rules, r.rule(&r.subjects[i], &r.total.rules[i]))
	}
	return report
}

func (r *replayer) rule(s *subject, t *ruleTally) Rule {
	out := Rule{
		ID: s.ID, Kind: s.kind, Mode: s.mode, Action: string(s.verb), Sessions: t.sessions,
		Funnel: funnel(t.funnel), Conditions: []Condition{}, Samples: []Sample{},
	}
	outcomes := map[event.Outcome]int{}
	for _, step := range out.Funnel {
		out.Evaluated += step.Count
		outcomes[step.Outcome] += step.Count
	}
	out.Fired = outcomes[event.Fired]
	out.HeldBack = HeldBack{outcomes[event.Exempt], outcomes[event.Counting], outcomes[event.Duplicate]}
	out.Rate = page.Share(out.Fired, out.Evaluated)
	out.OneIn = page.Share(out.Evaluated, out.Fired)
	for i, c := range s.conditions {
		yes, maybe := t.probes[i][engine.Yes], t.probes[i][engine.Maybe]
		out.Conditions = append(out.Conditions, Condition{
			Clause: c.clause, Condition: why.Brief(c.Cond),
			Matched: yes, Unknown: maybe, Rate: page.Share(yes, out.Evaluated),
		})
	}
	out.Samples = append(out.Samples, t.samples...)
	r.qualify(&out, s, outcomes[event.Unknown])
	return out
}

// qualify says what the transcripts cannot tell about a rule.
func (r *replayer) qualify(out *Rule, judged *subject, unknown int) {
	out.Needs = liveParts(judged)
	if judged.verb == rule.Launch && r.Scripts != nil {
		out.Notes = append(out.Notes, "It ran on a copy of today's files, which are not those of the past.")
	} else if action := runsCommand(judged.verb); action != "" {
		out.Needs = append(out.Needs, action)
	}
	for _, step := range out.Funnel {
		if step.Outcome == event.Unknown {
			out.Needs = append(out.Needs, step.At)
		}
	}
	missing := unrecordedFields(judged, r.format)
	var unseen []string
	for _, kind := range judged.On.Kinds() {
		if !r.format.Shows(kind.Name) {
			unseen = append(unseen, kind.Name)
		}
	}
	if len(unseen) == len(judged.On.Kinds()) {
		missing = append(missing, unseen...)
	} else if len(unseen) > 0 {
		out.Notes = append(out.Notes,
			"Transcripts do not record "+strings.Join(unseen, " or ")+
				", so the figures leave those events out.")
	}
	if r.draining && judged.Find((*rule.Cond).ReadsHistory) != nil {
		out.Notes = append(out.Notes,
			"No drain is run, so history lacks the entries that green drains would have added.")
	}
	if len(out.Needs) > 0 && len(missing) == 0 {
		out.UpperBound = new(out.Fired + unknown)
	}
	out.Needs = slices.Compact(slices.Sorted(slices.Values(append(out.Needs, missing...))))
	out.Replayable = len(out.Needs) == 0
}

// stages lists the outcomes in the order in which the engine arrives at them.
var stages = [...]event.Outcome{
	event.NoText, event.NoMatch, event.NoEvidence, event.Unless, event.Exempt,
	event.Error, event.Unknown, event.Counting, event.Duplicate,
	event.Timeout, event.Silent, event.Fired,
}

func funnel(counts map[step]int) []Step {
	steps := []Step{}
	for s, n := range counts {
		steps = append(steps, Step{s.outcome, s.at, n})
	}
	slices.SortFunc(steps, func(a, b Step) int {
		byStage := slices.Index(stages[:], a.Outcome) - slices.Index(stages[:], b.Outcome)
		return cmp.Or(byStage, b.Count-a.Count, strings.Compare(a.At, b.At))
	})
	return steps
}
