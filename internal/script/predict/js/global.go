package js

import (
	"math"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// readGlobal reads a name that no scope declares.
func (e *env) readGlobal(name string) value {
	if name == "undefined" {
		return nil
	}
	e.checkNotShared(name)
	if assigned := e.implicit.own(name); assigned != nil {
		return assigned.value
	}
	if v := e.global(name); v != nil {
		return v
	}
	if e.surelyUndefined(name) {
		e.throw("ReferenceError")
	}
	// Under -e, most of Node's modules are globals.
	if !e.main.inline || !lex.Listed(name, "fs path os url util child_process readline") {
		refuse(name)
	}
	return e.library(name)
}

// checkNotShared gives up on a variable of -e that a module would see as a global.
func (e *env) checkNotShared(name string) {
	if e.main.inline && e.module != e.main && e.main.env.scope.Index(name) >= 0 {
		process.Unmodelled("the global", name)
	}
}

// surelyUndefined reports whether no Node has a global of this name.
func (m *machine) surelyUndefined(name string) bool {
	absent := lex.Listed(name, "window document Deno Bun") || lex.Listed(name, syntax.Wrapper)
	return absent && m.main.name != "" && m.implicit.own(name) == nil
}

// readOnlyGlobal reports whether declaring or assigning a global may fail, or disturb Node.
func (m *machine) readOnlyGlobal(name string) bool {
	const others = `undefined crypto navigator performance global globalThis localStorage
		sessionStorage __proto__`
	inherited := lex.Listed(name, objectMembers)
	constructor := 'A' <= name[0] && name[0] <= 'Z' && name != strings.ToUpper(name)
	return m.global(name) != nil || lex.Listed(name, others) || lex.Listed(name, syntax.Wrapper) ||
		inherited || constructor
}

// global returns one that is modelled, or nil.
func (m *machine) global(name string) value {
	v, made := m.globals[name]
	if !made {
		v = m.makeGlobal(name)
		m.globals[name] = v
	}
	return v
}

func (m *machine) makeGlobal(name string) value {
	switch name {
	case "NaN":
		return num(math.NaN())
	case "Infinity":
		return num(math.Inf(1))
	case "process":
		return newHost(host{name: name, methods: processMethod, data: processData, others: processOthers})
	case "console":
		return newHost(host{name: name, methods: consoleMethod})
	case "JSON":
		return newHost(host{name: name, methods: jsonFunction})
	case "Math":
		return newHost(host{name: name, methods: mathFunction})
	case "performance":
		return newHost(host{name: name}).put("now", constant(someNumber))
	case "Error", "TypeError", "SyntaxError", "ReferenceError", "RangeError":
		return m.errorConstructor(name)
	}
	if function := globalFunction(name); function != nil {
		return function
	}
	if h := constructor(name); h.call != nil || h.new != nil {
		h.name = name
		return newHost(h)
	}
	return nil
}

func globalFunction(name string) builtin {
	switch name {
	case "parseInt", "parseFloat":
		return numberFunction(name)
	case "isNaN":
		return func(c call) value { return boolean(math.IsNaN(c.number(0))) }
	case "isFinite":
		return func(c call) value { return boolean(finite(c.number(0))) }
	case "setTimeout":
		return setTimeout
	case "clearTimeout":
		return clearTimeout
	case "setImmediate":
		return func(c call) value {
			c.later(c.deferred())
			return anything
		}
	case "queueMicrotask":
		return func(c call) value {
			c.atMost(1)
			c.jobs = append(c.jobs, c.deferred())
			return nil
		}
	case "decodeURIComponent":
		return func(c call) value { return unescapeURL(c.string(0)) }
	}
	return nil
}

// constructor describes a built-in one. It is zero for any other name.
func constructor(name string) host {
	switch name {
	case "Object":
		return host{call: unmodelled(name), methods: objectFunction, data: prototypeWith(objectMethod)}
	case "Array":
		return host{call: unmodelled(name), methods: arrayFunction, data: prototypeWith(arrayMethod)}
	case "String":
		convert := converter(str(""), (*machine).stringOf)
		return host{call: convert, methods: only("fromCharCode", fromCharCode)}
	case "Number":
		convert := func(m *machine, v value) value { return num(m.toNumber(v)) }
		return host{call: converter(num(0), convert), methods: numberFunction, data: numberData}
	case "Boolean":
		return host{call: func(c call) value { return boolean(truthy(c.arg(0))) }}
	case "RegExp":
		fromText := func(c call) value {
			exactString(c.arg(0))
			return constructRegexp(c)
		}
		return host{call: fromText, new: constructRegexp}
	case "Symbol":
		return symbolConstructor()
	case "Set":
		return host{new: constructCollection(setClass)}
	case "Map":
		return host{new: constructCollection(mapClass)}
	case "Promise":
		return host{new: constructPromise, methods: promiseFunction}
	case "Date":
		now := only("now", constant(someNumber))
		return host{call: unmodelled(name), new: constructDate, methods: now}
	case "Buffer":
		return host{call: unmodelled(name), methods: bufferFunction}
	case "URL":
		return host{new: constructURL}
	}
	return host{}
}

// only returns the methods of a host that has one.
func only(name string, method builtin) func(string) builtin {
	return func(asked string) builtin {
		if asked == name {
			return method
		}
		return nil
	}
}

func converter(empty value, convert func(*machine, value) value) builtin {
	return func(c call) value {
		if len(c.args) == 0 {
			return empty
		}
		return convert(c.machine, c.arg(0))
	}
}

func numberData(_ *machine, name string) value {
	switch name {
	case "MAX_SAFE_INTEGER":
		return num(maxSafeInteger)
	case "POSITIVE_INFINITY":
		return num(math.Inf(1))
	}
	return nil
}

func prototypeWith(methods func(string) builtin) func(*machine, string) value {
	return func(_ *machine, name string) value {
		if name != "prototype" {
			return nil
		}
		return newHost(host{name: name, methods: methods})
	}
}

func constructDate(c call) value {
	c.atMost(0)
	return &object{class: dateClass}
}

func dateMethod(name string) builtin {
	result := someNumber
	if name == "toISOString" {
		result = someString
	} else if name != "getTime" {
		return nil
	}
	return func(c call) value {
		c.object(c.this, dateClass)
		return result
	}
}

// options returns an argument that is a plain object with only some keys, or an empty one.
func (c call) options(i int, allowed string) *object {
	if isUndefined(c.arg(i)) {
		return new(object)
	}
	o := c.object(c.arg(i), plainClass)
	for _, p := range o.properties {
		if _, computed := p.value.(*accessor); computed || !lex.Listed(p.key, allowed) {
			process.Unmodelled("the option", p.key)
		}
	}
	if o.proto != nil {
		process.Unmodelled("options that are inherited")
	}
	return o
}
