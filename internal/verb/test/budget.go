package test

import (
	"fmt"
	"slices"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/forecast"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Unbudgeted warns of each script that can refuse a stop with no budget to end the loop.
// Under the other hosts, the budget binds every script.
func Unbudgeted(set *rule.Set, sc scope.Scope) []string {
	const format = "%s: %s can block a stop outside the Stop budget, and so keep a turn going; " +
		`add "budget: true"`
	var warnings []string
	h := host.Default()
	for i := range set.Scripts {
		s := &set.Scripts[i]
		if s.Budget || s.Background || s.Mode != rule.Enforce || !s.RunsUnder(h.Name()) {
			continue
		}
		canBlock := func(handler settings.Handler) bool {
			kind := handler.Kind()
			return kind.Is(event.EndsTurn) && !forecast.Observes(h, handler, kind, &sc)
		}
		if slices.ContainsFunc(register.Script(h, s), canBlock) {
			warnings = append(warnings, fmt.Sprintf(format, s.Source.Position, s.ID))
		}
	}
	return warnings
}
