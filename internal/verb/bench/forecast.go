package bench

import (
	"hookmux/internal/script/predict"
)

// predict counts whether a script would be skipped on a call.
func (p *Plan) predict(s *hook, c *call) {
	inv := invocationOf(s.handler)
	inv.AlwaysStart = s.entry != nil && s.entry.AlwaysStart
	prediction := p.host.PredictInvocation(new(predict.Predictor), new(p.copy.Invocation(inv)), c.event)
	s.Add(prediction, p.host.Project)
}
