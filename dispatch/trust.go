package dispatch

import (
	"errors"
	"os/exec"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// restrain keeps, in the plugin's call, rule files that the user has not approved to
// their refusals and their words. It tells the user what is not in force.
func (r *run) restrain(digest config.Digest) {
	if r.set == nil {
		r.tellUnguarded()
		return
	}
	if digest.Approved(r.scope) {
		return
	}
	taken := config.Restrain(r.set)
	// Settings that the client has loaded run the whole file, on the events that it needs.
	if taken == nil || r.twin().settingsRun() {
		return
	}
	var ids []string
	for _, power := range taken {
		ids = append(ids, power.ID)
	}
	r.TellOnce("unapproved "+string(digest), "hookmux: you have not approved this project's rule "+
		"files as they are now. Their refusals hold, but they start no program, and allow or "+
		"rewrite no call. That limits "+text.Head(strings.Join(slices.Compact(ids), ", "), longestNotice)+
		". Read "+r.scope.Show(r.scope.RuleFile(false))+", then run `"+ownCommand()+" trust` "+
		"in a terminal, in "+r.scope.Root+".")
}

// isRestrained reports whether the plugin's call would leave a part of the rules out.
// If the files are broken, it may.
func isRestrained(sc scope.Scope) bool {
	set, digest, err := config.Review(sc)
	if err != nil {
		return !errors.Is(err, config.ErrNone)
	}
	return !digest.Approved(sc) && config.Restrain(set) != nil
}

// tellUnguarded speaks, once for a project, where the plugin finds no rule file.
func (r *run) tellUnguarded() {
	const subject = "no rule file"
	if r.Event.Is(event.CanMessage) && r.Session.First(subject) && firstInScope(r.scope, subject) {
		r.Tell("hookmux: this project has no rule file, so the plugin guards nothing here. `" +
			ownCommand() + " install` writes a starter.")
	}
}

// ownCommand is how the user starts this binary. A plugin's is not on their PATH.
func ownCommand() string {
	self, errSelf := paths.Executable()
	if _, err := exec.LookPath(settings.Name); err == nil || errSelf != nil {
		return settings.Name
	}
	return text.Quote(self)
}
