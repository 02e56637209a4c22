package dispatch

import (
	"os"
	"strings"

	"hookmux/internal/host"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// A guest that has hookmux in its own settings and in the default host's starts it twice for
// each event, from its own first. That call notes the event, and the other yields if it finds
// the note. So no event is lost to settings that are narrow, or that the client has not loaded.

const (
	takenJournal = "taken.v1" // a digest of each event's stamp, one a line
	// mostAtOnce bounds how many other events can come between the two calls for one.
	mostAtOnce = 256
)

// isTaken reports whether a guest's own registration has acted on the event.
func (r *run) isTaken() bool {
	guest, isGuest := host.AsGuest(r.host)
	if !isGuest || r.scope.User {
		return false
	}
	stamp := guest.Stamp(r.Event)
	if stamp == "" {
		return false
	}
	path := r.Session.Path(takenJournal)
	digest := scope.Hash(stamp)
	if r.registration.Host == guest.Name() {
		_, _ = disk.Append(path, []byte(digest+"\n")) // at worst both calls act
		return false
	}
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	for offset, line := range disk.Backward(path, info.Size()) {
		if strings.HasPrefix(line, digest) {
			return true
		}
		if info.Size()-offset > int64(mostAtOnce*len(digest)) {
			break
		}
	}
	return false
}
