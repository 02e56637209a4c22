package doctor

import (
	"fmt"
	"slices"

	"hookmux/internal/host/settings"
)

// checkClient holds the settings against the client on PATH, and finds the oldest that
// the registration suits.
func (e *examiner) checkClient() {
	if e.client.Err != nil {
		e.advise("old-client", "PATH",
			e.client.Err.Error()+", so it is unknown whether it loads the settings",
			"mend or reinstall "+e.layout.Title)
	}
	e.Client = e.client.Version.String()
	var demands []settings.Demand
	for _, f := range e.survey.Files {
		own := f.Demands()
		if slices.ContainsFunc(f.Handlers(), func(h settings.Handler) bool { return h.Serves(e.sc) }) {
			demands = append(demands, own...)
		}
		e.checkDemands(f, own)
	}
	if e.Installed {
		e.OldestClient = e.layout.Oldest(demands).String()
	}
	if e.Installed && e.client.Before(e.layout.Releases.Oldest) {
		e.problem("old-client", "PATH", e.client.String()+" may ignore the whole settings file",
			"upgrade to "+e.OldestClient+" or later")
	}
	for _, h := range e.survey.Hooks {
		if !h.Script && e.client.DropsArgs(h.Handler) {
			e.problem("old-client", h.Position, e.client.String()+" runs this hook without its args",
				"upgrade it, or run hookmux migrate")
		}
	}
}

// checkDemands reports the first demand of each kind that the client does not meet.
func (e *examiner) checkDemands(f *settings.File, demands []settings.Demand) {
	var losses []string
	for _, d := range demands {
		if !e.client.Before(d.Version) || slices.Contains(losses, d.Loss) {
			continue
		}
		losses = append(losses, d.Loss)
		fix := fmt.Sprintf("upgrade to %s or later", e.layout.Oldest(demands))
		if slices.ContainsFunc(f.Handlers(), settings.Handler.IsOwn) {
			fix += ", or run " + e.installCommand(f)
		}
		e.problem("old-client", d.Position, fmt.Sprintf("over %s, %s %s", d.What, e.client, d.Loss), fix)
	}
}
