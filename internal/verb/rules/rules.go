// Package rules lists a scope's rules beside the built-in ones, and cuts one
// out as YAML to copy.
package rules

import (
	"fmt"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// Unused is the mode of a built-in that is not switched on.
const Unused = "unused"

// Entry is a gate, a nudge, a script or a drain entry.
type Entry struct {
	ID       string   `json:"id"`
	Kind     string   `json:"kind"`
	Mode     string   `json:"mode"`
	On       []string `json:"on"`
	Matcher  string   `json:"matcher,omitempty"`
	Action   string   `json:"action"`
	Why      string   `json:"why,omitempty"`
	Builtin  bool     `json:"builtin"`
	Rev      string   `json:"rev"`
	Position string   `json:"position"`
	// File defines it, or switches it on.
	File      string          `json:"file,omitempty"`
	Locked    bool            `json:"locked,omitempty"`
	Overrides []rule.Override `json:"overrides,omitempty"`
}

// List returns the set's entries, and then the built-ins that it does not use.
func List(set *rule.Set) ([]Entry, error) {
	all := entries(set)
	for _, id := range config.BuiltinIDs() {
		if slices.ContainsFunc(all, func(e Entry) bool { return e.ID == id }) {
			continue
		}
		file, _ := config.Builtin(id)
		builtin, err := config.Compile(file)
		if err != nil {
			return nil, err
		}
		for _, e := range entries(builtin) {
			e.Mode = Unused
			e.Builtin = true
			e.File = ""
			all = append(all, e)
		}
	}
	return all, nil
}

func entries(set *rule.Set) []Entry {
	var all []Entry
	add := func(e Entry, source *rule.Source) {
		e.Why = source.Why
		e.Builtin = source.Builtin
		e.Position = source.Position
		e.File = source.File
		e.Locked = source.LockedBy != ""
		for _, o := range set.Overrides {
			if o.ID == e.ID {
				e.Overrides = append(e.Overrides, o)
			}
		}
		all = append(all, e)
	}
	addTrigger := func(t *rule.Trigger, kind string, action rule.Verb) {
		e := Entry{
			ID: t.ID, Kind: kind, Mode: t.Mode.String(), Matcher: t.Matcher.Source,
			Action: string(action), Rev: t.Rev,
		}
		for _, kind := range t.On.Kinds() {
			e.On = append(e.On, kind.Name)
		}
		add(e, t.Source)
	}
	for _, r := range set.Rules {
		addTrigger(&r.Trigger, r.Class.String(), r.Verb())
	}
	for _, s := range set.Scripts {
		addTrigger(&s.Trigger, trace.ScriptKind, rule.Launch)
	}
	for _, d := range set.Drains {
		e := Entry{ID: d.ID, Kind: "drain", Mode: d.Mode.String(), Action: string(d.OnRed), Rev: d.Rev}
		e.On = []string{event.Stop}
		add(e, d.Source)
	}
	return all
}

// YAML returns the entry with an id as a rule file of its own. The last of the
// files that defines it counts, or else the built-in.
func YAML(id string, files []config.File) (string, error) {
	builtin, isBuiltin := config.Builtin(id)
	if isBuiltin {
		files = append([]config.File{builtin}, files...)
	}
	ids := config.BuiltinIDs()
	for _, file := range slices.Backward(files) {
		root, err := yamldoc.Parse(file.Name, file.Text)
		if err != nil && !isBuiltin { // a built-in may be wanted to mend a broken file
			return "", err
		}
		for _, section := range [...]string{"gates", "nudges", "scripts", "drain"} {
			for _, n := range root.Get(section).Items() {
				ids = append(ids, n.Get("id").Text())
				if n.Get("id").Text() == id {
					return cut(file, section, n)
				}
			}
		}
	}
	hint := "`hookmux rules` lists them"
	if nearest := text.Nearest(id, ids); nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return "", fmt.Errorf("no rule has the id %q; %s", id, hint)
}

// cut prefers the entry's own lines, with their comments. Where those do not
// stand alone, as with an alias to an anchor elsewhere, it writes the entry anew.
func cut(file config.File, section string, n *yamldoc.Node) (string, error) {
	lines := strings.SplitAfter(yamldoc.Clean(file.Text), "\n")[n.At.Line-1:]
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	margin := indent(lines[0])
	own := section + ":\n"
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			own += "\n"
		} else if i == 0 || indent(line) > margin {
			own += "  " + line[margin:]
		} else {
			break
		}
	}
	if root, err := yamldoc.Parse("", own); err == nil && root.Get(section).Canonical() == n.Canonical() {
		return strings.TrimRight(own, "\n") + "\n", nil
	}
	return n.YAML(section)
}
