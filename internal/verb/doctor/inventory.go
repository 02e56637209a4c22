package doctor

import (
	"slices"

	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/inventory"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Installer answers what install and migrate would do.
type Installer struct {
	Review  func(host.Host, scope.Scope, *rule.Set, *settings.File) (inventory.Review, error)
	Lacking func(scope.Scope, *rule.Set) []string // the ids that --starter would add
}

// takeInventory lists every hook that will run, and holds the fallbacks against the scripts.
func (e *examiner) takeInventory() {
	e.Inventory = append(e.Inventory, inventory.Scripts(e.host, e.sc, e.set)...)
	invalid := slices.ContainsFunc(e.Findings, func(f Finding) bool { return f.Check == "rules-invalid" })
	for _, f := range e.survey.Files {
		if f.User != e.sc.User {
			continue
		}
		review, err := e.installer.Review(e.host, e.sc, e.set, f)
		e.Inventory = append(e.Inventory, review.Hooks...)
		if err == nil && !invalid {
			e.checkFallbacks(f, review)
		}
	}
	e.Inventory = append(e.Inventory, inventory.Elsewhere(e.host, e.sc)...)
}

func (e *examiner) checkFallbacks(f *settings.File, review inventory.Review) {
	const check = "fallback-drift"
	fix := "run " + e.installCommand(f)
	for _, h := range review.Stale {
		e.problem(check, h.Position,
			"no script is the same as this fallback, so it runs only where hookmux is missing",
			"make any change that you want to keep in the rule file, and "+fix)
	}
	for _, h := range review.Missing {
		line, _ := h.Guarded()
		h.Command = line
		e.problem(check, f.Name, "where hookmux is missing, nothing runs "+
			inventory.New(e.sc, h, "", "").Command+" on "+h.Event, fix)
	}
	if review.OldNotice {
		e.advise(check, f.Name, "a user without hookmux is told of other rules than there are now", fix)
	}
}

// checkBundles looks for the programs and scripts of plugins, skills and agents.
func (e *examiner) checkBundles() {
	for _, b := range inventory.Bundles(e.host, e.sc) {
		if b.Err != nil {
			e.mistakes("settings-invalid", b.Dir, b.Err, "mend or reinstall the "+b.Name)
		}
		for _, h := range b.Handlers {
			if _, known := e.layout.Event(h.Event); known && h.Fault == "" {
				e.checkFiles(settings.Hook{Handler: h}, b)
			}
		}
	}
}
