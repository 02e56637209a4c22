package engine

import (
	"cmp"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
)

var _ = register(&fieldCondition)

var fieldCondition = condition{
	op: rule.Field, doc: "Regular expressions for fields of the payload, by dotted path.",
	levels: onEvent, perName: true,
	shape: func(g grammar) *shape { return &shape{Values: searchShape(g)} },
	worksOn: func(c *Compiler, cond *rule.Cond, kind *event.Kind) bool {
		return HasField(c.Hosts, kind, cond.Name)
	},
	cost: costSearch + 3, compile: compileField, judge: (*evaluation).field,
	show: func(c *rule.Cond) string { return "{" + c.Name + ": " + showSearch(c) + "}" },
}

func compileField(k clause) rule.Cond {
	path := k.value.Key
	at := k.value.KeyAt
	if strings.ContainsAny(path, "[*") {
		k.Add(at, "%q is not a dotted path; "+
			"name one item as in edits.0.new_string, or search the whole list", path)
	}
	cond := compileSearch(k)
	cond.Detail = cmp.Or(cond.Detail, &rule.Detail{})
	cond.Name = path

	first, _, _ := strings.Cut(path, ".")
	hasIt := func(kind *event.Kind) bool { return HasField(k.Hosts, kind, path) }
	if path == "stop_hook_active" {
		k.Add(at, `rules do not read %s; remove it, `+
			`since "stop_budget" already guards against loops`, path)
	} else if kind := k.unfit(hasIt); kind != nil {
		k.Add(at, "%s has no field %q; %s", kind.Name, first, k.fieldHint(first, kind))
	}
	return cond
}

func (c *Compiler) fieldHint(name string, kind *event.Kind) string {
	fields := c.Hosts.Fields(kind)
	if kind.Is(event.HasTool) && text.Nearest(name, fields) == "" {
		return "a tool's own fields are written like tool_input." + name
	}
	return text.Hint(name, fields)
}

func (ev *evaluation) field(c *rule.Cond, _ *command.Command) Truth {
	value, ok := ev.Event.Field(c.Name)
	switch {
	case !ok:
		return No
	case value != "" && value == ev.Event.Command:
		return ev.commandText(c)
	}
	result := ev.text(c, &pattern.Text{Value: value})
	if result == Yes && c.Name == sandboxField {
		ev.askedForUnsandboxed()
	}
	return result
}
