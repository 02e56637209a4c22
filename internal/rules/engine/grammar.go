package engine

import (
	"cmp"
	"slices"
	"strings"

	"hookmux/internal/rules/yamldoc"
)

type (
	shape = yamldoc.Shape
	node  = yamldoc.Node
)

// grammar is the mappings of conditions that a condition's value can hold.
type grammar struct {
	hosts             Hosts
	command, pastCall *shape
	own               *shape // the one in which it stands itself
}

// Grammar returns the shape of a rule's when.
func Grammar(hosts Hosts) *yamldoc.Shape {
	when := &shape{Name: "conditions"}
	g := grammar{
		hosts:    hosts,
		command:  &shape{Name: "shell command"},
		pastCall: &shape{Name: "finished call"},
	}
	g.fill(g.command, onCommand)
	g.fill(g.pastCall, onPastCall)
	g.fill(when, onEvent)
	return when
}

func (g grammar) fill(mapping *shape, at level) {
	g.own = mapping
	mapping.Keys = g.keys(func(c *condition) bool { return c.levels&at != 0 })
}

// group returns the shape of a key that only holds other conditions.
func (g grammar) group(name string) *shape {
	below := func(c *condition) bool { return strings.HasPrefix(string(c.op), name+".") }
	return &shape{Name: name, Keys: g.keys(below)}
}

func (g grammar) keys(wanted func(*condition) bool) (keys []yamldoc.Key) {
	rank := func(c *condition) int {
		switch {
		case c.basic:
			return 0
		case c.judge != nil:
			return 1
		}
		return 2
	}
	sorted := slices.SortedFunc(slices.Values(conditions()), func(a, b *condition) int {
		return cmp.Or(rank(a)-rank(b), a.cost-b.cost, cmp.Compare(a.op, b.op))
	})
	for _, c := range sorted {
		if !wanted(c) {
			continue
		}
		keys = append(keys, yamldoc.Key{Name: c.op.Leaf(), Shape: c.shape(g), Doc: c.doc})
		for _, option := range c.optionKeys() {
			if !slices.ContainsFunc(keys, func(key yamldoc.Key) bool { return key.Name == option.Name }) {
				keys = append(keys, option)
			}
		}
	}
	return keys
}

func (c *condition) optionKeys() []yamldoc.Key {
	if c.options == nil {
		return nil
	}
	return c.options()
}

// The shapes that many conditions share.

func textsShape(grammar) *shape      { return yamldoc.Text.One().Some() }
func booleanShape(grammar) *shape    { return yamldoc.Boolean.One() }
func commandsShape(g grammar) *shape { return g.command.Some() }
