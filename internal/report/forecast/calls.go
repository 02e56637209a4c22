package forecast

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// OrdinaryCalls returns harmless events that a script's matcher fits, as a host would send them.
func OrdinaryCalls(h host.Host, sc scope.Scope, kind *event.Kind, m rule.Matcher) []*event.Event {
	var calls []*event.Event
	for _, s := range sketches(h, kind, m) {
		s.Host = h.Name()
		s.Event = kind.Name
		s.Session = "forecast"
		s.Prompt = "Where is this function defined?"
		s.Reply = "It is in the second file."
		if e, err := host.Stage(&s, sc.Root, sc.Home); err == nil && m.Selects(e) {
			calls = append(calls, e)
		}
	}
	return calls
}

func sketches(h host.Host, kind *event.Kind, m rule.Matcher) (all []event.Sketch) {
	if !kind.Is(event.HasTool) {
		subjects := slices.Concat(m.Names(), kind.Subjects(), []string{""})
		return []event.Sketch{{Topic: fitting(subjects, m.Exactly)}}
	}
	var tried []event.Class
	for _, tool := range h.Table().Tools {
		if !slices.Contains(tried, tool.Class) && m.Takes(tool.Name, tool.Aliases) {
			tried = append(tried, tool.Class)
			all = append(all, everydayUses(tool.Name, tool.Class)...)
		}
	}
	if all != nil {
		return all
	}
	// Any other tool's name is guessed from the matcher's own text.
	speller := strings.NewReplacer(".*", "x", ".+", "x", "^", "", "$", "", "(", "", ")", "")
	spelled := strings.Split(speller.Replace(m.Source), "|")
	others := slices.Concat(m.Names(), h.Settings().Subjects(kind), spelled)
	return []event.Sketch{{Tool: fitting(others, m.WithAliases(host.Aliases))}}
}

// fitting returns the first name that fits, or else the first.
func fitting(names []string, fits func(string) bool) string {
	return names[max(slices.IndexFunc(names, fits), 0)]
}

func everydayUses(tool string, class event.Class) (uses []event.Sketch) {
	switch class {
	case event.Shell:
		for _, command := range []string{"ls -la", "git status --short", "grep -rn TODO src | head"} {
			uses = append(uses, event.Sketch{Tool: tool, Command: command})
		}
	case event.Write:
		for _, path := range []string{"README.md", "src/app.ts", "src/app.py"} {
			uses = append(uses, event.Sketch{Tool: tool, Path: path, Old: "one", New: "two"})
		}
	case event.Read:
		uses = append(uses, event.Sketch{Tool: tool, Path: "README.md"})
	default:
	}
	return uses
}
