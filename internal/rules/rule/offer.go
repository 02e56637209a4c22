package rule

import (
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
)

// Offered returns an event that is routed to a script as the script is to get it, or nil if
// the host would not have started it. Only of e itself can the script allow or rewrite the call.
func (r *Rule) Offered(e *event.Event) *event.Event {
	offered := e
	if !r.On.Has(e.Kind) || (e.Subject != "" && !r.Matcher.Exactly(e.Topic)) {
		offered = host.Of(e).Recast(e)
	}
	if offered == nil || r.If == "" {
		return offered
	}
	condition, _ := host.Default().Settings().Condition(r.If) // the compiler has made sure of it
	switch condition.Fits(offered) {
	case settings.Misses:
		return nil
	case settings.MayFit:
		return new(*offered)
	default:
		return offered
	}
}
