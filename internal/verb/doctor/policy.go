package doctor

import (
	"errors"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/sys/disk"
)

// checkPolicy reports what later rule files did, or tried to do, to earlier ones.
func (e *examiner) checkPolicy() {
	for _, path := range e.set.Extended {
		linksHere := func(other string) bool { return other != path && disk.Resolve(other) == path }
		if !slices.ContainsFunc(e.set.Extended, linksHere) {
			e.lookFor(path)
		}
	}
	if name := ".hookmux.local.yaml"; !e.sc.User && disk.Exists(e.sc.Root+"/"+name) {
		e.problem("misplaced-rules", name, "hookmux does not read this file",
			"move it to "+e.sc.Show(e.sc.RuleFile(true)))
	}
	if e.set.Ignored != nil {
		e.mistakes("locked-rule", "", errors.New(strings.Join(e.set.Ignored, "\n")), "")
	}
	for _, o := range e.set.Overrides {
		e.advise("overridden-rule", o.By, o.String(),
			"remove the override, unless it is meant; `locked: true` forbids one")
	}
}

// checkApproval reports what the plugin leaves out of the rules. That is advice, since
// a machine that only checks the project has approved nothing.
func (e *examiner) checkApproval() {
	if e.Plugin == "" || e.Installed {
		return
	}
	set, digest, err := config.Review(e.sc)
	if err == nil && !digest.Approved(e.sc) && config.Restrain(set) != nil {
		e.advise("unapproved-rules", e.sc.Show(e.sc.RuleFile(false)),
			"until you approve it, the plugin runs none of its programs, and allows or rewrites no call",
			"read it, and run hookmux trust")
	}
}
