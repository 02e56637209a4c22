package test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// Warnings lists what is valid but probably not meant, each as
// file:line:col: cause; next step.
func Warnings(set *rule.Set, now time.Time) []string {
	var warnings []string
	warn := func(t *rule.Trigger, strays []string) {
		if t.Mode == rule.Off {
			return
		}
		slips := slices.Concat(strays, expired(t, now), oddTools(t), oddSubjects(t), pasted(t))
		for _, warning := range slips {
			warnings = append(warnings, t.Source.Position+": "+t.ID+" "+warning)
		}
	}
	for _, r := range set.Rules {
		warn(&r.Trigger, strayScript(&r, set))
	}
	for _, s := range set.Scripts {
		warn(&s.Trigger, nil)
	}
	return warnings
}

func strayScript(r *rule.Rule, set *rule.Set) []string {
	var scripts []string
	for _, s := range set.Scripts {
		scripts = append(scripts, s.ID)
	}
	if r.Replaces == "" || slices.Contains(scripts, r.Replaces) {
		return nil
	}
	hint := `if it is retired, remove "replaces"`
	if nearest := text.Nearest(r.Replaces, scripts); nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return []string{fmt.Sprintf("replaces %q, and no script has that id; %s", r.Replaces, hint)}
}

func expired(r *rule.Trigger, now time.Time) []string {
	if r.Limits == nil {
		return nil
	}
	var warnings []string
	for _, x := range r.Limits.Exempt {
		if x.Until != "" && x.Until < now.Format(time.DateOnly) {
			const format = "has an exemption that ended on %s (%s); remove it, or move the date"
			warnings = append(warnings, fmt.Sprintf(format, x.Until, x.Reason))
		}
	}
	return warnings
}

// oddTools only warns, since any plugin can add tools.
func oddTools(r *rule.Trigger) []string {
	if !slices.ContainsFunc(r.On.Kinds(), func(k *event.Kind) bool { return k.Is(event.HasTool) }) {
		return nil
	}
	var warnings []string
	for _, name := range r.Matcher.Names() {
		nearest := text.Nearest(name, engine.CommonTools())
		if strings.HasPrefix(name, "mcp__") && strings.Count(name, "__") == 1 {
			nearest = name + "__.*"
		}
		if nearest != "" && nearest != name {
			const format = "matches the tool %q, which is not known; did you mean %q?"
			warnings = append(warnings, fmt.Sprintf(format, name, nearest))
		}
	}
	return warnings
}

// oddSubjects warns of a matcher that takes none of the values that its one event is known to send.
func oddSubjects(r *rule.Trigger) []string {
	kinds := r.On.Kinds()
	values := kinds[0].Subjects()
	if len(kinds) == 1 && values != nil && !slices.ContainsFunc(values, r.Matcher.Exactly) {
		const format = "matches no known %s of %s; %s"
		return []string{fmt.Sprintf(format, kinds[0].Subject, kinds[0].Name, text.Hint(r.Matcher.Source, values))}
	}
	return nil
}

// typesetting lists what a web page or a word processor makes of plain text. A rule may be
// about these very characters, so each counts only where a plain one would stand.
var typesetting = [...]struct{ pattern, slip string }{
	{`[\w*-]\x{a0}[\w*-]`, "holds a no-break space; type a plain one"},
	{`^[‘“][^|].*[’”]$`, "stands in curly quotes; type plain ones"},
	{`(^| )[–—]\w`, "has a long dash in place of - or --"},
}

// pasted warns of the conditions that will not match, since their text was typeset.
func pasted(r *rule.Trigger) []string {
	if r.Source.Builtin {
		return nil
	}
	var warnings []string
	check := func(op rule.Op, value string) {
		if !strings.ContainsFunc(value, func(c rune) bool { return c > unicode.MaxASCII }) {
			return // nearly always, so nothing is compiled
		}
		for _, t := range typesetting {
			if regexp.MustCompile(t.pattern).MatchString(value) {
				warnings = append(warnings, fmt.Sprintf("has the %s %q, which %s", op.Leaf(), value, t.slip))
			}
		}
	}
	r.Find(func(c *rule.Cond) bool {
		for _, word := range c.Words {
			check(c.Op, word)
		}
		for _, regex := range c.Regex {
			check(c.Op, regex.Source)
		}
		return false
	})
	return warnings
}

// Misplaced warns of the globs that, in the project at root, miss what they seem to name.
func Misplaced(set *rule.Set, root string) []string {
	var warnings []string
	for r := range set.Triggers() {
		if r.Mode == rule.Off || r.Source.Builtin {
			continue
		}
		r.Find(func(c *rule.Cond) bool {
			for _, glob := range engine.GlobsOf(c) {
				if cause := misplaced(glob, c.Words, root); cause != "" {
					const format = "%s: %s has the glob %q, which %s"
					warnings = append(warnings, fmt.Sprintf(format, r.Source.Position, r.ID, glob, cause))
				}
			}
			return false
		})
	}
	return warnings
}

func misplaced(glob string, list []string, root string) string {
	if rest, absolute := strings.CutPrefix(glob, "/"); absolute {
		if first, _, _ := strings.Cut(rest, "/"); !disk.Exists("/"+first) && disk.Exists(paths.Join(root, first)) {
			return fmt.Sprintf("starts at the file system's root; for the project's, write %q", "."+glob)
		}
		return ""
	}
	info, err := os.Stat(paths.Join(root, glob))
	takesContents := strings.HasSuffix(glob, "/") ||
		slices.Contains(list, glob+"/") || slices.Contains(list, glob+"/**")
	if err == nil && info.IsDir() && !takesContents {
		return fmt.Sprintf("takes that directory but nothing in it; write %q", glob+"/")
	}
	return ""
}

// Unregistered warns of each rule and drain entry that needs one of the missing
// events. When none of them can work, one line says so. fix is the command that mends it.
func Unregistered(set *rule.Set, missingFor func(*rule.Set) rule.Events, fix string) []string {
	missing := missingFor(set)
	if missing == 0 {
		return nil
	}
	if missing == set.Needs() {
		const format = "hookmux is not registered for %s, so no rule fires; run `%s`"
		return []string{fmt.Sprintf(format, names(missing), fix)}
	}
	var warnings []string
	warn := func(id string, source *rule.Source, alone rule.Set) {
		if lacks := missingFor(&alone); lacks != 0 {
			const format = "%s: %s needs %s, for which hookmux is not registered; run `%s`"
			warnings = append(warnings, fmt.Sprintf(format, source.Position, id, names(lacks), fix))
		}
	}
	for t, alone := range set.Singly() {
		warn(t.ID, t.Source, *alone)
	}
	for i, d := range set.Drains {
		warn(d.ID, d.Source, rule.Set{Drains: set.Drains[i : i+1]})
	}
	return warnings
}

func names(events rule.Events) string {
	var all []string
	for _, kind := range events.Kinds() {
		all = append(all, kind.Name)
	}
	return strings.Join(all, ", ")
}
