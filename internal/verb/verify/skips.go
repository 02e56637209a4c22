package verify

import (
	"context"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/report/agreement"
	"hookmux/internal/report/forecast"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
	"hookmux/internal/text"
	"hookmux/internal/verb/verify/cases"
)

// Skips is the evidence that a script is silent wherever hookmux predicts so, and would not start it.
type Skips struct {
	Script string `json:"script"`
	Events int    `json:"events"` // on which it was predicted to be silent, and was run
	// Wrong holds the first few of those on which it was not silent.
	Wrong []Disagreement `json:"wrong"`
	// Started is the line that most often prevented a skip on the other events, and why.
	Started string `json:"started,omitempty"`

	reasons map[string]int
}

// predictable reports whether the hook would ever skip a script.
func predictable(script *rule.Script) bool {
	return script.Mode != rule.Off && !script.AlwaysStart
}

// predict notes whether the hook would skip the script, as it lies in the scratch copy.
func (x *comparison) predict(script *rule.Script, e *event.Event) {
	prediction := x.host.Predict(new(predict.Predictor), script, e)
	x.predicted = prediction.Silent
	x.started = x.copy.Restore(forecast.NewStart(prediction, x.host.Project, false).Started)
}

// add counts a comparison.
func (s *Skips) add(x *comparison) {
	const most = 5
	if s != nil && x.started != "" {
		s.reasons[x.started]++
		if s.reasons[x.started] > s.reasons[s.Started] {
			s.Started = x.started
		}
	}
	if s == nil || !x.predicted {
		return
	}
	s.Events++
	if spoke := x.Script.Fault != "" || x.Script.Action() != ""; spoke && len(s.Wrong) < most {
		s.Wrong = append(s.Wrong, Disagreement{
			Kind: agreement.WrongSkip, From: x.From, Event: x.Event, Subject: x.Subject,
			Script: x.Script.Side(), Hookmux: agreement.Side{Verdict: "silent", Detail: "predicted, so not started"},
		})
	}
}

// searchSkips makes up cases for a script of which nothing else is claimed. They
// gather where the prediction turns, since a fault in it would show there.
func (q *search) searchSkips(ctx context.Context, sources []cases.Source, from Sources) {
	const most = 100 // every script is tried, and not only those that are being replaced
	plan := cases.Search{
		Frames: q.subject.frames([]*rule.Trigger{&q.subject.script.Trigger}, sources), Examples: q.subject.examples(),
		Sources: sources, Limit: min(from.Cases, most), Seed: from.Seed,
	}
	plan.Try = func(batch []cases.Case) (outcomes []cases.Outcome) {
		for _, c := range batch[:q.compareInTime(ctx, batch)] {
			x := q.done[c]
			outcomes = append(outcomes, cases.Outcome{Fired: x != nil && !x.predicted})
		}
		return outcomes
	}
	plan.Run()
}

func (s *Skips) notes() (notes []string) {
	if s.Events == 0 {
		return []string{s.Script + ": never skipped: " + text.Line(s.Started)}
	}
	notes = []string{forecast.Checked(s.Script, s.Events, len(s.Wrong) > 0)}
	if s.Started != "" {
		notes = append(notes, s.Script+": otherwise started: "+text.Line(s.Started))
	}
	return notes
}

// skips returns the evidence on the scripts of which anything was predicted.
func (c *Check) skips() []*Skips {
	all := []*Skips{}
	for _, s := range c.subjects {
		all = append(all, s.skips)
	}
	untried := func(s *Skips) bool { return s == nil || (s.Events == 0 && s.Started == "") }
	return slices.DeleteFunc(all, untried)
}
