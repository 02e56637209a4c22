package code

import (
	"slices"
	"strconv"

	"hookmux/internal/command"
	"hookmux/internal/syntax/js"
)

func (m *machine) readJS(code string) {
	for _, goal := range [...]js.Goal{js.Script, js.Module, js.CommonJS, js.TypeScript} {
		if program, err := js.Parse(code, goal); err == nil {
			m.jsProgram(program)
			return
		}
	}
}

func (m *machine) jsProgram(program *js.Program) {
	for _, imported := range program.Imports {
		v := module(imported.From)
		if imported.Name != "*" {
			v = m.member(v, imported.Name)
		}
		m.set(imported.Local, v)
	}
	m.jsStatement(program.Body)
}

func (m *machine) jsBlock(block []*js.Node) {
	for _, n := range block {
		if n.Kind == js.Function && n.Is(js.Declared) {
			m.set(n.Text, m.jsFunction(n))
		}
	}
	for i := 0; i < len(block) && m.left == stays; i++ {
		m.jsStatement(block[i])
	}
}

// jsStatement runs a statement, which may be nil.
func (m *machine) jsStatement(n *js.Node) {
	if n == nil {
		return
	}
	m.Spend(command.WordCost)
	later := func(n *js.Node) func() { return func() { m.jsStatement(n) } }
	switch n.Kind {
	case js.Block, js.Declaration:
		m.jsBlock(n.List)
	case js.Declarator:
		m.jsBind(n.X, m.js(n.Y))
	case js.If:
		m.branch(m.js(n.X), later(n.Y), later(n.Z))
	case js.For:
		m.jsStatement(n.X)
		m.js(n.Z)
		m.maybe(later(n.List[0]))
	case js.DoWhile, js.Catch:
		m.maybe(later(n.Y))
	case js.ForEach:
		m.jsForEach(n)
	case js.Switch:
		m.jsCases(m.js(n.X), n.List)
		if m.left == leavesRound {
			m.left = stays
		}
	case js.Try:
		m.attempt(later(n.X), later(n.Y), later(n.Z))
	case js.Labelled:
		m.maybe(later(n.X))
	case js.Break, js.Continue:
		m.left = leavesRound
	case js.Return, js.Throw:
		m.giveBack(m.js(n.X))
	default:
		m.js(n)
	}
}

func (m *machine) jsForEach(n *js.Node) {
	target := n.X
	if target.Kind == js.Declaration {
		target = target.List[0].X
	}
	items := m.js(n.Y)
	if n.Text != "of" && !items.isEnvironment() {
		items = unknown()
	}
	m.each(items, func(item value) {
		m.jsBind(target, item)
		m.jsStatement(n.Z)
	})
}

// jsCases enters a switch at the case that fits, and runs on from there until a break.
func (m *machine) jsCases(subject value, cases []*js.Node) {
	if len(cases) == 0 {
		return
	}
	fits := command.Undecided
	if cases[0].X != nil {
		fits = equal(subject, m.js(cases[0].X))
	}
	m.branch(truth(fits), func() {
		for _, c := range cases {
			m.jsBlock(c.List)
		}
	}, func() { m.jsCases(subject, cases[1:]) })
}

// jsBind gives a value to a name, a member or a pattern.
func (m *machine) jsBind(target *js.Node, v value) {
	switch target.Kind {
	case js.Name:
		m.set(target.Text, v)
	case js.Member:
		m.assignMember(m.js(target.X), m.js(target.Y).String(), v)
	case js.Assign:
		if v.kind == aTruth && v.text == "" {
			v = m.js(target.Y)
		}
		m.jsBind(target.X, v)
	case js.Object:
		for _, property := range target.List {
			if property.Kind == js.Property {
				m.jsBind(property.Y, m.member(v, m.js(property.X).String()))
			}
		}
	case js.Array:
		m.jsBindEach(target.List, v)
	}
}

func (m *machine) jsBindEach(targets []*js.Node, items value) {
	for i, target := range targets {
		if target.Kind == js.Spread {
			m.jsBind(target.X, slice(items, number(i)))
		} else {
			m.jsBind(target, m.member(items, strconv.Itoa(i)))
		}
	}
}

func (m *machine) jsFunction(n *js.Node) value {
	return m.function(func(c call) {
		if c.self != nil && !n.Is(js.Arrow) {
			m.set("this", *c.self)
		}
		m.jsBindEach(n.List, list(c.args...))
		m.jsStatement(n.X)
	})
}

// js works out an expression, which may be nil.
func (m *machine) js(n *js.Node) value {
	if n == nil {
		return unknown()
	}
	m.Spend(command.PointerCost)
	later := func(n *js.Node) func() value { return func() value { return m.js(n) } }
	switch n.Kind {
	case js.Name, js.Keyword:
		if n.Kind == js.Keyword && command.Listed("true false null", n.Text) {
			return truth(command.OutcomeOf(n.Text == "true"))
		}
		return m.get(n.Text)
	case js.String:
		return text(n.Text)
	case js.Regex:
		return regex(n.Text, n.X.Text)
	case js.Number:
		return value{kind: aNumber, text: n.Text}
	case js.Template:
		joined := m.join(list(m.jsItems(n.List)...), text(""))
		if n.X != nil {
			return m.jsCall(n.X, []value{joined})
		}
		return joined
	case js.Array:
		return list(m.jsItems(n.List)...)
	case js.Object:
		return value{kind: anObject, fields: m.jsMembers(n.List)}
	case js.Class:
		class := m.class(m.jsMembers(n.List), "constructor")
		m.set(n.Text, class)
		return class
	case js.Function:
		return m.jsFunction(n)
	case js.Member:
		return m.member(m.js(n.X), m.js(n.Y).String())
	case js.Call, js.New:
		return m.jsCall(n.X, m.jsItems(n.List))
	case js.ImportCall:
		return module(m.js(n.X).String())
	case js.Chain:
		return m.js(n.X)
	case js.Await:
		return m.await(m.js(n.X))
	case js.Unary:
		if n.Text == "delete" {
			m.jsBind(n.X, unknown())
		} else if v := m.js(n.X); n.Text == "!" {
			return v.not()
		}
	case js.Update:
		m.jsBind(n.X, unknown())
	case js.Binary:
		if command.Listed("&& || ??", n.Text) {
			return m.logical(m.js(n.X), n.Text == "&&", later(n.Y))
		}
		return m.operate(m.js(n.X), n.Text, m.js(n.Y))
	case js.Assign:
		return m.jsAssign(n)
	case js.Conditional:
		return m.choose(m.js(n.X), later(n.Y), later(n.Z))
	case js.Sequence:
		m.jsItems(n.List)
	}
	return unknown()
}

func (m *machine) jsAssign(n *js.Node) value {
	v := m.js(n.Y)
	if n.Text != "=" {
		v = m.operate(m.js(n.X), n.Text[:len(n.Text)-1], v)
	}
	// A function that changes a variable around it leaves that unknown.
	for outer := m.names.outer; outer != nil && n.X.Kind == js.Name; outer = outer.outer {
		if _, declared := outer.values[n.X.Text]; declared {
			outer.values[n.X.Text] = value{inMemory: v.inMemory}
		}
	}
	m.jsBind(n.X, v)
	return v
}

func (m *machine) jsItems(nodes []*js.Node) (items []value) {
	for _, n := range nodes {
		if n.Kind == js.Spread {
			items = append(items, spread(m.js(n.X))...)
		} else {
			items = append(items, m.js(n))
		}
		m.Spend(len(items))
	}
	return slices.Clip(items)
}

func (m *machine) jsMembers(properties []*js.Node) fields {
	members := fields{}
	for _, p := range properties {
		if p.Kind == js.Property {
			members[m.js(p.X).String()] = m.js(p.Y)
		} else {
			members[command.Unknown] = unknown()
		}
	}
	return members
}

func (m *machine) jsCall(f *js.Node, args []value) value {
	if f.Kind != js.Member {
		return m.invoke(m.js(f), call{args: args})
	}
	result, owner := m.method(m.js(f.X), m.js(f.Y).String(), call{args: args})
	if f.X.Kind == js.Name && owner.kind == aList {
		m.set(f.X.Text, owner)
	}
	return result
}
