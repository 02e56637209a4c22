package python

import (
	"slices"
)

// dict keeps its keys in order. Hooks' dictionaries are small, so it searches them in turn.
type dict struct {
	keys, values []value
	changes      int // to its keys
}

// set keeps its members in the order of their arrival, which nothing may observe.
type set struct {
	dict
	frozen bool
}

// view is the keys, values or items of a dictionary.
type view struct {
	of   *dict
	part string
}

func (*dict) typeName() string  { return "dict" }
func (v view) typeName() string { return "dict_" + v.part }

func (s *set) typeName() string {
	if s.frozen {
		return "frozenset"
	}
	return "set"
}

// find returns the place of a key, or -1.
func (m *machine) find(d *dict, key value) int {
	m.requireHashable(key)
	return slices.IndexFunc(d.keys, func(k value) bool { return m.equal(k, key) })
}

func (m *machine) requireHashable(key value) {
	switch key := key.(type) {
	case str, noneType, boolean, integer, float, bytes, path:
	case *tuple:
		defer m.Nesting.Enter().Leave()
		for _, item := range key.items {
			m.Spend(32)
			m.requireHashable(item)
		}
	default:
		if !unique(key) && !enumMember(key) {
			unmodelled(key.typeName() + " as a key")
		}
	}
}

// get returns the value of a key, or nil.
func (m *machine) get(d *dict, key value) value {
	if i := m.find(d, key); i >= 0 {
		return d.values[i]
	}
	return nil
}

func (m *machine) put(d *dict, key, v value) {
	if i := m.find(d, key); i >= 0 {
		d.values[i] = v
		return
	}
	d.add(key, v)
}

// add appends a key that is surely new.
func (d *dict) add(key, v value) {
	d.keys = append(d.keys, key)
	d.values = append(d.values, v)
	d.changes++
}

// remove deletes a key, and returns its value or nil.
func (m *machine) remove(d *dict, key value) value {
	i := m.find(d, key)
	if i < 0 {
		return nil
	}
	removed := d.values[i]
	d.keys = slices.Delete(d.keys, i, i+1)
	d.values = slices.Delete(d.values, i, i+1)
	d.changes++
	return removed
}

// update adds a dictionary's entries, or some pairs.
func (m *machine) update(d *dict, from value) *dict {
	if other, ok := from.(*dict); ok {
		for i, key := range other.keys {
			m.put(d, key, other.values[i])
		}
		return d
	}
	for next := m.iterate(from); ; {
		item := next()
		if item == nil {
			return d
		}
		pair := m.items(item)
		if len(pair) != 2 {
			unmodelled("an entry that is no pair")
		}
		m.put(d, pair[0], pair[1])
	}
}

func (m *machine) equalDicts(a, b *dict) bool {
	if len(a.keys) != len(b.keys) {
		return false
	}
	for i, key := range a.keys {
		if other := m.get(b, key); other == nil || !m.equal(a.values[i], other) {
			return false
		}
	}
	return true
}

func (m *machine) dictMethod(d *dict, c *call) value {
	switch c.name {
	case "get":
		c.arity(1, 2)
		return or(m.get(d, c.args[0]), c.args[1], none)
	case "keys", "values", "items":
		c.arity(0, 0)
		return view{d, c.name}
	case "copy":
		c.arity(0, 0)
		return m.update(&dict{}, d)
	}
	m.mutate()
	switch c.name {
	case "setdefault":
		c.arity(1, 2)
		kept := or(m.get(d, c.args[0]), c.args[1], none)
		m.put(d, c.args[0], kept)
		return kept
	case "pop":
		c.arity(1, 2)
		return m.orRaise(or(m.remove(d, c.args[0]), c.args[1]), "KeyError")
	case "update":
		m.fill(d, c)
		return none
	}
	return c.unmodelled()
}

// fill adds the arguments of dict() or of update.
func (m *machine) fill(d *dict, c *call) *dict {
	keywords := c.keywords
	c.keywords = nil
	if c.arity(0, 1); c.args[0] != nil {
		m.update(d, c.args[0])
	}
	for _, k := range keywords {
		m.put(d, str(k.name), k.value)
	}
	return d
}

// or returns the first value that is there.
func or(values ...value) value {
	for _, v := range values {
		if v != nil {
			return v
		}
	}
	return nil
}

func (m *machine) newSet(members []value) *set { return m.include(&set{}, members) }

func (m *machine) include(s *set, members []value) *set {
	for _, member := range members {
		if is[boolean](member) || is[float](member) || (enumMember(member) && !unique(member)) {
			unmodelled("a set with " + member.typeName()) // which of 1 and True stays is an accident
		}
		m.put(&s.dict, member, none)
	}
	return s
}

func (m *machine) subset(a, b *set) bool {
	return !slices.ContainsFunc(a.keys, func(key value) bool { return m.find(&b.dict, key) < 0 })
}

// combine applies |, & or - to two sets.
func (m *machine) combine(op string, a, b *set) *set {
	result := &set{frozen: a.frozen}
	for _, key := range a.keys {
		if op == "|" || (m.find(&b.dict, key) >= 0) == (op == "&") {
			result.add(key, none)
		}
	}
	m.Spend(32 * len(a.keys))
	if op == "|" {
		m.include(result, b.keys)
	}
	return result
}

func (m *machine) setMethod(s *set, c *call) value {
	other := func() *set { return m.newSet(m.bag(c.only())) }
	switch c.name {
	case "union":
		return m.combine("|", s, other())
	case "intersection":
		return m.combine("&", s, other())
	case "difference":
		return m.combine("-", s, other())
	case "isdisjoint":
		return boolean(len(m.combine("&", s, other()).keys) == 0)
	case "issubset":
		return boolean(m.subset(s, other()))
	case "copy":
		c.arity(0, 0)
		return m.combine("|", s, &set{})
	}
	m.mutate()
	switch {
	case s.frozen:
		c.unmodelled()
	case c.name == "add":
		m.include(s, []value{c.only()})
	case c.name == "update":
		m.include(s, other().keys)
	case c.name == "discard":
		m.remove(&s.dict, c.only())
	default:
		c.unmodelled()
	}
	return none
}
