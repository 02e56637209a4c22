package dispatch

import (
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
)

// tellHidden tells the user, when a session starts, of rules that are off because of where it does.
func (r *run) tellHidden() {
	switch {
	case r.event.Name != event.SessionStart:
	case r.set != nil:
		r.tellOuterLocks()
	case r.scope.IsHome:
		r.tellHome()
	}
}

// tellOuterLocks speaks for a folder whose rule files stand in for those of the project around it.
func (r *run) tellOuterLocks() {
	outer, nested := r.scope.Outer()
	if !nested {
		return
	}
	ours := config.Locked(r.scope)
	lifted := slices.DeleteFunc(config.Locked(outer), func(id string) bool { return slices.Contains(ours, id) })
	if len(lifted) > 0 {
		r.tellOnce("outer", "hookmux reads only the rules in "+r.scope.Root+" here, so these locked ones are off: "+
			strings.Join(lifted, ", ")+". Name "+outer.RuleFile(false)+` under "extends".`)
	}
}

// tellHome speaks for a project that is the home directory, whose rule file only the user's registration reads.
func (r *run) tellHome() {
	user := r.scope.Other(true)
	path := user.RuleFile(false)
	if disk.Exists(path) && !register.Read(r.host, user).Has(r.event.Kind) {
		r.tellOnce("home", "hookmux runs in the home directory, so the rules in "+path+" are the user's, and off. "+
			"Run `hookmux install"+r.host.Settings().Flag+" --user`.")
	}
}
