package python

import (
	"slices"
)

func (m *machine) index(items []value, sought value) int {
	return slices.IndexFunc(items, func(item value) bool { return m.equal(item, sought) })
}

// sequenceMethod calls one that lists and tuples share.
func (m *machine) sequenceMethod(items []value, c *call) value {
	switch sought := c.only(); c.name {
	case "index":
		if i := m.index(items, sought); i >= 0 {
			return integer(i)
		}
		m.raise("ValueError")
	case "count":
		count := 0
		for _, item := range items {
			count += toInt(boolean(m.equal(item, sought)))
		}
		return integer(count)
	}
	return c.unmodelled()
}

func (m *machine) listMethod(l *list, c *call) value {
	switch c.name {
	case "index", "count":
		return m.sequenceMethod(l.items, c)
	case "copy":
		c.arity(0, 0)
		return &list{m.items(l)}
	}
	m.mutate()
	m.Spend(len(l.items))
	switch c.name {
	case "append":
		l.items = append(l.items, c.only())
	case "extend":
		m.extend(l, c.only())
	case "insert":
		c.arity(2, 2)
		l.items = slices.Insert(l.items, clamp(toInt(c.args[0]), len(l.items), 0), c.args[1])
	case "pop":
		c.arity(0, 1)
		return m.removeAt(l, or(c.args[0], integer(-1)))
	case "remove":
		c.name = "index"
		m.removeAt(l, m.sequenceMethod(l.items, c))
	case "reverse":
		c.arity(0, 0)
		slices.Reverse(l.items)
	case "sort":
		if c.option("key") != nil && len(l.items) > 0 {
			c.unmodelled() // the key function would find the list empty
		}
		l.items = m.sorted(m.items(l), c)
	default:
		c.unmodelled()
	}
	return none
}

func (m *machine) extend(l *list, more value) {
	if !is[*iterator](more) {
		l.items = append(l.items, m.items(more)...)
		return
	}
	for next := m.iterate(more); ; {
		item := next() // which may look at the list
		if item == nil {
			return
		}
		l.items = append(l.items, item)
	}
}

func (m *machine) removeAt(l *list, index value) value {
	i := m.place(index, len(l.items))
	removed := l.items[i]
	l.items = slices.Delete(l.items, i, i+1)
	return removed
}

// place returns the offset that an index means, or raises IndexError.
func (m *machine) place(index value, size int) int {
	i := toInt(index)
	if i < 0 {
		i += size
	}
	if i < 0 || i >= size {
		m.raise("IndexError")
	}
	return i
}

// clamp returns the offset that the bound of a slice means. Backward, shift is -1.
func clamp(i, size, shift int) int {
	if i < 0 {
		i += size
	}
	return min(max(i, shift), size+shift)
}

// slice is what [low:high:step] holds.
type slice struct{ low, high, step value }

func (*slice) typeName() string { return "slice" }

func cut[T any](items []T, s *slice) []T {
	step := 1
	if s.step != none {
		step = toInt(s.step)
	}
	if step == 0 {
		unmodelled("a slice with no step")
	}
	from, to, shift := 0, len(items), 0
	if step < 0 {
		from, to, shift = len(items)-1, -1, -1
	}
	if s.low != none {
		from = clamp(toInt(s.low), len(items), shift)
	}
	if s.high != none {
		to = clamp(toInt(s.high), len(items), shift)
	}
	var taken []T
	for i := from; (step > 0 && i < to) || (step < 0 && i > to); i += step {
		taken = append(taken, items[i])
	}
	return taken
}

// sorted orders items by the options of a call, which has no other arguments left.
func (m *machine) sorted(items []value, c *call) []value {
	key := or(c.option("key"), none)
	descending := toInt(or(c.option("reverse"), integer(0))) != 0
	c.arity(0, 0)
	type entry struct{ key, item value }
	entries := make([]entry, len(items))
	for i, item := range items {
		if entries[i] = (entry{item, item}); key != none {
			entries[i].key = m.apply(key, item)
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		if descending {
			a, b = b, a
		}
		return toInt(boolean(m.less(b.key, a.key))) - toInt(boolean(m.less(a.key, b.key)))
	})
	for i, e := range entries {
		items[i] = e.item
	}
	return items
}
