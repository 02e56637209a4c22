package explain

import (
	"cmp"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/report/forecast"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/script/predict"
	"hookmux/internal/sys/scope"
)

// predict says of each script whose conditions hold whether it is skipped, or what prevents that.
func (r *Report) predict(results []engine.Result, e *event.Event, sc scope.Scope) {
	var predictor predict.Predictor
	client := script.Host{Project: cmp.Or(host.Of(e).Project(), sc.Root, e.Cwd)}
	for i, result := range results {
		if result.Rule.Class != rule.Script || result.Outcome != event.Fired {
			continue
		}
		prediction := client.Predict(&predictor, result.Rule, e)
		background := result.Rule.Actions[0].Exec.Background
		r.Rules[i].Start = forecast.NewStart(prediction, client.Project, background)
	}
}
