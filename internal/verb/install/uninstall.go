package install

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamledit"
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
	var returning []*rule.Script
	// A broken file must not stand in the way, unless it has scripts that the host could run.
	if hasScripts(rules.before.Text) && !p.layout.IsBridge() {
		returning, err = rules.scripts(rules.before.Text)
		if err != nil {
			const format = "the scripts cannot be put back until the rules are mended, so nothing was changed:\n%w"
			return nil, fmt.Errorf(format, err)
		}
	}
	returning = slices.DeleteFunc(returning, func(r *rule.Script) bool {
		return !r.RunsUnder(p.host.Name())
	})
	if err := p.restoreSettings(t, returning); err != nil {
		return nil, err
	}
	if len(returning) > 0 {
		p.moves(rules.path, t.Path)
	}
	remaining := rules.before
	if leaving := p.leaving(rules, returning); len(leaving) > 0 {
		remaining, err = p.withoutLeaving(rules, leaving)
		if err != nil {
			return nil, err
		}
	}
	if p.layout.Positional && len(p.Changes) > 0 {
		p.warnOfRestored(t)
	}
	p.removeOwnFiles(rules, remaining)
	p.warnOfLeftovers(t)
	return p.checked()
}

// hasScripts reports whether a rule file, be it broken, may define scripts.
func hasScripts(yaml string) bool {
	key := regexp.MustCompile(`((^|[\r\n])[^#\r\n]*|[{,]\s*)\bscripts["']?\s*:`)
	return key.MatchString(text.Decode(yaml))
}

func (p *Plan) restoreSettings(t *target, returning []*rule.Script) error {
	entries := slices.Concat(own(t.File), fallbacksIn(t.File))
	present := movedBehaviors(t.Handlers())
	var added []settings.Handler
	for _, r := range returning {
		if !unconditional(r) {
			p.warn("the settings file has nothing for the conditions of %s, "+
				"so it now starts whenever its matcher fits", r.ID)
		}
		for _, h := range register.Script(p.host, r) {
			p.Moved = append(p.Moved, hook(r.ID, h, ""))
			if !present[movedBehavior(h)] {
				present[movedBehavior(h)] = true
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
	wanted := movedBehaviors(t.Handlers())
	for _, old := range p.store.Past(t.Path, t.before) {
		f, err := p.layout.Parse(t.Place, t.Name, old.Text)
		if err == nil && maps.Equal(movedBehaviors(f.Handlers()), wanted) {
			return old
		}
	}
	return t.after()
}

// leaving returns the ids of the returning scripts that no other host needs in the rule file.
func (p *Plan) leaving(rules *ruleFile, returning []*rule.Script) map[string]bool {
	ids := map[string]bool{}
	for _, r := range returning {
		shared := func(h host.Host) bool { return h != p.host && r.RunsUnder(h.Name()) }
		if slices.ContainsFunc(host.All[:], shared) {
			p.warn("%s stays in %s for its other hosts; take %s out of its hosts before you install again",
				r.ID, rules.name, p.host.Name())
		} else {
			ids[r.ID] = true
		}
	}
	return ids
}

// withoutLeaving returns the rule file without the scripts that went back,
// which would run twice after the next install.
func (p *Plan) withoutLeaving(rules *ruleFile, ids map[string]bool) (backup.Content, error) {
	staying, err := rules.scripts(rules.before.Text)
	if err != nil {
		return rules.before, err
	}
	staying = slices.DeleteFunc(staying, func(r *rule.Script) bool { return ids[r.ID] })
	fits := func(text string) bool {
		left, err := rules.scripts(text)
		return err == nil && slices.EqualFunc(left, staying, func(a, b *rule.Script) bool {
			return a.ID == b.ID
		})
	}
	for _, old := range p.store.Past(rules.path, rules.before) {
		if fits(old.Text) {
			return old, nil
		}
	}
	text, err := yamledit.Remove(rules.before.Text, "scripts", ids)
	if err == nil && !fits(text) {
		p.warn("%s would not be valid without its scripts, so it keeps them; "+
			"delete them, or run %s, before you install again", rules.name, p.command("migrate"))
		return rules.before, nil
	}
	return backup.Text(text), err
}

// warnOfRestored says which hooks the host will not run where they now stand.
func (p *Plan) warnOfRestored(t *target) {
	if restored, err := p.layout.Parse(t.Place, t.Name, p.planned(t.Path).Text); err == nil {
		p.warnOfHost(&target{File: restored})
	}
}
