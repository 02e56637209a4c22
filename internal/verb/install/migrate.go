package install

import (
	"fmt"
	"slices"

	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// Migrate plans to move a settings file's command hooks into `scripts`, and to
// register hookmux in their place. The rule file is written first: cut short
// after that, a hook runs twice at worst, and the next migration finds it there.
func Migrate(sc scope.Scope, opts Options) (*Plan, error) {
	p, t, set, err := begin("migrate", sc, opts)
	if err != nil {
		return nil, err
	}
	if n := len(foreign(p.twin())); n > 0 && !opts.Local {
		p.Next = append(p.Next, "hookmux migrate --local\ttake over the "+text.Plural(n, "hook")+" in "+p.twin().Name)
	}
	for _, flaw := range t.Flaws() {
		p.warn("%s: %s, so that hook never runs; mend it, and migrate again", flaw.Position, flaw.Cause)
	}
	if len(t.Handlers()) == 0 {
		p.warn("%s has no hooks to move; --local and --user choose another file, and hookmux install sets up starter rules", t.Name)
		return p, nil
	}
	rules, err := p.openRules()
	if err != nil {
		return nil, err
	}
	events := p.inherit(t)
	if events == 0 && len(set.Rules)+len(set.Drains) > len(scripts(set)) && len(own(p.twin())) == 0 {
		p.warn("the rules that were already in %s are in force from now on", p.sc.Show(p.sc.Dir))
	}
	moved, added := p.triage(t, set)
	if len(added) > 0 {
		if set, err = p.addScripts(rules, added); err != nil {
			return nil, err
		}
	} else if len(rules.main)+len(rules.personal) == 0 && !rules.before.Exists {
		p.change(rules.path, rules.before, backup.Text(header), "no rules yet")
	}
	registered, err := p.register(t, set, events, moved)
	if err != nil {
		return nil, err
	}
	if err := p.furnish(); err != nil {
		return nil, err
	}
	p.change(t.path, t.before, t.after(), fmt.Sprintf("%s taken out; hookmux runs on %s", text.Plural(len(moved), "hook"), text.Plural(registered, "event")))
	p.warnIfUnshared(t, rules.path)
	p.adviseAfterMigration(t, rules)
	return p, nil
}

// triage returns the handlers that leave the settings file, and of those the
// ones that the rule file does not hold yet.
func (p *Plan) triage(t *target, set *rule.Set) (moved []settings.Handler, added []script) {
	m := p.newMigration(t, set)
	names := newIDs(set, p.opts.Local)
	for _, h := range foreign(t.File) {
		if reason := m.obstacle(h); reason != "" {
			p.Kept = append(p.Kept, hook("", h, reason))
			continue
		}
		if p.client.DropsArgs(h) {
			p.warn("%s: Claude Code %s ran this hook without its args; as a script it gets them",
				h.Position, p.client.Version)
		}
		id := m.ids[h.Behavior()]
		if id == "" {
			id = names.next(h)
			m.ids[h.Behavior()] = id // written twice, run once
			added = append(added, script{id, h})
		}
		moved, p.Moved = append(moved, h), append(p.Moved, hook(id, h, ""))
	}
	return moved, added
}

func (p *Plan) addScripts(rules *ruleFile, added []script) (*rule.Set, error) {
	extended, set, err := rules.with(added...)
	if err != nil {
		return nil, fmt.Errorf("the scripts cannot be added to %s, so nothing was changed: %w", rules.name, err)
	}
	p.change(rules.path, rules.before, backup.Text(extended), text.Plural(len(added), "script")+" added")
	return set, nil
}

// with returns the file with scripts added, once the compiler has confirmed
// that each of them means what its handler did.
func (r *ruleFile) with(added ...script) (text string, set *rule.Set, err error) {
	if text, err = withScripts(r.before.Text, added); err != nil {
		return "", nil, err
	}
	if set, err = r.compile(text); err != nil {
		return "", nil, err
	}
	compiled := map[string]*rule.Rule{}
	for _, r := range scripts(set) {
		compiled[r.ID] = r
	}
	for _, s := range added {
		if r := compiled[s.id]; r == nil || !unconditional(r) || !slices.ContainsFunc(settings.Script(r), s.Equal) {
			return "", nil, fmt.Errorf("%s would not mean the same as a script", s.Position)
		}
	}
	return text, set, nil
}

// unconditional reports whether a script starts whenever its matcher fits.
func unconditional(r *rule.Rule) bool { return r.When == nil && r.Unless == nil && r.Limits == nil }

func (p *Plan) adviseAfterMigration(t *target, rules *ruleFile) {
	if len(p.Moved) == 0 {
		return
	}
	if p.sc.User {
		p.warn("if another project registers one of these commands too, it runs twice there from now on")
	} else if !p.opts.Local {
		p.Next = append(p.Next, "git status\tcommit "+t.Name+" and "+rules.name+" together")
	}
	p.Next = append(p.Next,
		p.command("bench")+"\tsee which script costs most; one that was only moved saves nothing",
		p.command("install --skill")+"\tteach Claude to turn a script into a rule, or write one with replaces: ID",
		p.command("verify")+"\tprove that the rule equals its script, then delete the script",
		p.command("uninstall")+"\tput everything back")
}
