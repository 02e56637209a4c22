package script

import (
	"cmp"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
	"hookmux/internal/state/trace"
)

// Predict says whether a script need not be started on an event, or why it must be.
func (c Client) Predict(p *predict.Predictor, s *rule.Script, e *event.Event) predict.Prediction {
	return c.PredictInvocation(p, &s.Invocation, cmp.Or(Offer(s, e), e))
}

// PredictInvocation is Predict, for a program and the event as the program would get it.
func (c Client) PredictInvocation(
	p *predict.Predictor, inv *rule.Invocation, e *event.Event,
) predict.Prediction {
	if inv.AlwaysStart {
		return predict.Prediction{Reason: "has predict: false"}
	}
	return p.Of(c.Spec(inv, e))
}

// skip returns what a script would have done, if that is provably nothing.
func (c Client) skip(p *predict.Predictor, choice *Choice) (result Result, skipped bool) {
	began := time.Now()
	if !c.PredictInvocation(p, &choice.Script.Invocation, choice.Event).Silent {
		return Result{}, false
	}
	entry := newEntry(choice.Script)
	entry.Outcome, entry.At = event.Silent, trace.Predicted
	entry.Micros = time.Since(began).Microseconds()
	return Result{Trace: entry}, true
}
