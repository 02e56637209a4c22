package host

import (
	"cmp"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/disk"
)

// Guest is a host that loads the project's settings for the default host beside its own. So
// it starts hookmux without naming itself, perhaps twice, and the default host's scripts.
type Guest interface {
	Host
	// Sent reports whether it sent what the default host took for e, given that its variable is set.
	Sent(e *event.Event) bool
	// Stamp is the same for all hooks that are started on one event, or "" if e does not say.
	Stamp(e *event.Event) string
	// Translate returns the payloads that the default host would have sent in place of e.
	// A call that changes several files becomes one for each.
	Translate(e *event.Event) []string
}

// AsGuest returns a host as a Guest, if it is one.
func AsGuest(h Host) (guest Guest, is bool) {
	if h.Table().GuestVariable != "" {
		guest, is = h.(Guest)
	}
	return guest, is
}

// Runs reports whether a host runs a script that is for some hosts, as one of them or as a guest.
func Runs(h Host, hosts []string) bool {
	_, isGuest := AsGuest(h)
	return slices.Contains(hosts, h.Name()) || (isGuest && slices.Contains(hosts, Default().Name()))
}

// Translated returns a guest's event as the default host would have sent it.
func Translated(e *event.Event, home string) (events []*event.Event) {
	if guest, ok := AsGuest(Of(e)); ok {
		for _, payload := range guest.Translate(e) {
			translated, _ := Default().Parse(payload, home) // a script gets it whatever it lacks
			translated.Details = translation{translated.Details, e}
			events = append(events, translated)
		}
	}
	return events
}

// translation is the Details of an event from Translated.
type translation struct {
	event.Details
	original *event.Event
}

// lender is the default host, as far as a guest runs its scripts. Those ran under the guest
// before they were moved, so what they refused there is still refused.
type lender struct {
	Host
	original *event.Event // the guest's
}

// Start implements Protocol. It takes the guest's directory and, for a line, its shell.
func (l lender) Start(words []string, direct bool, e *event.Event, project string) wire.Process {
	process := Of(l.original).Start(words, direct, l.original, project)
	if direct || !disk.Exists(process.Argv[0]) {
		process.Argv = l.Host.Start(words, direct, e, project).Argv
	}
	return process
}

// Read implements Protocol. Before a call the stricter of the two hosts' readings counts.
func (l lender) Read(n *event.Ending, e *event.Event) (event.Answer, error) {
	usual, err := l.Host.Read(n, e)
	guests, guestsErr := Of(l.original).Read(n, l.original)
	if e.Is(event.BeforeCall) && guests.Decision > max(usual.Decision, event.Allow) {
		return guests, guestsErr
	}
	usual.Context = cmp.Or(usual.Context, guests.Context)
	return usual, err
}
