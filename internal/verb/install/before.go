package install

import (
	"slices"

	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/scope"
)

// Before returns the scope's hooks as they would be without hookmux: those still
// in its settings files, those that a migration on this machine took out, retired
// or not, and the set's enforced scripts. The set may be nil.
func Before(sc scope.Scope, set *rule.Set) ([]settings.Handler, error) {
	store, err := backup.Open(sc)
	if err != nil {
		return nil, err
	}
	var present, past []settings.Handler
	for _, path := range settings.Paths(sc) {
		f, err := settings.Read(sc, path)
		if err != nil {
			return nil, err
		}
		present = append(present, f.Handlers()...)
		past = append(past, migrated(store, f.Name, path)...)
	}
	for _, script := range scripts(set) {
		past = append(past, settings.Script(script)...)
	}
	for _, h := range past {
		if !slices.ContainsFunc(present, func(o settings.Handler) bool { return h.Identity() == o.Identity() && h.Selector() == o.Selector() }) {
			present = append(present, h)
		}
	}
	return slices.DeleteFunc(present, settings.Handler.Dispatches), nil
}

// migrated returns what a settings file held before each migration since the last uninstall.
func migrated(store *backup.Store, name, path string) (handlers []settings.Handler) {
	for _, e := range store.Entries(path) {
		switch e.Verb {
		case "uninstall":
			handlers = nil
		case "migrate":
			old, intact := store.Old(e)
			if f, err := settings.Parse(name, old.Text); intact && err == nil {
				handlers = append(handlers, f.Handlers()...)
			}
		}
	}
	return handlers
}

// scripts returns the scripts that are in force.
func scripts(set *rule.Set) (found []*rule.Rule) {
	if set == nil {
		return nil
	}
	for i := range set.Rules {
		if r := &set.Rules[i]; r.Class == rule.Script && r.Mode == rule.Enforce {
			found = append(found, r)
		}
	}
	return found
}
