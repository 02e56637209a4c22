package doctor

import (
	"errors"
	"slices"
	"strings"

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
