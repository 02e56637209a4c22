package nudges

import (
	"slices"

	"hookmux/internal/state/session"
)

// heldName is apart from the feedback, which must wait for a prompt however many results come first.
const heldName = "held-context.json"

// Hold keeps context for the next result of a tool, under a host that takes none before a call.
func Hold(s *session.Session, text string) error {
	return session.Edit(s, heldName, func(held *[]string) {
		if !slices.Contains(*held, text) {
			*held = append(*held, text)
		}
	})
}

// Release returns what was held. It is gone once the session is settled.
func Release(s *session.Session) (held []string, err error) {
	if !s.Has(heldName) {
		return nil, nil
	}
	err = s.Locked(func() (err error) {
		if held, err = session.Load[[]string](s, heldName); err == nil {
			s.StageDrop(heldName)
		}
		return err
	})
	return held, err
}
