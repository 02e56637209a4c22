package python

// callIteration calls the builtins that go through their arguments.
func (m *machine) callIteration(c *call) value {
	switch c.name {
	case "any", "all":
		return boolean(m.some(c.only(), c.name == "any") == (c.name == "any"))
	case "sum":
		c.arity(1, 2)
		total := toInt(or(c.args[1], integer(0)))
		for _, item := range m.bag(c.args[0]) {
			total = toInt(newInteger(total + toInt(item)))
		}
		return integer(total)
	case "sorted", "min", "max":
		return m.rank(c)
	case "next":
		c.arity(1, 2)
		if item := or(m.advance(as[*iterator](c.args[0])), c.args[1]); item != nil {
			return item
		}
	case "iter":
		return m.newIterator(m.iterate(c.only()))
	case "reversed":
		return m.reversed(c.only())
	case "range":
		return newSpan(c)
	case "enumerate":
		c.signature(1, "iterable", "start")
		counts := span{toInt(or(c.args[1], integer(0))), maxInteger, 1}
		return m.zip([]value{counts, c.args[0]})
	case "zip":
		c.arity(1, len(c.args))
		return m.zip(c.args)
	case "map", "filter":
		c.arity(2, 2)
		return m.transform(c.name == "map", c.args[0], m.iterate(c.args[1]))
	}
	return c.unmodelled()
}

// some reports whether the truth of any item is the wanted one.
func (m *machine) some(v value, wanted bool) (found bool) {
	if unordered(v) {
		for _, item := range m.bag(v) {
			found = truthy(item) == wanted || found
		}
		return found
	}
	for next := m.iterate(v); ; {
		if item := next(); item == nil || truthy(item) == wanted {
			return item != nil
		}
	}
}

// rank is sorted, min or max.
func (m *machine) rank(c *call) value {
	if len(c.args) == 0 || (len(c.args) > 1 && c.name == "sorted") {
		c.unmodelled()
	}
	source := c.args[0]
	var fallback value
	if len(c.args) > 1 {
		source = &tuple{c.args}
	} else if c.name != "sorted" {
		fallback = c.option("default")
	}
	if c.name != "sorted" {
		key := keyword{"key", or(c.option("key"), none)}
		c.arity(0, len(c.args))
		c.keywords = []keyword{key, {"reverse", boolean(c.name == "max")}}
	}
	keyed := or(c.peek("key"), none) != none
	var items []value
	if keyed || !unordered(source) {
		items = m.items(source)
	} else if items = m.bag(source); !every(items, strOrInt) && !every(items, isPath) {
		unmodelled("the order of a set")
	}
	c.args = nil
	m.purely(func() { items = m.sorted(items, c) })
	if c.name == "sorted" {
		return &list{items}
	}
	return m.orRaise(or(append(items, fallback)...), "ValueError")
}

func (m *machine) reversed(v value) value {
	if is[str](v) || is[span](v) || is[parents](v) {
		v = &tuple{m.items(v)}
	}
	if _, ok := sequence(v); !ok {
		unmodelled("reversed on " + v.typeName())
	}
	i := length(v)
	return m.newIterator(func() value {
		items, _ := sequence(v)
		if i--; i < 0 || i >= len(items) {
			i = 0
			return nil
		}
		return items[i]
	})
}

func newSpan(c *call) value {
	c.arity(1, 3)
	if c.args[1] == nil {
		return span{0, toInt(c.args[0]), 1}
	}
	made := span{toInt(c.args[0]), toInt(c.args[1]), toInt(or(c.args[2], integer(1)))}
	if made.step == 0 {
		c.unmodelled()
	}
	return made
}

func (m *machine) zip(sources []value) value {
	cursors := make([]cursor, len(sources))
	for i, source := range sources {
		cursors[i] = m.iterate(source)
	}
	return m.newIterator(func() value {
		items := make([]value, len(cursors))
		for i, next := range cursors {
			if items[i] = next(); items[i] == nil {
				return nil
			}
		}
		return &tuple{items}
	})
}

// transform is map or filter.
func (m *machine) transform(maps bool, function value, next cursor) value {
	return m.newIterator(func() value {
		for item := next(); item != nil; item = next() {
			result := item
			if maps || function != none {
				result = m.apply(function, item)
			}
			if maps {
				return result
			}
			if truthy(result) {
				return item
			}
		}
		return nil
	})
}
