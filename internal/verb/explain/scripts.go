package explain

import (
	"cmp"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/report/forecast"
	"hookmux/internal/script"
	"hookmux/internal/script/predict"
	"hookmux/internal/sys/scope"
)

// predict says of each chosen script whether it is skipped, or what prevents that.
// Their findings begin at first.
func (r *Report) predict(first int, choices []script.Choice, e *event.Event, sc scope.Scope) {
	predictor := predict.Predictor{State: sc.Base, Dry: true}
	client := script.Client{Project: cmp.Or(host.Of(e).Project(), sc.Root, e.Cwd), State: sc.State}
	for i, choice := range choices {
		if s := choice.Script; choice.Outcome == event.Fired {
			prediction := client.Predict(&predictor, s, choice.Event)
			r.Rules[first+i].Start = forecast.NewStart(prediction, client.Project, s.Background)
		}
	}
}
