package session

import (
	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// Asks remembers which calls of a turn were put to the user, so that no rule
// answers the host's dialog in their place. The project's rules and the user's
// run in two processes, so it lies outside the state of either.
type Asks struct{ session *Session }

// OpenAsks names a session's asks below the whole state directory.
func OpenAsks(base, id string) Asks { return Asks{Open(base, id)} }

// path names a call by what it does, since the dialog's payload has no id for it.
func (a Asks) path(e *event.Event) string {
	return a.session.Path("asked-" + scope.Hash(e.PromptID+"\n"+e.Tool+"\n"+e.Label()))
}

// Add records a call. The file is empty, and so fits on a full disk.
func (a Asks) Add(e *event.Event) error {
	_, err := disk.Append(a.path(e), nil)
	return err
}

// Has reports whether a call was recorded.
func (a Asks) Has(e *event.Event) bool { return disk.Exists(a.path(e)) }

// Kept reports whether calls can be recorded at all.
func (a Asks) Kept() bool {
	_, err := disk.Append(a.session.Path("writable"), nil)
	return err == nil
}
