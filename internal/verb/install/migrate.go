package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/inventory"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamledit"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// Migrate plans to move a settings file's command hooks into `scripts`, and to
// register hookmux in their place. The rule file is written first: cut short
// after that, a hook runs twice at worst, and the next migration finds it there.
func Migrate(sc scope.Scope, opts Options) (*Plan, error) {
	p, t, set, err := begin(migrating, sc, opts)
	if err != nil {
		return nil, err
	}
	p.Elsewhere = inventory.Scripts(p.host, p.sc, set)
	p.pointToOtherFile()
	p.Elsewhere = append(p.Elsewhere, inventory.Elsewhere(p.host, p.sc)...)
	for _, flaw := range t.Flaws() {
		p.warn("%s: %s, so that hook never runs; mend it, and migrate again", flaw.Position, flaw.Cause)
	}
	if len(t.Handlers()) == 0 {
		others := "--local and --user choose"
		if p.layout.Local == "" {
			others = "--user chooses"
		}
		p.warn("%s has no hooks to move; %s another file, "+
			"and hookmux install%s sets up starter rules", t.Name, others, p.layout.Flag)
		return p, nil
	}
	rules, err := p.openRules()
	if err != nil {
		return nil, err
	}
	events := p.inherit(t)
	registered := len(own(t.File))+len(own(p.otherFile())) > 0
	if !registered && set.Len() > len(register.Enforced(set)) {
		p.warn("the rules that were already in %s are in force from now on", p.sc.Show(p.sc.Dir))
	}
	moved, added, err := p.triage(t, rules, set)
	if err != nil {
		return nil, err
	}
	if len(added) > 0 {
		set, err = p.addScripts(rules, added)
		if err != nil {
			return nil, err
		}
		p.moves(t.Path, rules.path)
	} else if len(rules.main)+len(rules.personal) == 0 && !rules.before.Exists {
		p.change(rules.path, rules.before, backup.Text(header), "no rules yet")
	}
	count, err := p.register(t, set, events, moved)
	if err != nil {
		return nil, err
	}
	if err := p.addSupportFiles(); err != nil {
		return nil, err
	}
	summary := registrationSummary(t, count)
	if !p.fallback {
		summary = text.Plural(len(moved), "hook") + " taken out; " + summary
	}
	p.change(t.Path, t.before, t.after(), summary)
	p.warnIfUnshared(t, rules.path)
	p.forecast(set)
	p.suggestStarter(set)
	p.adviseAfterMigration(t, rules)
	return p.checked()
}

// pointToOtherFile accounts for the hooks in the scope's other settings file.
func (p *Plan) pointToOtherFile() {
	other := p.otherFile()
	hooks := foreign(other)
	for _, h := range hooks {
		if other.TOML {
			p.Kept = append(p.Kept, hook("", h, p.whyNotTOML()))
		} else {
			why := p.migrateCommand(other) + " takes that file"
			p.Elsewhere = append(p.Elsewhere, inventory.New(p.sc, h, other.Name, why))
		}
	}
	if len(hooks) > 0 && other.Local {
		p.suggest("hookmux migrate --local",
			"take over the "+text.Plural(len(hooks), "hook")+" in "+other.Name)
	}
}

func (p *Plan) whyNotTOML() string {
	return "hookmux does not edit TOML; write it in " + p.layout.Shared + " to move it"
}

// migrateCommand returns the command that moves the hooks of one of the scope's files.
func (p *Plan) migrateCommand(f *settings.File) string {
	other := *p
	other.opts.Local = f.Local
	return other.command("migrate")
}

func (p *Plan) addScripts(rules *ruleFile, added []movedHook) (*rule.Set, error) {
	extended, set, err := p.withFittedScripts(rules, added)
	if err != nil {
		return nil, fmt.Errorf("the scripts cannot be added to %s, so nothing was changed: %w",
			rules.name, err)
	}
	p.change(rules.path, rules.before, backup.Text(extended),
		text.Plural(len(added), "script")+" added")
	return set, nil
}

// with returns the file with scripts added, once the compiler has confirmed
// that each of them means what its handler did.
func (r *ruleFile) with(added ...movedHook) (text string, set *rule.Set, err error) {
	var entries strings.Builder
	for _, s := range added {
		entries.WriteString(s.entry(r.host))
	}
	text, err = yamledit.Append(cmp.Or(r.before.Text, header), "scripts", entries.String())
	if err != nil {
		return "", nil, err
	}
	set, err = r.compile(text)
	if err != nil {
		return "", nil, err
	}
	compiled := map[string]*rule.Script{}
	for _, s := range register.Enforced(set) {
		compiled[s.ID] = s
	}
	for _, s := range added {
		got := compiled[s.id]
		if got == nil || !unconditional(got) || !slices.ContainsFunc(register.Script(r.host, got), s.Equal) {
			return "", nil, fmt.Errorf("%s would not mean the same as a script", s.Position)
		}
	}
	return text, set, nil
}

// unconditional reports whether a script starts whenever its matcher fits.
func unconditional(r *rule.Script) bool { return r.When == nil && r.Unless == nil && r.Limits == nil }

func (p *Plan) adviseAfterMigration(t *target, rules *ruleFile) {
	if len(p.Moved) == 0 {
		return
	}
	if p.sc.User && !p.layout.RunsDuplicates {
		p.warn("if another project registers one of these commands too, it runs twice there from now on")
	} else if !p.sc.User && !p.opts.Local {
		p.suggest("git status", "commit "+t.Name+" and "+rules.name+" together")
	}
	p.suggestFallback(t)
	p.suggest(p.command("bench"), "measure the saving, and see which script costs most")
	p.suggest(p.command("install --skill"),
		"teach the agent to turn a script into a rule, or write one with replaces: ID")
	p.suggest(p.command("verify"), "compare the rule with its script, then delete the script")
	p.suggest(p.command("uninstall"), "put everything back")
}
