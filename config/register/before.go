package register

import (
	"slices"

	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/scope"
)

// Before returns the scope's hooks as they would be without hookmux: those still
// in its settings files, those that a migration on this machine took out, retired
// or not, and the set's enforced scripts. The set may be nil.
func Before(h host.Host, sc scope.Scope, set *rule.Set) ([]settings.Handler, error) {
	store, err := backup.Open(sc)
	if err != nil {
		return nil, err
	}
	var present, past []settings.Handler
	for _, place := range h.Settings().Places(sc) {
		f, err := h.Settings().Read(sc, place)
		if err != nil {
			return nil, err
		}
		present = append(present, f.Handlers()...)
		past = append(past, migrated(store, h.Settings(), f)...)
	}
	for _, script := range Enforced(set) {
		past = append(past, Script(h, script)...)
	}
	for _, old := range past {
		if !slices.ContainsFunc(present, old.Doubles) {
			present = append(present, old)
		}
	}
	ours := func(h settings.Handler) bool { return h.Dispatches() || h.IsFallback() }
	return slices.DeleteFunc(present, ours), nil
}

// migrated returns what a settings file held before each migration since the last uninstall.
func migrated(store *backup.Store, layout *settings.Layout, now *settings.File) (handlers []settings.Handler) {
	for _, e := range store.Entries(now.Path) {
		switch e.Verb {
		case backup.Uninstall:
			handlers = nil
		case backup.Migrate:
			old, intact := store.Old(e)
			if f, err := layout.Parse(now.Place, now.Name, old.Text); intact && err == nil {
				handlers = append(handlers, f.Handlers()...)
			}
		}
	}
	return handlers
}

// Enforced returns the scripts that are in force.
func Enforced(set *rule.Set) (found []*rule.Script) {
	if set == nil {
		return nil
	}
	for i := range set.Scripts {
		if s := &set.Scripts[i]; s.Mode == rule.Enforce {
			found = append(found, s)
		}
	}
	return found
}
