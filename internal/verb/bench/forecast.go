package bench

import (
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
)

// predict counts whether a script would be skipped on a call.
func (p *Plan) predict(s *hook, c *call) {
	exec := execOf(s.handler)
	exec.AlwaysStart = s.entry != nil && s.entry.Action(rule.Launch).Exec.AlwaysStart
	prediction := p.host.PredictExec(new(predict.Predictor), p.copy.Exec(exec), c.event)
	s.Tally.Add(prediction, p.host.Project)
}
