package host

import (
	"context"
	"slices"

	"hookmux/internal/event"
)

// Guest is a host that loads the project's settings for the default host beside its own. So
// it starts hookmux without naming itself, perhaps twice, and the default host's scripts.
type Guest interface {
	Host
	// Sent reports whether it sent what the default host took for e.
	Sent(e *event.Event) bool
	// Stamp is the same for all hooks that are started on one event, or "" if e does not say.
	Stamp(e *event.Event) string
	// Translate returns the payloads that the default host would have sent in place of e.
	// A call that changes several files becomes one for each.
	Translate(e *event.Event) []string
}

// Runs reports whether a host runs a script that is for some hosts, as one of them or as a guest.
func Runs(h Host, hosts []string) bool {
	_, isGuest := h.(Guest)
	return slices.Contains(hosts, h.Name()) || (isGuest && slices.Contains(hosts, Default().Name()))
}

// Translated returns a guest's event as the default host would have sent it.
func Translated(e *event.Event, home string) (events []*event.Event) {
	if guest, ok := Of(e).(Guest); ok {
		for _, payload := range guest.Translate(e) {
			translated, _ := Default().Parse(payload, home) // a script gets it whatever it lacks
			events = append(events, translated)
		}
	}
	return events
}

// lateReplier is a Host whose stops come without the model's reply.
type lateReplier interface {
	AwaitReply(wait func() context.Context, e *event.Event) error
}

// AwaitReply fills in the reply at a stop that came without it. That can take a moment.
func AwaitReply(wait func() context.Context, e *event.Event) error {
	if h, late := Of(e).(lateReplier); late {
		return h.AwaitReply(wait, e)
	}
	return nil
}
