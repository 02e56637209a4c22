package python

import (
	"slices"

	ast "hookmux/internal/syntax/python"
)

// A set's order varies from run to run. Code may go through one only if no order could make a
// difference: it must change nothing, raise nothing, and not stop early.

// mutate notes that something is about to change.
func (m *machine) mutate() {
	if m.pure > 0 {
		unmodelled("a change within an annotation, or in the order of a set")
	}
}

// purely runs code that must neither change anything nor raise.
func (m *machine) purely(run func()) {
	m.pure++
	if raised := m.catch(run); raised != nil {
		unmodelled(raised.typeName() + " within an annotation, or in the order of a set")
	}
	m.pure--
}

// unordered reports whether a value yields its items in no fixed order.
func unordered(v value) bool {
	it, ok := v.(*iterator)
	return is[*set](v) || (ok && it.bag != nil)
}

// bag is items, for a caller to whom their order means nothing.
func (m *machine) bag(v value) []value {
	if !unordered(v) {
		return m.items(v)
	}
	if members, ok := v.(*set); ok {
		return m.items(&tuple{members.keys})
	}
	it := as[*iterator](v)
	if it.pure < m.pure {
		m.mutate()
	}
	read := it.bag
	it.bag = nil
	items := read()
	it.running = len(items) > 0 // the real reader may have stopped early
	return items
}

func (f *frame) unorderedGenerator(e *ast.Comprehension, members *set) *iterator {
	changes := members.changes
	it := f.newIterator(func() value { return nil })
	it.bag = func() (items []value) {
		if members.changes != changes {
			unmodelled("a container that changes in a loop")
		}
		f.purely(func() {
			for _, member := range members.keys {
				one := f.generate(e, f.iterate(newTuple(member)))
				items = append(items, f.items(f.newIterator(one))...)
				for i := range f.slots {
					f.slots[i] = unclear{}
				}
			}
		})
		return items
	}
	return it
}

// unorderedLoop runs a for statement over a set. Whatever one round assigns is hidden from the
// others and from what follows. A first pass finds those names, and a second is run without them.
func (f *frame) unorderedLoop(s *ast.For, members *set) flow {
	outer := f.assigned
	var assigned []string
	f.purely(func() {
		for _, member := range slices.Concat(members.keys, members.keys) {
			assigned = assigned[:0]
			f.assigned = &assigned
			f.assign(s.Target, member)
			if end := f.block(s.Body); end == breaking || end == returning {
				unmodelled("the order of a set")
			}
			f.assigned = outer
			for _, name := range assigned {
				f.store(name, unclear{})
			}
		}
	})
	return f.block(s.Else)
}

// joinUnordered is str.join, whose result is known only if there is nothing to order.
func (m *machine) joinUnordered(items []value) value {
	if joined := m.concatenate(items...); len(items) <= 1 {
		return joined
	}
	return unknown("str")
}
