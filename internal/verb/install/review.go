package install

import (
	"cmp"
	"slices"

	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/inventory"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// ReviewFile reads a file against the scope's rules. It starts no hook and no client.
func ReviewFile(h host.Host, sc scope.Scope, set *rule.Set, f *settings.File) (r inventory.Review, err error) {
	p := &Plan{
		host: h, layout: h.Settings(), sc: sc, opts: Options{Local: f.Local}, fallback: hasFallback(f),
	}
	t := &target{File: f}
	rules, err := p.openRules()
	if err != nil {
		return r, err
	}
	s := p.surveyHooks(t)
	for i, reason := range p.newMigration(t, rules, set).obstacles(s) {
		if f.TOML {
			reason = p.whyNotTOML()
		}
		reason = cmp.Or(reason, p.migrateCommand(f)+" can move it")
		r.Hooks = append(r.Hooks, inventory.New(sc, s.Hooks[i].Handler, f.Name, reason))
	}
	wanted, err := p.fallbacks(own(f))
	if err != nil {
		return r, err
	}
	stale, missing := drift(f, wanted)
	r.OldNotice = slices.ContainsFunc(slices.Concat(stale, missing), isNotice)
	r.Stale = slices.DeleteFunc(stale, isNotice)
	r.Missing = slices.DeleteFunc(missing, isNotice)
	return r, nil
}
