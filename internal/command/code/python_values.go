package code

import (
	"hookmux/internal/command"
	"hookmux/internal/syntax/python"
)

// py works out an expression, which may be nil.
func (m *machine) py(e python.Expr) value {
	m.Spend(command.PointerCost)
	switch e := e.(type) {
	case *python.Name:
		return m.get(e.ID)
	case *python.Constant:
		return pyConstant(e)
	case *python.FString:
		joined := text("")
		for _, part := range e.Parts {
			joined = m.operate(joined, "+", m.py(part))
		}
		return joined
	case *python.Field:
		return m.py(e.Value)
	case *python.Collection:
		return list(m.pyItems(e.Items)...)
	case *python.Dict:
		dict := object()
		for i, key := range e.Keys {
			dict.fields[m.py(key).String()] = m.py(e.Values[i])
		}
		return dict
	case *python.Comprehension:
		return m.pyComprehension(e)
	case *python.Attribute:
		return m.member(m.py(e.Value), e.Name)
	case *python.Subscript:
		owner := m.py(e.Value)
		if part, ok := e.Index.(*python.Slice); ok && part.High == nil && part.Step == nil {
			return slice(owner, m.py(part.Low))
		}
		return m.member(owner, m.py(e.Index).String())
	case *python.Call:
		return m.pyCall(e)
	case *python.Function:
		return m.pyFunction(e)
	case *python.Named:
		m.set(e.Target.ID, m.py(e.Value))
		return m.get(e.Target.ID)
	case *python.Unary:
		if v := m.py(e.Value); e.Op == "not" {
			return v.not()
		} else if e.Op == "await" {
			return v
		}
	case *python.Binary:
		if e.Op == "and" || e.Op == "or" {
			return m.logical(m.py(e.Left), e.Op == "and", func() value { return m.py(e.Right) })
		}
		return m.operate(m.py(e.Left), e.Op, m.py(e.Right))
	case *python.Compare:
		if operands := m.pyItems(e.Operands); len(operands) == 2 {
			return m.operate(operands[0], e.Ops[0], operands[1])
		}
	case *python.Conditional:
		return m.choose(m.py(e.Test),
			func() value { return m.py(e.Then) }, func() value { return m.py(e.Else) })
	}
	return unknown()
}

func pyConstant(c *python.Constant) value {
	switch c.Kind {
	case python.Str, python.Bytes:
		return text(c.Text)
	case python.Int:
		return value{kind: aNumber, text: c.Text}
	case python.True, python.False, python.None:
		return truth(command.OutcomeOf(c.Kind == python.True))
	}
	return unknown()
}

func (m *machine) pyItems(exprs []python.Expr) (items []value) {
	for _, e := range exprs {
		if starred, ok := e.(*python.Starred); ok {
			items = append(items, spread(m.py(starred.Value))...)
		} else {
			items = append(items, m.py(e))
		}
		m.Spend(len(items))
	}
	return items
}

func (m *machine) pyComprehension(e *python.Comprehension) value {
	made := list()
	var loop func(clauses []python.Clause)
	loop = func(clauses []python.Clause) {
		if len(clauses) == 0 {
			made.items = append(made.items, m.py(e.Element))
			return
		}
		source := m.py(clauses[0].Iter)
		made.loose = made.loose || source.loose || source.kind != aList
		m.each(source, func(item value) {
			m.pyAssign(clauses[0].Target, item)
			for _, condition := range clauses[0].Ifs {
				holds := m.py(condition).truth()
				if holds == command.Fails {
					return
				}
				made.loose = made.loose || holds == command.Undecided
			}
			loop(clauses[1:])
		})
	}
	loop(e.Clauses)
	return made
}

func (m *machine) pyCall(e *python.Call) value {
	c := call{args: m.pyItems(e.Args)}
	for _, keyword := range e.Keywords {
		c.setOption(keyword.Name, m.py(keyword.Value))
	}
	attribute, ok := e.Func.(*python.Attribute)
	if !ok {
		return m.invoke(m.py(e.Func), c)
	}
	result, owner := m.method(m.py(attribute.Value), attribute.Name, c)
	if name, ok := attribute.Value.(*python.Name); ok && owner.kind == aList {
		m.set(name.ID, owner)
	}
	return result
}
