package install

import (
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/state/backup"
)

// removeOwnFiles writes the rule file, and removes the files that hookmux created and
// nobody has edited, unless another settings file still runs it.
func (p *Plan) removeOwnFiles(rules *ruleFile, remaining backup.Content) {
	alone := len(own(p.otherFile())) == 0
	last := alone && p.otherHost() == nil
	removable := last && p.checkOwnFile(rules.path) == nil
	if removable && p.created(rules.path, remaining) && !hasScripts(remaining.Text) {
		remaining = backup.Content{}
	}
	if remaining.Exists {
		p.change(rules.path, rules.before, remaining, "its scripts taken out")
	} else {
		p.change(rules.path, rules.before, remaining, "removed")
	}
	if alone {
		p.removeIfCreated(p.skillPath())
	}
	if !last {
		return
	}
	if p.opts.Local {
		p.removeIfCreated(p.sc.RuleFile(false))
	}
	if !p.usesSchema() {
		p.removeIfCreated(schemaPath(p.sc))
	}
	p.restoreExcludes()
}

// created reports whether hookmux wrote a file, on this machine or another, and nobody
// has edited it.
func (p *Plan) created(path string, now backup.Content) bool {
	if past := p.store.Past(path, now); len(past) > 0 {
		return !past[0].Exists
	}
	return slices.Contains([]string{starter(p.sc), header}, now.Text)
}

func (p *Plan) removeIfCreated(path string) {
	if p.checkOwnFile(path) != nil {
		return
	}
	now := p.planned(path)
	// Of a rule file only the starter goes: one that a migration wrote holds somebody's hooks.
	if (p.created(path, now) && !hasScripts(now.Text)) || now.Text == skill || now.Text == string(config.Schema()) {
		p.change(path, now, backup.Content{}, "removed")
	}
}

func (p *Plan) restoreExcludes() {
	hasLocalSettings := func(h host.Host) bool {
		layout := h.Settings()
		return layout.Local != "" && p.planned(layout.Place(p.sc, true).Path).Exists
	}
	path := p.excludeFile()
	personal := p.planned(p.sc.RuleFile(true)).Exists ||
		slices.ContainsFunc(host.All[:], hasLocalSettings)
	if path == "" || personal {
		return
	}
	now := p.planned(path)
	for _, old := range p.store.Past(path, now) {
		if !strings.Contains(old.Text, "hookmux.local") && strings.HasPrefix(now.Text, old.Text) {
			p.change(path, now, old, "restored")
			return
		}
	}
}

// warnOfLeftovers says what stops working, and where hookmux still runs.
func (p *Plan) warnOfLeftovers(t *target) {
	for _, h := range t.Handlers() {
		if h.Dispatches() {
			p.warn("%s runs hookmux inside a longer command; remove that yourself", h.Position)
		}
	}
	switch other := p.otherFile(); {
	case len(own(other)) > 0 && other.TOML:
		p.warn("%s still runs hookmux; remove that yourself", other.Name)
		return
	case len(own(other)) > 0:
		p.warn("%s still runs hookmux; %s takes it out", other.Name, uninstallCommand(!p.opts.Local))
		return
	case p.otherHost() != nil:
		p.warn("the rules stay in force under %s", p.otherHost().Settings().Title)
		return
	}
	for _, local := range []bool{false, true} {
		path := p.sc.RuleFile(local)
		switch file := p.planned(path); {
		case !file.Exists || len(p.Changes) == 0:
		case local != p.opts.Local && hasScripts(file.Text):
			p.warn("the rules and scripts in %s no longer run; %s puts the scripts back",
				p.sc.Show(path), uninstallCommand(local))
		default:
			p.warn("%s stays, but its rules no longer run", p.sc.Show(path))
		}
	}
}

func uninstallCommand(local bool) string {
	if local {
		return "hookmux uninstall --local"
	}
	return "hookmux uninstall"
}

// otherHost returns one under which hookmux is registered for the scope too, or nil.
func (p *Plan) otherHost() host.Host {
	for _, h := range register.Hosts(p.sc) {
		if h != p.host {
			return h
		}
	}
	return nil
}
