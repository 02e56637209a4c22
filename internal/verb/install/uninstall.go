package install

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/register"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// Uninstall plans to take hookmux out of a settings file and to put its scripts
// back there. The settings file is written first, so that no script ever stops.
func Uninstall(sc scope.Scope, opts Options) (*Plan, error) {
	p, err := newPlan(uninstalling, sc, opts)
	if err != nil {
		return nil, err
	}
	t, err := p.openSettings()
	if err != nil {
		return nil, err
	}
	rules, err := p.openRules()
	if err != nil {
		return nil, err
	}
	var returning []*rule.Rule
	if hasScripts(rules.before.Text) { // a broken file without any must not stand in the way
		returning, err = rules.scripts(rules.before.Text)
		if err != nil {
			const format = "the scripts cannot be put back until the rules are mended, so nothing was changed:\n%w"
			return nil, fmt.Errorf(format, err)
		}
	}
	if err := p.restoreSettings(t, returning); err != nil {
		return nil, err
	}
	remaining := rules.before
	if len(returning) > 0 {
		remaining, err = p.withoutReturning(rules, returning)
		if err != nil {
			return nil, err
		}
	}
	p.tidy(rules, remaining)
	p.warnOfLeftovers(t)
	return p, nil
}

// hasScripts reports whether a rule file, be it broken, may define scripts.
func hasScripts(yaml string) bool {
	return regexp.MustCompile(`(?m)(^[^#\n]*|[{,]\s*)\bscripts["']?\s*:`).MatchString(yaml)
}

func (p *Plan) restoreSettings(t *target, returning []*rule.Rule) error {
	entries, present := own(t.File), settings.Behaviors(t.Handlers())
	var added []settings.Handler
	for _, r := range returning {
		if !unconditional(r) {
			p.warn("the settings file has nothing for the conditions of %s, "+
				"so it now starts whenever its matcher fits", r.ID)
		}
		for _, h := range register.Script(p.host, r) {
			p.Moved = append(p.Moved, hook(r.ID, h, ""))
			if !present[h.Behavior()] {
				present[h.Behavior()] = true
				added = append(added, h)
			}
		}
	}
	if err := t.Add(added...); err != nil {
		return unchanged(err)
	}
	t.Remove(entries)
	p.warnOfOldClient(t, added)
	summary := "hookmux taken out"
	if len(p.Moved) > 0 {
		summary += "; " + text.Plural(len(p.Moved), "hook") + " put back"
	}
	if t.after() != t.before {
		restored := p.original(t)
		if !restored.Exists {
			summary = "removed, since it held nothing but hookmux"
		}
		p.change(t.Path, t.before, restored, summary)
	}
	return nil
}

// original returns the file as it was before hookmux, byte for byte, if a backup
// has the same hooks as the edited file. Otherwise it returns the edited file.
func (p *Plan) original(t *target) backup.Content {
	wanted := settings.Behaviors(t.Handlers())
	for _, old := range p.store.Past(t.Path, t.before) {
		f, err := p.layout.Parse(t.Place, t.Name, old.Text)
		if err == nil && maps.Equal(settings.Behaviors(f.Handlers()), wanted) {
			return old
		}
	}
	return t.after()
}

// withoutReturning returns the rule file without the scripts that went back,
// which would run twice after the next install.
func (p *Plan) withoutReturning(rules *ruleFile, returning []*rule.Rule) (backup.Content, error) {
	scriptless := func(text string) bool {
		left, err := rules.scripts(text)
		return err == nil && len(left) == 0
	}
	for _, old := range p.store.Past(rules.path, rules.before) {
		if scriptless(old.Text) {
			return old, nil
		}
	}
	ids := map[string]bool{}
	for _, r := range returning {
		ids[r.ID] = true
	}
	text, err := withoutScripts(rules.before.Text, ids)
	if err == nil && !scriptless(text) {
		p.warn("%s would not be valid without its scripts, so it keeps them; "+
			"delete them, or run %s, before you install again", rules.name, p.command("migrate"))
		return rules.before, nil
	}
	return backup.Text(text), err
}

// tidy writes the rule file, and removes the files that hookmux created and
// nobody has edited, unless the project's other settings file still runs it.
func (p *Plan) tidy(rules *ruleFile, remaining backup.Content) {
	last := len(own(p.twin())) == 0
	if last && p.created(rules.path, remaining) {
		remaining = backup.Content{}
	}
	if remaining.Exists {
		p.change(rules.path, rules.before, remaining, "its scripts taken out")
	} else {
		p.change(rules.path, rules.before, remaining, "removed")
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
	p.removeIfCreated(p.skillPath())
	p.restoreExcludes()
}

// created reports whether hookmux wrote a file, on this machine or another, and nobody has edited it.
func (p *Plan) created(path string, now backup.Content) bool {
	if past := p.store.Past(path, now); len(past) > 0 {
		return !past[0].Exists
	}
	return slices.Contains([]string{starter(p.sc), header}, now.Text)
}

func (p *Plan) removeIfCreated(path string) {
	now := p.planned(path)
	// Of a rule file only the starter goes: one that a migration wrote holds somebody's hooks.
	if (p.created(path, now) && !hasScripts(now.Text)) || now.Text == skill || now.Text == string(config.Schema()) {
		p.change(path, now, backup.Content{}, "removed")
	}
}

func (p *Plan) restoreExcludes() {
	path, localSettings := p.excludeFile(), host.Default().Settings().Place(p.sc, true).Path
	if path == "" || p.planned(p.sc.RuleFile(true)).Exists || p.planned(localSettings).Exists {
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
	if twin := p.twin(); len(own(twin)) > 0 {
		p.warn("%s still runs hookmux; %s takes it out", twin.Name, uninstallCommand(!p.opts.Local))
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
