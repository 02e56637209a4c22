package doctor

import (
	"fmt"
	"strings"

	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// checkSettings looks for what makes the host ignore hooks, and hookmux its rules.
func (e *examiner) checkSettings() {
	for _, f := range e.survey.Files {
		e.checkFlaws(f)
		for _, key := range f.Events() {
			if _, known := e.layout.Event(key.Name); !known {
				what := fmt.Sprintf("%q is no event that hookmux knows; unless %s has gained it, its hooks never run",
					key.Name, e.layout.Title)
				e.problem("unknown-event", key.Position, what, e.eventHint(key.Name))
			}
		}
	}
	rules := e.sc.RuleFile(false)
	if e.sc.User || disk.Exists(rules) {
		return
	}
	json := paths.Join(paths.Base(e.sc.Dir), "hookmux.json")
	for _, name := range []string{"hookmux.yaml", "hookmux.yml", ".hookmux.json", json} {
		if disk.Exists(paths.Join(e.sc.Root, name)) {
			e.problem("misplaced-rules", name,
				"hookmux does not read this file", "move the rules to "+e.sc.Show(rules))
		}
	}
}

func (e *examiner) checkFlaws(f *settings.File) {
	for _, flaw := range f.Flaws() {
		check, loss := "malformed-hook", "it never runs"
		if flaw.Fatal {
			check = "settings-dropped"
			loss = "that makes " + e.layout.Title + " ignore the whole file"
		}
		e.problem(check, flaw.Position, flaw.Cause+"; "+loss, "mend or remove it")
	}
}

func (e *examiner) eventHint(name string) string {
	var names []string
	for _, known := range e.layout.AllEvents() {
		names = append(names, known.Name)
	}
	if nearest := text.Nearest(name, names); nearest != "" {
		return "rename it to " + nearest
	}
	return "move its hooks to an event such as " + strings.Join(names[:2], " or ")
}
