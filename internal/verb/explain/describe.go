package explain

import (
	"strconv"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

// describe writes a condition back as the keys of a YAML mapping.
func describe(c rule.Cond) string {
	value := listed(c.Words)
	switch c.Op {
	case rule.All:
		return strings.Join(describeEach(c.Sub), ", ")
	case rule.Any, rule.Not, rule.Shell, rule.FedBy, rule.Executes:
		value = braced(c.Sub)
	case rule.History:
		value = "{" + strings.TrimPrefix(describe(c.Sub[0])+window(c.Detail), ", ") + "}"
	case rule.Failed, rule.Unknown:
		value = strconv.FormatBool(c.N == 1)
	case rule.MaxArgs:
		value = strconv.Itoa(int(c.N))
	case rule.Env:
		value = "{" + c.Name + ": " + value + "}"
	case rule.Field:
		value = "{" + c.Name + ": " + search(c) + "}"
	case rule.Branch:
		value = "{branch: " + value + "}"
	case rule.Changed:
		value = "{changed: " + value + "}"
	case rule.File:
		if c.Age > 0 {
			value += ", age: " + c.Age.String()
		}
		value = "{exists: " + value + "}"
	default:
		if c.Regex != nil {
			value = search(c)
		}
	}
	return c.Op.String() + ": " + value
}

func describeEach(conds []rule.Cond) []string {
	texts := make([]string, len(conds))
	for i, c := range conds {
		texts[i] = describe(c)
	}
	return texts
}

func braced(conds []rule.Cond) string {
	texts := describeEach(conds)
	for i := range texts {
		texts[i] = "{" + texts[i] + "}"
	}
	return listed(texts)
}

func listed(words []string) string {
	const most = 4
	if len(words) == 1 {
		return words[0]
	}
	if len(words) > most {
		words = append(words[:most:most], "…")
	}
	return "[" + strings.Join(words, ", ") + "]"
}

func window(d *rule.Detail) string {
	var keys string
	if d.Since != rule.SinceSession {
		keys += ", since: " + string(d.Since)
	}
	if d.Last > 0 {
		keys += ", last: " + strconv.Itoa(d.Last)
	}
	if d.AtLeast > 1 {
		keys += ", at_least: " + strconv.Itoa(d.AtLeast)
	}
	return keys
}

func search(c rule.Cond) string {
	sources := func(regexes []pattern.Regex) string {
		texts := make([]string, len(regexes))
		for i, r := range regexes {
			texts[i] = "'" + r.Source + "'"
		}
		return listed(texts)
	}
	if c.Detail != nil && c.Except != nil {
		return "{matches: " + sources(c.Regex) + ", except: " + sources(c.Except) + "}"
	}
	return sources(c.Regex)
}
