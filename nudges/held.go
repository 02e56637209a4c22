package nudges

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/state/outbox"
	"hookmux/internal/state/session"
)

// heldName is apart from the feedback, which must wait for a prompt however many
// results come first.
const heldName = "held-context.json"

// Hold keeps the context for a call until the next result, where the host takes none. A
// refusal carries its own, unless the host takes no refusal either.
func Hold(out *outbox.Box) {
	said := out.Event.Fit(out.Merged())
	if said.Decision == event.Deny {
		if out.Event.Is(event.CanDeny) {
			return
		}
		said.Context = strings.TrimSpace(said.Reason + "\n" + said.Context)
	}
	if said.Context == "" {
		return
	}
	err := session.Edit(out.Session, heldName, func(held *[]string) {
		if !slices.Contains(*held, said.Context) {
			*held = append(*held, said.Context)
		}
	})
	if err != nil {
		out.Unqueued(err, said.Context)
		return
	}
	out.Line.Queued = 1
}

// Release gives the model what was held. It is gone once the session is settled.
func Release(out *outbox.Box) {
	s := out.Session
	if !s.Has(heldName) {
		return
	}
	var held []string
	out.Note(s.Locked(func() (err error) {
		if held, err = session.Load[[]string](s, heldName); err == nil {
			s.StageDrop(heldName)
		}
		return err
	}))
	out.Add(event.Answer{Context: strings.Join(held, "\n")})
	out.Line.Delivered = len(held)
}
