package install

import (
	_ "embed"

	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

//go:embed skill.md
var skill string

func (p *Plan) skillPath() string {
	return paths.Join(p.layout.Dir(p.sc), "skills", "hookmux", "SKILL.md")
}

// Install plans to register hookmux, and to write a starter if there is no rule file.
func Install(sc scope.Scope, opts Options) (*Plan, error) {
	p, t, set, err := begin(installing, sc, opts)
	if err != nil {
		return nil, err
	}
	set, err = p.addStarter(set)
	if err != nil {
		return nil, err
	}
	var events rule.Events
	if opts.Skill || opts.Starter { // adding these later must not undo --only-used or --fail-open
		events = p.inherit(t)
	}
	registered, err := p.register(t, set, events, nil)
	if err != nil {
		return nil, err
	}
	if err := p.addSupportFiles(); err != nil {
		return nil, err
	}
	p.change(t.Path, t.before, t.after(), registrationSummary(t, registered))
	p.warnIfUnshared(t, p.sc.RuleFile(false))
	p.suggestStarter(set)
	p.suggest(p.command("rules"), "list the rules that are in force")
	p.suggest(p.command("doctor"), "check the wiring")
	if n := len(foreign(t.File)); n > 0 {
		p.suggest(p.command("migrate --dry-run"),
			"take over the "+text.Plural(n, "other hook")+" in "+t.Name)
	}
	return p.checked()
}

// begin reads what install and migrate start from, and refuses what they cannot build on.
func begin(v verb, sc scope.Scope, opts Options) (*Plan, *target, *rule.Set, error) {
	p, err := newPlan(v, sc, opts)
	if err != nil {
		return nil, nil, nil, err
	}
	t, err := p.openSettings()
	if err != nil {
		return nil, nil, nil, err
	}
	if err := p.checkLoadable(t); err != nil {
		return nil, nil, nil, err
	}
	p.fallback = hasFallback(t.File)
	if shared := p.otherFile(); opts.Local && len(own(shared)) > 0 {
		p.fallback = hasFallback(shared) // the host runs two entries once only if they are equal
	}
	if opts.Fallback != nil {
		p.fallback = *opts.Fallback
	}
	set, err := readRules(p.sc)
	return p, t, set, err
}

// addSupportFiles plans the files that go with the rules: the editor schema, the line
// that keeps personal files out of git, and the skill.
func (p *Plan) addSupportFiles() error {
	if err := p.writeSchema(); err != nil {
		return err
	}
	p.excludeLocalFiles()
	if p.opts.Skill {
		return p.write(p.skillPath(), skill, "the skill that turns scripts into rules")
	}
	return nil
}
