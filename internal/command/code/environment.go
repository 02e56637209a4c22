package code

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// environments are the names of the process's variables.
const environments = "os.environ process.env Bun.env Deno.env ENV $ENV"

func (v value) isEnvironment() bool {
	return v.kind == opaque && command.Listed(environments, v.text)
}

// variable returns one of the environment.
func (m *machine) variable(name string) value {
	return value{kind: aText, text: m.Scalar(name), variables: []string{name}}
}

// environment returns what a loop finds in it. The usual secrets stand for all of it, so the
// loop's own tests decide whether one is printed.
func (m *machine) environment() value {
	all := object()
	for name := range strings.FieldsSeq(command.UsualSecrets) {
		all.fields[name] = m.variable(name)
	}
	return all
}

// environmentMethod calls one of the environment.
func (m *machine) environmentMethod(owner value, name string, c call) value {
	switch name {
	case "keys", "values", "items":
		return m.entries(owner, name)
	case "copy", "toObject", "to_h", "to_hash", "inspect":
		return owner
	case "each", "each_pair", "select", "map", "sort", "to_a":
		return m.listMethod(m.entries(owner, "items"), name, c)
	}
	return m.invoke(value{text: owner.text + "." + name}, c)
}

// shown returns a text that holds the variables of a value, and those of all that is in it.
func (m *machine) shown(v value) value {
	const deepest = 4
	all := text(command.Unknown)
	var gather func(v value, depth int)
	gather = func(v value, depth int) {
		m.Spend(1 + len(v.variables)*len(all.variables))
		all = all.holding(v)
		if depth == deepest || v.fields["__init__"].kind == aFunction { // Python shows no attributes
			return
		}
		for _, item := range v.items {
			gather(item, depth+1)
		}
		for _, field := range v.fields {
			gather(field, depth+1)
		}
	}
	gather(v, 0)
	return all
}

// print lists the printing of the environment, or of a variable of it.
func (m *machine) print(c call) {
	for _, arg := range c.args {
		for _, name := range slices.Sorted(slices.Values(m.shown(arg).variables)) {
			m.execute(c, []value{text("printenv"), text(name)})
		}
		if arg.isEnvironment() {
			m.execute(c, []value{text("printenv")})
		}
	}
}
