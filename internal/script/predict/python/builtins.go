package python

import (
	"strconv"
	"strings"

	"hookmux/internal/script/predict/lex"
)

// builtinNamed returns what a name means if the program has not defined it, or nil.
func (m *machine) builtinNamed(name string) value {
	switch name {
	case "abs", "all", "any", "bool", "bytes", "callable", "chr", "classmethod", "dict",
		"enumerate", "filter", "float", "frozenset", "getattr", "hasattr", "int", "isinstance",
		"iter", "len", "list", "map", "max", "min", "next", "object", "open", "ord", "print",
		"property", "range", "repr", "reversed", "set", "sorted", "staticmethod", "str", "sum",
		"super", "tuple", "type", "zip":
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
		m.certainAttribute(c)
		return boolean(true)
	case "callable":
		if v := c.only(); is[*function](v) || is[libraryMethod](v) || data(v) {
			return boolean(!data(v))
		}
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
