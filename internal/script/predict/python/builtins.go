package python

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/lex"
)

// builtinNamed returns what a name means if the program has not defined it, or nil.
func (m *machine) builtinNamed(name string) value {
	switch name {
	case "abs", "all", "any", "bool", "bytes", "chr", "classmethod", "dict", "enumerate", "filter",
		"float", "frozenset", "getattr", "hasattr", "int", "isinstance", "iter", "len", "list", "map", "max",
		"min", "next", "object", "open", "ord", "print", "property", "range", "repr", "reversed",
		"set", "sorted", "staticmethod", "str", "sum", "super", "tuple", "type", "zip", "callable":
		return builtin(name)
	case "exit", "quit":
		if m.modules["__main__"].site {
			return builtin("exit")
		}
	case "IOError", "EnvironmentError":
		return builtin("OSError")
	}
	if parent(builtin(name)) != "" {
		return builtin(name)
	}
	return nil
}

func (m *machine) callBuiltin(c *call) value {
	switch c.name {
	case "print":
		return m.print(c)
	case "open":
		return m.open(c)
	case "exit":
		c.arity(0, 1)
		m.fileMethod(m.standardFile("stdin"), &call{name: "close"})
		panic(&instance{kind: "SystemExit", args: newTuple(or(c.args[0], none))})
	case "len":
		m.Spend(length(c.only()) / 8)
		return integer(length(c.only()))
	case "isinstance":
		c.arity(2, 2)
		return boolean(m.instanceOf(c.args[0], c.args[1]))
	case "type":
		return typeOf(c.only())
	case "getattr":
		c.arity(2, 3)
		return m.certainAttribute(c)
	case "hasattr":
		c.arity(2, 2)
		if f, ok := c.args[0].(*file); !ok || !f.standard || f.binary || c.args[1] != str("reconfigure") {
			m.certainAttribute(c)
		}
		return boolean(true)
	case "object":
		c.arity(0, 0)
		return newRecord("object")
	case "property", "staticmethod", "classmethod":
		return descriptor{c.name, as[*function](c.only())}
	case "repr":
		return str(m.repr(c.only()))
	case "abs":
		return integer(max(toInt(c.only()), -toInt(c.only())))
	case "ord":
		if runes := []rune(text(c.only())); len(runes) == 1 {
			return integer(runes[0])
		}
	case "chr":
		if code := toInt(c.only()); code >= 0 && code < 0xd800 {
			return str(rune(code))
		}
	case "str", "bool", "int", "float", "list", "tuple", "set", "frozenset":
		c.arity(0, 1)
		return m.convert(c.name, c.args[0])
	case "dict":
		return m.fill(&dict{}, c)
	}
	if parent(builtin(c.name)) != "" {
		return newException(builtin(c.name), c)
	}
	return m.callIteration(c)
}

// certainAttribute serves getattr and hasattr, which would swallow an AttributeError.
func (m *machine) certainAttribute(c *call) (v value) {
	m.purely(func() { v = m.attribute(c.args[0], text(c.args[1])) })
	return v
}

func typeOf(v value) value {
	if object, ok := v.(*instance); ok && object.class != nil {
		return object.class
	} else if ok && parent(object.kind) != "" {
		return object.kind
	}
	if !lex.Listed(v.typeName(), plainTypes) || !data(v) {
		unmodelled("the class of " + v.typeName())
	}
	return builtin(v.typeName())
}

// convert calls a built-in type, perhaps with no argument.
func (m *machine) convert(to string, v value) value {
	switch to {
	case "str":
		return m.str(or(v, str("")))
	case "bool":
		return boolean(truthy(or(v, none)))
	case "int", "float":
		return m.toNumber(to, or(v, integer(0)))
	case "list":
		return &list{m.items(or(v, &tuple{}))}
	case "tuple":
		return &tuple{m.items(or(v, &tuple{}))}
	}
	return m.include(&set{frozen: to == "frozenset"}, m.bag(or(v, &tuple{})))
}

func (m *machine) toNumber(to string, v value) value {
	if v == unknown("float") {
		return unknown(to)
	}
	n, ok := number(v)
	if !ok {
		written := strings.Trim(text(v), " \t\n\r")
		digits := strings.TrimPrefix(written, "-")
		allowed := "0123456789"
		if to == "float" {
			allowed += "."
		}
		var err error
		n, err = strconv.ParseFloat(written, 64)
		if to == "int" && lex.ASCII(written) && !strings.ContainsAny(written, allowed) {
			m.raise("ValueError")
		}
		if err != nil || len(written) > 15 || strings.Trim(digits, allowed) != "" {
			unmodelled("this text as a number")
		}
	}
	if to == "float" {
		return float(n)
	}
	return newInteger(int(max(min(n, maxInteger), -maxInteger)))
}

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
	keyed := slices.ContainsFunc(c.keywords, func(k keyword) bool { return k.name == "key" && k.value != none })
	var items []value
	if keyed || !unordered(source) {
		items = m.items(source)
	} else if items = m.bag(source); slices.ContainsFunc(items, func(v value) bool { return !is[str](v) && !is[integer](v) }) {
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
