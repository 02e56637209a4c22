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
func (h Host) Predict(p *predict.Predictor, r *rule.Rule, e *event.Event) predict.Prediction {
	return h.PredictExec(p, r.Actions[0].Exec, cmp.Or(r.Offered(e), e))
}

// PredictExec is Predict, for a command and the event as the command would get it.
func (h Host) PredictExec(p *predict.Predictor, exec *rule.Exec, e *event.Event) predict.Prediction {
	if exec.AlwaysStart {
		return predict.Prediction{Reason: "has predict: false"}
	}
	return p.Of(h.Spec(exec, e))
}

// Skip returns what a script would have done, if that is provably nothing.
func (h Host) Skip(p *predict.Predictor, r *rule.Rule, e *event.Event) (result Result, skipped bool) {
	began := time.Now()
	if !h.Predict(p, r, e).Silent {
		return Result{}, false
	}
	entry := newEntry(r)
	entry.Outcome, entry.At, entry.Micros = event.Silent, trace.Predicted, time.Since(began).Microseconds()
	return Result{Trace: entry}, true
}
