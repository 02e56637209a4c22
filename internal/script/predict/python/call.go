package python

import (
	"slices"
	"strings"

	ast "hookmux/internal/syntax/python"
)

// call is the arguments of one.
type call struct {
	name     string // of the builtin or the method
	args     []value
	keywords []keyword
}

type keyword struct {
	name  string
	value value
}

func (c *call) unmodelled() value {
	c.refuseEffect(c.name)
	unmodelled("this call of " + c.name)
	return nil
}

// arity gives up if a keyword is left or the count is wrong. It pads args with nil up to most.
func (c *call) arity(least, most int) {
	if len(c.keywords) > 0 || len(c.args) < least || len(c.args) > most {
		c.unmodelled()
	}
	for len(c.args) < most {
		c.args = append(c.args, nil)
	}
}

// only returns the one argument.
func (c *call) only() value {
	c.arity(1, 1)
	return c.args[0]
}

// option takes away a keyword, and returns its value or nil.
func (c *call) option(name string) value {
	for i, k := range c.keywords {
		if k.name == name {
			c.keywords = slices.Delete(c.keywords, i, i+1)
			return k.value
		}
	}
	return nil
}

// peek is option, but leaves the keyword.
func (c *call) peek(name string) value {
	if i := slices.IndexFunc(c.keywords, func(k keyword) bool { return k.name == name }); i >= 0 {
		return c.keywords[i].value
	}
	return nil
}

// flag takes away a keyword, and reports whether it is true.
func (c *call) flag(name string) bool { return truthy(or(c.option(name), none)) }

// signature is arity, for parameters that can also be given by name.
func (c *call) signature(least int, names ...string) {
	for _, name := range names[min(len(c.args), len(names)):] {
		c.args = append(c.args, c.option(name))
	}
	if c.arity(least, len(names)); slices.Contains(c.args[:least], nil) {
		c.unmodelled()
	}
}

// function is a def or a lambda.
type function struct {
	*ast.Function
	closure  *frame
	defaults []value // for each parameter, or nil
	calls    *int    // if it is cached
}

// method is a function with its first argument.
type method struct {
	function *function
	self     value
}

func (*function) typeName() string { return "function" }
func (method) typeName() string    { return "method" }

func (f *frame) newFunction(def *ast.Function) value {
	made := &function{Function: def, closure: f, defaults: make([]value, len(def.Params))}
	for i, param := range def.Params {
		if param.Default != nil {
			made.defaults[i] = f.eval(param.Default)
		}
	}
	for _, param := range def.Params {
		f.annotation(param.Annotation)
	}
	f.annotation(def.Returns)
	return made
}

func (f *frame) evalCall(e *ast.Call) value {
	c := &call{}
	var callee, self value
	if attribute, ok := e.Func.(*ast.Attribute); ok {
		self, c.name = f.eval(attribute.Value), attribute.Name
		callee = f.lookUp(self, c.name)
	} else {
		callee = f.eval(e.Func)
	}
	c.args = f.evalAll(e.Args)
	if len(e.Args) > 0 && len(e.Keywords) > 0 && is[*ast.Starred](e.Args[0]) {
		f.purely(func() { f.keywords(c, e.Keywords) }) // versions unpack before or after them
	} else {
		f.keywords(c, e.Keywords)
	}
	f.reach(e)
	switch callee {
	case nil:
		return f.callMethod(self, c)
	case builtin("super"):
		c.arity(0, 0)
		return f.super(e.Func)
	}
	result := f.call(callee, c)
	f.reach(e)
	return result
}

func (f *frame) keywords(c *call, keywords []ast.Keyword) {
	add := func(name string, v value) {
		f.Spend(16 * len(c.keywords))
		if c.option(name) != nil {
			unmodelled("a keyword that is given twice")
		}
		c.keywords = append(c.keywords, keyword{name, v})
	}
	for _, k := range keywords {
		v := f.eval(k.Value)
		if k.Name != "" {
			add(k.Name, v)
			continue
		}
		for i, key := range as[*dict](v).keys {
			add(text(key), as[*dict](v).values[i])
		}
	}
}

// apply calls a value with positional arguments.
func (m *machine) apply(callee value, args ...value) value {
	return m.call(callee, &call{args: args})
}

func (m *machine) call(callee value, c *call) value {
	defer m.Nesting.Enter().Leave()
	switch callee := callee.(type) {
	case *function:
		return callee.call(c)
	case method:
		c.args = slices.Insert(c.args, 0, callee.self)
		return callee.function.call(c)
	case libraryMethod:
		c.name = callee.name
		return m.callMethod(callee.self, c)
	case *class:
		return m.instantiate(callee, c)
	case *decorator:
		return callee.apply(c.only())
	}
	c.name = string(as[builtin](callee))
	if strings.Contains(c.name, ".") {
		return m.callLibrary(c)
	}
	return m.callBuiltin(c)
}

func (fn *function) call(c *call) value {
	c.name = fn.Name
	if fn.Async {
		unmodelled("a coroutine")
	}
	if fn.calls != nil {
		if *fn.calls++; *fn.calls > 1 || len(c.keywords) > 0 {
			c.unmodelled()
		}
		fn.closure.requireHashable(&tuple{c.args})
	}
	f := fn.closure.enter(fn.Scope)
	f.function = fn
	f.born = f.pure
	f.bind(c)
	if fn.Yields {
		return f.generator()
	}
	if f.block(fn.Body) == returning {
		return f.result
	}
	return none
}

// bind gives the parameters their values. They are the first slots.
func (f *frame) bind(c *call) {
	for i, param := range f.function.Params {
		requirePublic(param.Name)
		switch {
		case param.Kind == ast.ExtraPositional:
			f.slots[i] = &tuple{c.args}
			c.args = nil
		case param.Kind == ast.ExtraKeywords:
			named := func(k keyword) bool { i, _ := f.scope.Find(k.name); return i >= 0 }
			if slices.ContainsFunc(c.keywords, named) {
				c.unmodelled()
			}
			f.slots[i] = f.fill(&dict{}, &call{keywords: c.keywords})
			c.keywords = nil
		case param.Kind <= ast.Ordinary && len(c.args) > 0:
			f.slots[i] = c.args[0]
			c.args = c.args[1:]
		case param.Kind != ast.PositionalOnly:
			f.slots[i] = c.option(param.Name)
		}
		if f.slots[i] = or(f.slots[i], f.function.defaults[i]); f.slots[i] == nil {
			c.unmodelled()
		}
	}
	c.arity(0, 0)
}

// decorator is one that the library has made, such as dataclass(frozen=True).
type decorator struct{ apply func(value) value }

func (*decorator) typeName() string { return "decorator" }
