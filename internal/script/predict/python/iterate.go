package python

import (
	"iter"
	"math"
	"slices"
	"unicode/utf8"

	ast "hookmux/internal/syntax/python"
)

// cursor returns the next item each time that it is called, and nil from the end on.
type cursor func() value

// iterator is a value that is spent by reading it.
type iterator struct {
	next cursor
	pure int // the machine's, when it was made
	// bag is set while a generator over a set is unread. It returns the items in some order.
	bag     func() []value
	running bool
}

func (*iterator) typeName() string { return "iterator" }

// span is a range.
type span struct{ start, stop, step int }

func (span) typeName() string { return "range" }

func (m *machine) newIterator(next cursor) *iterator { return &iterator{next: next, pure: m.pure} }

func over(items func() []value) cursor {
	i := 0
	return func() value {
		if i >= len(items()) {
			i = math.MaxInt
			return nil
		}
		i++
		return items()[i-1]
	}
}

func (m *machine) iterate(v value) cursor {
	next := m.cursor(v)
	return func() value {
		m.Spend(64)
		return next()
	}
}

func (m *machine) cursor(v value) cursor {
	switch v := v.(type) {
	case *iterator:
		return func() value { return m.advance(v) }
	case str:
		return func() value {
			_, size := utf8.DecodeRuneInString(string(v))
			if size == 0 {
				return nil
			}
			defer func() { v = v[size:] }()
			return v[:size]
		}
	case span:
		return func() value {
			if (v.step > 0) != (v.start < v.stop) || v.start == v.stop {
				return nil
			}
			v.start += v.step
			return integer(v.start - v.step)
		}
	case *dict:
		return entries(view{v, "keys"})
	case view:
		return entries(v)
	case *set:
		if len(v.keys) > 1 {
			unmodelled("the order of a set")
		}
		return entries(view{&v.dict, "keys"})
	case *file:
		return func() value { return m.readLine(v) }
	case *lexer:
		return func() value { return m.nextToken(v) }
	case parents:
		return m.cursor(m.ancestors(v.of))
	case *class:
		if v.members != nil {
			return m.cursor(&tuple{v.members})
		}
	}
	if _, ok := sequence(v); !ok {
		unmodelled("a loop over " + v.typeName())
	}
	return over(func() []value {
		items, _ := sequence(v)
		return items
	})
}

func entries(v view) cursor {
	changes, i := v.of.changes, -1
	return func() value {
		if v.of.changes != changes {
			unmodelled("a container that changes in a loop")
		}
		switch i++; {
		case i >= len(v.of.keys):
			return nil
		case v.part == "keys":
			return v.of.keys[i]
		case v.part == "values":
			return v.of.values[i]
		}
		return newTuple(v.of.keys[i], v.of.values[i])
	}
}

func (m *machine) advance(it *iterator) value {
	if it.bag != nil {
		if len(m.bag(it)) > 0 {
			unmodelled("the order of a set")
		}
	}
	if it.running {
		unmodelled("an iterator that is in use")
	}
	if it.pure < m.pure {
		m.mutate()
	}
	defer m.Nesting.Enter().Leave()
	it.running = true // and stays so, if it raises
	item := it.next()
	it.running = false
	return item
}

// items returns all that a value yields, in a slice of their own.
func (m *machine) items(v value) (items []value) {
	if unordered(v) {
		if items = m.bag(v); len(items) > 1 {
			unmodelled("the order of a set")
		}
		return items
	}
	if all, ok := sequence(v); ok {
		m.Spend(16 * len(all))
		return slices.Clone(all)
	}
	for next := m.iterate(v); ; {
		item := next()
		if item == nil {
			return items
		}
		items = append(items, item)
	}
}

func (f *frame) comprehend(e *ast.Comprehension) value {
	source := f.eval(e.Clauses[0].Iter)
	inner := f.enter(e.Scope)
	inner.comprehension = true
	var generator *iterator
	if members, ok := source.(*set); ok && len(members.keys) > 1 {
		generator = inner.unorderedGenerator(e, members)
	} else {
		generator = f.newIterator(inner.generate(e, f.iterate(source)))
	}
	switch e.Kind {
	case ast.Generator:
		return generator
	case ast.Mapping:
		return f.update(&dict{}, generator)
	case ast.Set:
		return f.newSet(f.bag(generator))
	default:
		return &list{f.items(generator)}
	}
}

// generate returns the elements of a comprehension, as they are asked for.
func (f *frame) generate(e *ast.Comprehension, first cursor) cursor {
	loops := []cursor{first}
	return func() value {
		for len(loops) > 0 {
			clause := e.Clauses[len(loops)-1]
			item := loops[len(loops)-1]()
			if item == nil {
				loops = loops[:len(loops)-1]
				continue
			}
			f.assign(clause.Target, item)
			switch {
			case slices.ContainsFunc(clause.Ifs, func(test ast.Expr) bool { return !f.test(test) }):
			case len(loops) < len(e.Clauses):
				loops = append(loops, f.iterate(f.eval(e.Clauses[len(loops)].Iter)))
			case e.Key != nil:
				return newTuple(f.eval(e.Key), f.eval(e.Element))
			default:
				return f.eval(e.Element)
			}
		}
		return nil
	}
}

// abandoned unwinds a generator that was never read to its end.
type abandoned struct{}

// generator returns the iterator of a function that yields. Its body runs as a coroutine.
func (f *frame) generator() value {
	f.Spend(64 << 10)
	next, stop := iter.Pull(func(yield func(value) bool) {
		defer func() {
			if cause := recover(); cause != nil && !is[abandoned](cause) {
				panic(cause)
			}
		}()
		f.yield = yield
		if f.block(f.function.Body) == returning && f.result != none {
			unmodelled("a value that a generator returns")
		}
	})
	f.cleanups = append(f.cleanups, stop)
	return f.newIterator(func() value {
		item, _ := next()
		return item
	})
}

func (f *frame) suspend(v value) {
	if f.guarded > 0 || f.pure > f.born {
		unmodelled("yield within try, with or a loop over a set") // closing it would run more code
	}
	if !f.yield(v) {
		panic(abandoned{})
	}
}
