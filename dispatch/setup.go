package dispatch

import (
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/outbox"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// setup tells the user of rules that the way hookmux is set up keeps from working. It reads
// the settings, so it is asked only when a session starts and when the rules have changed.
type setup struct {
	*outbox.Box
	host  host.Host
	scope scope.Scope
	set   *rule.Set // nil if there is no rule file
}

func (r *run) setup() setup { return setup{&r.Box, r.host, r.scope, r.set} }

// checkRegistration names the events that the rules need, and will not get.
func (s setup) checkRegistration() {
	registration := register.Loaded(s.host, s.scope)
	missing := registration.Missing(s.set).Kinds()
	if !registration.Has(s.Event.Kind) {
		// A plugin or a flag has registered hookmux, presumably for the events that install takes.
		missing = slices.DeleteFunc(missing, func(kind *event.Kind) bool {
			return !kind.Is(event.Costly) || s.Event.Name != event.SessionStart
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
	message := func(events []string) string {
		return "hookmux is not registered for " + strings.Join(events, ", ") +
			", which your rules need. Run `" + registration.Fix(s.scope) + "`."
	}
	switch {
	case used != nil:
		s.TellOnce("unregistered "+s.set.Hash, message(used))
	case implied == nil || s.host.Settings().RunningIsOld():
	case firstInScope(s.scope, strings.Join(implied, ", ")):
		s.Tell(message(implied)) // only once: being older than an event is no mistake of the user's
	}
}

// firstInScope reports whether no session has been told about a subject. With no
// place to remember, none has.
func firstInScope(sc scope.Scope, subject string) bool {
	size, err := disk.Append(sc.State+"/told-"+scope.Hash(subject), []byte{'.'})
	return err != nil || size == 1
}

// tellHiddenRules names the rules that are off because of where the session starts.
func (s setup) tellHiddenRules() {
	switch {
	case s.set != nil:
		s.tellOuterLocks()
	case s.scope.IsHome:
		s.tellHome()
	}
}

// tellOuterLocks speaks for a folder whose rule files stand in for those of the project around it.
func (s setup) tellOuterLocks() {
	outer, nested := s.scope.Outer()
	if !nested {
		return
	}
	ours := config.Locked(s.scope)
	isOurs := func(id string) bool { return slices.Contains(ours, id) }
	if lifted := slices.DeleteFunc(config.Locked(outer), isOurs); len(lifted) > 0 {
		s.TellOnce("outer", "hookmux reads only the rules in "+s.scope.Root+" here, "+
			"so these locked ones are off: "+strings.Join(lifted, ", ")+". "+
			"Name "+outer.RuleFile(false)+` under "extends".`)
	}
}

// tellHome speaks for a project that is the home directory, whose rule file only the
// user's registration reads.
func (s setup) tellHome() {
	user := s.scope.Other(true)
	path := user.RuleFile(false)
	if !disk.Exists(path) {
		return
	}
	if registration := register.Read(s.host, user); !registration.Has(s.Event.Kind) {
		s.TellOnce("home", "hookmux runs in the home directory, so the rules in "+path+
			" are the user's, and off. Run `"+registration.Fix(user)+"`.")
	}
}
