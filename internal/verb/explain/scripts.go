package explain

import (
	"cmp"

	"hookmux/internal/event"
	"hookmux/internal/host"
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
		v, prediction := &r.Rules[i], client.Predict(&predictor, result.Rule, e)
		v.Skipped, v.background = prediction.Silent, result.Rule.Actions[0].Exec.Background
		if file, inside := scope.Below(client.Project, prediction.File); inside {
			prediction.File = file
		}
		if !v.Skipped {
			v.Started = prediction.String()
		}
	}
}

// start says in words what becomes of a script.
func (v Row) start() string {
	switch {
	case v.Skipped:
		return "skipped: it would be silent"
	case v.Started == "":
		return ""
	case v.background:
		return "started in the background: " + v.Started
	}
	return "started: " + v.Started
}
