package js

import (
	"math"
	"slices"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// builtin is a function of the library.
type builtin func(call) value

// call is what a builtin is given.
type call struct {
	*machine
	this value
	args []value
}

func (c call) arg(i int) value {
	if i < len(c.args) {
		return c.args[i]
	}
	return nil
}

func (c call) from(i int) []value   { return c.args[min(i, len(c.args)):] }
func (c call) number(i int) float64 { return c.toNumber(c.arg(i)) }

func (c call) string(i int) string {
	s := c.toString(c.arg(i))
	c.Spend(len(s))
	return s
}

// integer converts an argument, which has a fallback if it is undefined.
func (c call) integer(i, fallback int) int {
	if isUndefined(c.arg(i)) {
		return fallback
	}
	if n := c.number(i); !math.IsNaN(n) {
		return int(max(-1<<32, min(n, 1<<32)))
	}
	return 0
}

// position is integer, for a place in something of a length. A negative one counts from the end.
func (c call) position(i, fallback, length int) int {
	n := c.integer(i, fallback)
	if n < 0 {
		n += length
	}
	return max(0, min(n, length))
}

// callback returns an argument that must be a function.
func (c call) callback(i int) value {
	if typeOf(c.arg(i)) != "function" {
		process.GiveUp("passes", typeOf(c.arg(i)), "where a function is expected")
	}
	return c.arg(i)
}

// atMost gives up on further arguments.
func (c call) atMost(count int) {
	if len(c.args) > count {
		process.Unmodelled("so many arguments to this function")
	}
}

// object gives up unless a value is an object of one class.
func (m *machine) object(v value, c class) *object {
	o := as(v, c)
	if o == nil {
		process.GiveUp("uses this", typeOf(v), "where another kind of object is expected")
	}
	return o
}

// methodOf returns this, and gives up unless it is the object of Node's that has the method.
func (c call) methodOf(name string) *object {
	o := c.object(c.this, hostClass)
	if o.host.name != name {
		process.Unmodelled("a method of", name, "apart from it")
	}
	return o
}

// closure is a function or a class of the script's.
type closure struct {
	node  *syntax.Node // nil for a class with no constructor
	name  string       // if it is written after function or class
	env   *env
	home  *object // of a method: where super starts from
	class *classParts
}

func (e *env) closure(n *syntax.Node) *object {
	e.Step()
	return special(functionClass, internals{closure: &closure{node: n, name: n.Text, env: e}})
}

func (e *env) functionExpression(n *syntax.Node) *object {
	if n.Text == "" {
		return e.closure(n)
	}
	inner := e.named(n.Text)
	function := inner.closure(n)
	inner.slots[0] = function
	return function
}

// defineMethod adds a method, a getter or a setter to an object.
func (e *env) defineMethod(home *object, key string, n *syntax.Node, hidden bool) {
	method := e.closure(n.Y)
	method.closure.home = home
	if !n.Is(syntax.Getter | syntax.Setter) {
		home.define(property{key, method, hidden})
		return
	}
	pair := new(accessor)
	if old := home.own(key); old != nil {
		if other, is := old.value.(*accessor); is {
			pair = other
		}
	}
	if n.Is(syntax.Getter) {
		pair.get = method
	} else {
		pair.set = method
	}
	home.define(property{key, pair, hidden})
}

func (m *machine) call(function, this value, args ...value) value {
	defer m.Nesting.Enter().Leave()
	m.Step()
	if f, is := function.(builtin); is {
		return f(call{m, this, args})
	}
	f := as(known(function), functionClass)
	switch {
	case f == nil, f.isHost() && f.host.call == nil, !f.isHost() && f.closure.class != nil:
		m.throw("TypeError")
	case f.isHost():
		return f.host.call(call{m, this, args})
	}
	sloppy := !f.closure.node.Is(syntax.Strict | syntax.Arrow)
	if text, is := this.(str); sloppy && is {
		this = wrapString(text)
	} else if sloppy && (this == anything || isPrimitive(this)) {
		this = anything // the global object, or another wrapper
	}
	return m.invoke(f.closure, &receiver{this: this, function: f}, args)
}

func (m *machine) invoke(c *closure, r *receiver, args []value) value {
	n := c.node
	if n.Is(syntax.Generator) {
		process.Unmodelled("a generator")
	}
	if n.Is(syntax.Arrow) {
		r = c.env.receiver
	}
	f := &frame{machine: m, receiver: r, module: c.env.module, strict: n.Is(syntax.Strict)}
	run := func() value {
		e := newEnv(f, n.Scope, c.env)
		given := call{args: args}
		for i, parameter := range n.List {
			if parameter.Kind == syntax.Spread {
				e.bind(parameter.X, newArray(slices.Clone(given.from(i))...), true)
			} else {
				e.bind(parameter, given.arg(i), true)
			}
		}
		return e.enterBody(n.X).run(n.X.List).result
	}
	if n.Is(syntax.Async) {
		return f.runAsync(run)
	}
	return run()
}

func functionMethod(name string) builtin {
	switch name {
	case "call":
		return func(c call) value { return c.call(c.this, c.arg(0), c.from(1)...) }
	case "apply":
		return func(c call) value {
			return c.call(c.this, c.arg(0), slices.Clone(c.object(c.arg(1), arrayClass).items)...)
		}
	case "bind":
		return func(bound call) value {
			if typeOf(bound.this) != "function" {
				bound.throw("TypeError")
			}
			return builtin(func(c call) value {
				return c.call(bound.this, bound.arg(0), slices.Concat(bound.from(1), c.args)...)
			})
		}
	}
	return nil
}
