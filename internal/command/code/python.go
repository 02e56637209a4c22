package code

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/syntax/python"
)

func (m *machine) readPython(code string) {
	if module, err := python.Parse(code); err == nil {
		m.pyBlock(module.Body)
	}
}

func (m *machine) pyBlock(block []python.Stmt) {
	m.Descend()
	defer m.Ascend()
	for i := 0; i < len(block) && m.left == stays; i++ {
		m.Spend(command.WordCost)
		m.pyStatement(block[i])
	}
}

func (m *machine) pyStatement(s python.Stmt) {
	later := func(block []python.Stmt) func() { return func() { m.pyBlock(block) } }
	switch s := s.(type) {
	case *python.ExprStmt:
		m.py(s.Value)
	case *python.Assign:
		v := m.py(s.Value)
		for _, target := range s.Targets {
			m.pyAssign(target, v)
		}
	case *python.Annotate:
		m.pyAssign(s.Target, m.py(s.Value))
	case *python.Update:
		m.pyAssign(s.Target, m.operate(m.py(s.Target), s.Op, m.py(s.Value)))
	case *python.Import:
		m.pyImport(s)
	case *python.Function:
		m.set(s.Name, m.pyFunction(s))
	case *python.Class:
		m.pyClass(s)
	case *python.Return:
		m.giveBack(m.py(s.Value))
	case *python.Raise:
		m.py(s.Value)
		m.left = max(m.left, leavesFunction)
	case *python.Jump:
		if s.Keyword != "pass" {
			m.left = leavesRound
		}
	case *python.If:
		m.branch(m.py(s.Test), later(s.Body), later(s.Else))
	case *python.While:
		m.py(s.Test)
		m.maybe(later(s.Body))
	case *python.For:
		m.each(m.py(s.Iter), func(item value) {
			m.pyAssign(s.Target, item)
			m.pyBlock(s.Body)
		})
	case *python.With:
		m.pyAssign(s.Target, m.py(s.Manager))
		m.pyBlock(s.Body)
	case *python.Try:
		m.attempt(later(slices.Concat(s.Body, s.Else)), func() {
			for _, handler := range s.Handlers {
				m.maybe(later(handler.Body))
			}
		}, later(s.Finally))
	case *python.Match:
		m.pyCases(m.py(s.Subject), s.Cases)
	}
}

func (m *machine) pyCases(subject value, cases []python.Case) {
	if len(cases) == 0 {
		return
	}
	fits := command.Undecided
	if pattern := cases[0].Pattern; pattern.Kind == python.MatchValue && cases[0].Guard == nil {
		fits = equal(subject, m.py(pattern.Value))
	}
	m.branch(truth(fits), func() { m.pyBlock(cases[0].Body) }, func() { m.pyCases(subject, cases[1:]) })
}

func (m *machine) pyImport(s *python.Import) {
	for _, alias := range s.Names {
		top, _, _ := strings.Cut(alias.Name, ".")
		switch {
		case s.From != "":
			m.set(cmp.Or(alias.As, alias.Name), m.named(s.From+"."+alias.Name))
		case alias.As != "":
			m.set(alias.As, module(alias.Name))
		default:
			m.set(top, module(top))
		}
	}
}

func (m *machine) pyAssign(target python.Expr, v value) {
	switch target := target.(type) {
	case *python.Name:
		m.set(target.ID, v)
	case *python.Attribute:
		m.assignMember(m.py(target.Value), target.Name, v)
	case *python.Subscript:
		m.assignMember(m.py(target.Value), m.py(target.Index).String(), v)
	case *python.Collection:
		for i, item := range target.Items {
			if i < len(v.items) {
				m.pyAssign(item, v.items[i])
			} else {
				m.pyAssign(item, unknown())
			}
		}
	}
}

func (m *machine) pyFunction(f *python.Function) value {
	return m.function(func(c call) {
		args := c.args
		if c.self != nil && len(f.Params) > 0 && command.Listed("self cls", f.Params[0].Name) {
			args = slices.Concat([]value{*c.self}, args)
		}
		for i, param := range f.Params {
			v, given := c.named[param.Name]
			switch {
			case param.Kind == python.ExtraPositional:
				v = slice(list(args...), number(i))
			case i < len(args) && param.Kind <= python.Ordinary:
				v = args[i]
			case !given && len(f.Decorators) == 0: // a decorator may pass anything
				v = m.py(param.Default)
			}
			m.set(param.Name, v)
		}
		m.pyBlock(f.Body)
	})
}

func (m *machine) pyClass(s *python.Class) {
	members := fields{}
	for _, member := range s.Body {
		switch member := member.(type) {
		case *python.Function:
			members[member.Name] = m.pyFunction(member)
		case *python.Assign:
			if name, ok := member.Targets[0].(*python.Name); ok {
				members[name.ID] = m.py(member.Value)
			}
		}
	}
	m.set(s.Name, m.class(members, "__init__"))
}

// class returns the function that makes an instance.
func (m *machine) class(members fields, constructor string) value {
	return value{kind: aFunction, fields: members, run: func(c call) value {
		m.Spend(len(members) * command.WordCost)
		c.self = &value{kind: anObject, fields: maps.Clone(members)}
		if start := members[constructor]; start.kind == aFunction {
			start.run(c)
		}
		return *c.self
	}}
}
