package install

import (
	"hookmux/config/register"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/forecast"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/script/predict"
)

// forecast predicts each moved script as the hook will. It starts none.
func (p *Plan) forecast(set *rule.Set) {
	moved := map[string]settings.Handler{}
	for _, h := range p.Moved {
		moved[h.ID] = h.handler
	}
	predictor := predict.Predictor{State: p.sc.Base, Dry: true}
	client := script.Client{Project: p.sc.Root, Env: p.layout.Environment(p.sc)}
	for _, r := range register.Enforced(set) {
		handler, isMoved := moved[r.ID]
		if !isMoved {
			continue
		}
		kind := r.On.Kinds()[0]
		var tally forecast.Tally
		for _, e := range forecast.OrdinaryCalls(p.host, p.sc, kind, r.Matcher) {
			prediction := predict.Prediction{Silent: true} // where its "if" leaves the call out
			if offered := script.Offer(r, e); offered != nil {
				prediction = client.Predict(&predictor, r, offered)
			}
			if !prediction.Unasked {
				tally.Add(prediction, p.sc.Root)
			}
		}
		observes := forecast.Observes(p.host, handler, kind, &p.sc)
		p.Forecasts = append(p.Forecasts, forecast.NewScript(r.ID, tally, kind, observes))
	}
}
