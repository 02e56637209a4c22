package dispatch

import (
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/register"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// checkRegistration tells the user of the events that the rules need, and will not get.
func (r *run) checkRegistration() {
	var used, implied []string
	for _, kind := range r.unregistered() {
		if kind.CountsAs() != nil {
			implied = append(implied, kind.Name)
		} else {
			used = append(used, kind.Name)
		}
	}
	// A registration that is merely older than an event is no mistake of the user's, and is mentioned only once.
	switch {
	case used != nil:
		r.tellOnce(strings.Join(used, ", "), r.notRegistered(used))
	case implied != nil && !r.host.Settings().RunningIsOld() && r.firstInScope(strings.Join(implied, ", ")):
		r.tell(r.notRegistered(implied))
	}
}

func (r *run) notRegistered(events []string) string {
	install := "hookmux install" + r.host.Settings().Flag
	if r.scope.User {
		install += " --user"
	}
	names := strings.Join(events, ", ")
	return "hookmux is not registered for " + names + ", which your rules need. Run `" + install + "`."
}

// firstInScope reports whether no session has been told about a subject. With no place to remember, none has.
func (r *run) firstInScope(subject string) bool {
	size, err := disk.Append(r.scope.State+"/told-"+scope.Hash(subject), []byte{'.'})
	return err != nil || size == 1
}

func (r *run) unregistered() (kinds []*event.Kind) {
	missing := register.Missing(r.host, r.scope, r.set)
	if missing == 0 {
		return nil
	}
	// If not even this event is in the settings, a plugin or a flag has registered
	// hookmux, presumably for the events that install takes by default.
	present := &rule.Set{Rules: []rule.Rule{{On: rule.Only(r.event.Kind)}}}
	elsewhere := register.Missing(r.host, r.scope, present) != 0
	for _, kind := range missing.Kinds() {
		if !elsewhere || kind.Is(event.Costly) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}
