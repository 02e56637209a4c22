package dispatch

import (
	"cmp"

	"hookmux/internal/state/session"
	"hookmux/internal/sys/disk"
)

// outermostName is a subagent's file with the id of the session that the user began.
const outermostName = "outermost.v1"

// joinOutermost makes a subagent's event a part of the session that the user began, or its
// edits would wait for the stop of a parent that has none. Each subagent leaves a note of that
// session for those that it starts.
func (r *run) joinOutermost() {
	const longest = 1024
	noteOf := func(agent string) string {
		return session.Open(r.scope.State, agent).Path(outermostName)
	}
	e := r.Event
	outermost, _ := disk.Read(noteOf(e.Session), longest) // that session itself has no note
	e.Session = cmp.Or(outermost, e.Session)
	if note := noteOf(e.Agent); !disk.Exists(note) {
		r.Note(disk.Replace(note, []byte(e.Session), disk.PrivateFile))
	}
}
