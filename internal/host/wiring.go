package host

import "hookmux/internal/host/settings"

// Wiring is how a host is told to run hooks.
type Wiring interface {
	// Settings describes its settings files.
	Settings() *settings.Layout
	// Entry returns the handler that runs hookmux on an event. If closed, the event is
	// blocked when hookmux cannot run.
	Entry(call settings.Call, e settings.Event, closed bool) settings.Handler
	// Obstacles returns, for each of a survey's hooks, why this host would run it otherwise
	// than hookmux runs a script, or "".
	Obstacles(s *settings.Survey) []string
	// Check adds to a survey what keeps the host from running the hooks of its files, and what
	// its hooks get wrong about the host.
	Check(s *settings.Survey)
}

// Condition reads a script's "if", which has the default host's syntax under every host.
func Condition(text string) (c settings.Condition, reproducible bool) {
	return Default().Settings().Condition(text)
}
