package doctor

import (
	"fmt"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/text"
)

// checkSettings looks for what makes the host ignore hooks.
func (e *exam) checkSettings() {
	disabledBy := ""
	for _, f := range e.files {
		if disabled := f.Get("disableAllHooks"); disabled.Bool() {
			disabledBy = f.Name
		} else if disabled.Exists() {
			disabledBy = ""
		}
		for _, flaw := range f.Flaws() {
			if flaw.Fatal() {
				e.problem("settings-dropped", flaw.Position, flaw.Cause+"; under "+flaw.Event+" that makes Claude Code ignore the whole file", "mend or remove it")
			} else {
				e.problem("malformed-hook", flaw.Position, flaw.Cause+"; it never runs", "mend or remove it")
			}
		}
		for _, listed := range f.Events() {
			if _, known := event.Lookup(listed.Name); !known {
				e.problem("unknown-event", listed.Position, fmt.Sprintf("%q is no event that hookmux knows; unless Claude Code has gained it, its hooks never run", listed.Name), eventHint(listed.Name))
			}
		}
	}
	if disabledBy != "" {
		e.problem("hooks-disabled", disabledBy, "disableAllHooks is set, so no hook runs", "remove that setting")
	}
	for _, name := range []string{"hookmux.yaml", "hookmux.yml", ".hookmux.yaml", ".claude/hookmux.json"} {
		if path := e.sc.Root + "/" + name; !e.sc.User && disk.Exists(path) && !disk.Exists(e.sc.RuleFile(false)) {
			e.problem("misplaced-rules", name, "hookmux does not read this file", "move the rules to "+e.sc.Show(e.sc.RuleFile(false)))
		}
	}
}

func eventHint(name string) string {
	events := make([]string, len(event.Kinds))
	for i := range event.Kinds {
		events[i] = event.Kinds[i].Name
	}
	if nearest := text.Nearest(name, events); nearest != "" {
		return "rename it to " + nearest
	}
	return "move its hooks to an event such as PreToolUse, PostToolUse or Stop"
}
