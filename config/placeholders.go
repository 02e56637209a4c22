package config

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/text"
)

// placeholders says what can stand in braces.
type placeholders struct {
	names  []string
	fields []string // of the payload; a dotted path starts with one
}

func placeholdersOf(r *rule.Rule) placeholders {
	known := placeholders{names: engine.Placeholders()}
	for _, kind := range r.On.Kinds() {
		known.fields = append(known.fields, host.Fields(kind)...)
	}
	return known
}

func (p placeholders) has(name string) bool {
	return slices.Contains(p.names, name) || slices.Contains(p.fields, firstStep(name))
}

// meant returns the placeholder of which name is a misspelling, or "". It
// is stricter than other hints, since other text in braces is allowed.
func (p placeholders) meant(name string) string {
	const long = 7 // from here on, two wrong letters still make a near miss
	// Files from before these two existed may hold {new} or {row} as plain text.
	isTime := func(s string) bool { return s == "now" || s == "today" }
	word := name
	choices := slices.DeleteFunc(slices.Clone(p.names), isTime)
	if strings.ContainsAny(name, "._") {
		word = firstStep(name)
		choices = p.fields
	}
	letters := func(s string) string { return string(slices.Sorted(slices.Values([]byte(s)))) }
	for _, choice := range choices {
		if letters(choice) == letters(word) {
			return choice + name[len(word):]
		}
	}
	nearest := text.Nearest(word, choices)
	d := levenshtein.ComputeDistance(strings.ToLower(word), nearest)
	if nearest != "" && (d <= 1 || (d == 2 && len(word) >= long)) {
		return nearest + name[len(word):]
	}
	return ""
}

func (c *compiler) template(n *node, known placeholders) string {
	for _, name := range template.Names(n.Text()) {
		if known.has(name) {
			continue
		}
		if meant := known.meant(name); meant != "" {
			c.Add(n.At, "unknown placeholder {%s}; did you mean {%s}? "+
				"For the plain text, write {{%[1]s}}", name, meant)
		} else if known.fields != nil && (isField(name) || name == "targets") {
			c.Add(n.At, "this rule's events have no field {%s}; "+
				"use one of {%s}, or a dotted field such as {tool_input.url}",
				name, strings.Join(known.names, "} {"))
		}
	}
	return n.Text()
}

// isField reports whether a name is plainly meant as a field of some event.
func isField(name string) bool {
	hasIt := func(kind *event.Kind) bool { return engine.HasField(host.Catalog{}, kind, name) }
	return strings.Contains(name, "_") && rule.Where(hasIt) != 0
}

func (c *compiler) command(n *node, known placeholders) string {
	const most = 100
	if len(template.Names(n.Text())) > most {
		c.Add(n.At, "this command is over the limit of %d placeholders; move it into a script", most)
		return ""
	}
	sample := func(name string) (template.Value, bool) {
		return template.Value{Words: []string{"x"}}, known.has(name)
	}
	if _, err := template.Command(n.Text(), sample); err != nil {
		c.Add(n.At, "%v", err)
	}
	c.template(n, known)
	return n.Block()
}

func firstStep(path string) string {
	first, _, _ := strings.Cut(path, ".")
	return first
}
