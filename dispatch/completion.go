package dispatch

import (
	"os"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
)

// A call that ends the turn is first judged as a stop, by a run of its own. If that refuses, so
// does the call. If not, the stop that the host sends next has been judged already.

// completedName is an empty file, which lasts from such a call to the next stop or prompt.
const completedName = "completed.v1"

// judgeCompletion returns what is said to the stop for which the event stands, if it does.
func (r *run) judgeCompletion() (said event.Answer) {
	payload := host.Completion(r.host, r.Event)
	if payload == "" {
		return said
	}
	_ = os.Remove(r.Session.Path(completedName)) // another hook has refused an earlier call
	var answer strings.Builder
	stop := handle(strings.NewReader(payload), &answer, r.registration)
	said, err := r.host.Read(&event.Ending{Stdout: answer.String()}, stop.Event)
	r.Note(err)
	if said.Decision != event.Deny && stop.Line.Exit == trace.OK {
		_ = disk.Touch(r.Session.Path(completedName)) // at worst the stop is judged twice
	}
	return said
}

// isCompleted reports whether the event is a stop that judgeCompletion has seen to.
func (r *run) isCompleted() bool {
	e := r.Event
	if !r.host.Table().Completes || (e.Name != event.Stop && e.Name != event.UserPromptSubmit) {
		return false
	}
	return os.Remove(r.Session.Path(completedName)) == nil && e.Name == event.Stop
}
