package dispatch

import (
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// checkRegistration tells the user of the events that the rules need, and will not get.
// It reads the settings, so it runs only when a session starts and when the rules have changed.
func (r *run) checkRegistration() {
	registration := register.Read(r.host, r.scope)
	missing := registration.Missing(r.set).Kinds()
	if !registration.Has(r.event.Kind) {
		// A plugin or a flag has registered hookmux, presumably for the events that install takes by default.
		missing = slices.DeleteFunc(missing, func(kind *event.Kind) bool {
			return !kind.Is(event.Costly) || r.event.Name != event.SessionStart
		})
	}
	var used, implied []string
	for _, kind := range missing {
		switch {
		case kind.CountsAs() != nil:
			implied = append(implied, kind.Name)
		case registration.Has(kind):
			used = append(used, "all of "+kind.Name)
		default:
			used = append(used, kind.Name)
		}
	}
	// A registration that is merely older than an event is no mistake of the user's, and is mentioned only once.
	switch {
	case used != nil:
		r.tellOnce("unregistered "+r.set.Hash, r.notRegistered(registration, used))
	case implied != nil && !r.host.Settings().RunningIsOld() && r.firstInScope(strings.Join(implied, ", ")):
		r.tell(r.notRegistered(registration, implied))
	}
}

func (r *run) notRegistered(registration register.Registration, events []string) string {
	names := strings.Join(events, ", ")
	return "hookmux is not registered for " + names + ", which your rules need. Run `" + registration.Fix(r.scope) + "`."
}

// firstInScope reports whether no session has been told about a subject. With no place to remember, none has.
func (r *run) firstInScope(subject string) bool {
	size, err := disk.Append(r.scope.State+"/told-"+scope.Hash(subject), []byte{'.'})
	return err != nil || size == 1
}
