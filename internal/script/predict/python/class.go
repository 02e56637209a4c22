package python

import (
	"slices"

	"hookmux/internal/script/predict/lex"
	ast "hookmux/internal/syntax/python"
)

// class is one that the program defines. It has at most one base.
type class struct {
	name       string
	base       *class
	kind       builtin // the class of the library from which it descends
	attributes dict
	annotated  []string // the names that its body annotates
	exotic     bool     // an annotation may be more than a type

	fields  []field // of a dataclass or a NamedTuple
	frozen  bool
	slots   bool    // its instances can have no other attributes than its fields
	members []value // of an Enum
}

// instance is an object of a class of the program, or an exception, or a plain record
// of the library.
type instance struct {
	class      *class // nil if it is the library's
	kind       builtin
	attributes dict
	args       *tuple // of an exception; nil if they are not known
}

// descriptor is a function under property, staticmethod or classmethod.
type descriptor struct {
	kind     string
	function *function
}

// inherited is the result of super().
type inherited struct {
	class *class // in whose method it was called
	self  *instance
}

func (*class) typeName() string       { return "class" }
func (d descriptor) typeName() string { return d.kind }
func (inherited) typeName() string    { return "super" }

func (o *instance) typeName() string {
	if o.class != nil {
		return o.class.name
	}
	return string(o.kind)
}

// named returns the value of a key that is a string, or nil.
func (d *dict) named(name string) value {
	if i := slices.Index(d.keys, value(str(name))); i >= 0 {
		return d.values[i]
	}
	return nil
}

func (o *instance) attribute(name string) value { return o.attributes.named(name) }

// newRecord returns an object of the library that has only attributes.
func newRecord(kind builtin, attributes ...keyword) *instance {
	record := &instance{kind: kind}
	for _, a := range attributes {
		record.attributes.add(str(a.name), a.value)
	}
	return record
}

// attribute returns what a class or one of its bases defines, or nil.
func (c *class) attribute(name string) value {
	for ; c != nil; c = c.base {
		if v := c.attributes.named(name); v != nil {
			return v
		}
	}
	return nil
}

// define notes what a class's body assigns. No special method that would change how
// its instances are compared, tested, read or dropped is let in.
func (m *machine) define(c *class, name string, v value) {
	followed := is[*function](v) && lex.Listed(name, "__init__ __post_init__ __str__ __repr__")
	again := c.attributes.named(name) != nil
	if v == nil || again || is[unclear](v) || (special(name) && !followed) {
		unmodelled("this definition of " + name + " in a class")
	}
	m.put(&c.attributes, str(name), v)
}

func (f *frame) newClass(def *ast.Class) value {
	c := &class{name: def.Name, kind: "object"}
	bases := f.evalAll(def.Bases)
	if slices.Equal(bases, []value{builtin("str"), builtin("enum.Enum")}) {
		c.kind = "str"
	} else if len(bases) == 1 {
		c.inherit(bases[0])
	} else if len(bases) > 1 {
		unmodelled("a class with several bases")
	}
	for _, k := range def.Keywords {
		if k.Name != "total" || c.kind != "typing.TypedDict" || !is[boolean](f.eval(k.Value)) {
			unmodelled("a class with keywords")
		}
	}
	body := f.enter(def.Scope)
	body.class = c
	body.block(def.Body)
	f.reach(def)
	switch c.kind {
	case "str", "enum.Enum":
		f.enumerate(c)
	case "typing.NamedTuple":
		ast.Walk(def, func(n ast.Node) bool {
			if name, ok := n.(*ast.Name); ok && lex.Listed(name.ID, "super __class__") {
				unmodelled(name.ID + " in a NamedTuple") // which then cannot be defined
			}
			return true
		})
		c.kind = "tuple"
		f.makeFields(c)
		c.frozen = true
	case "typing.TypedDict":
		if c.exotic || len(c.attributes.keys) > 0 {
			unmodelled("this TypedDict")
		}
	}
	return c
}

func (c *class) inherit(base value) {
	if own, ok := base.(*class); ok {
		c.base = own
		base = own.kind
	}
	c.kind = as[builtin](base)
	exception := lex.Listed(string(c.kind), plainExceptions) && c.kind != "SystemExit"
	plain := exception || c.kind == "object"
	made := lex.Listed(string(c.kind), "enum.Enum typing.NamedTuple typing.TypedDict")
	if (!plain && (!made || c.base != nil)) || (c.base != nil && c.base.fields != nil) {
		unmodelled("a subclass of " + string(c.kind))
	}
}

func (m *machine) instantiate(of *class, c *call) value {
	c.name = of.name
	switch {
	case of.members != nil:
		sought := c.only()
		for _, member := range of.members {
			if member == sought || m.equal(as[*instance](member).attribute("value"), sought) {
				return member
			}
		}
		m.raise("ValueError")
	case of.kind == "typing.TypedDict":
		return m.fill(&dict{}, c)
	}
	object := &instance{class: of, kind: of.kind}
	exception := parent(of.kind) != ""
	if exception {
		object.args = &tuple{slices.Clone(c.args)}
	}
	switch initializer := of.attribute("__init__"); {
	case of.fields != nil:
		m.initialize(object, c)
	case initializer != nil:
		as[noneType](m.call(m.bound(initializer, object, of), c))
	case exception:
		c.arity(0, len(c.args))
	default:
		c.arity(0, 0)
	}
	return object
}

// bound returns a class's attribute as it appears through an instance or, with nil, the class.
func (m *machine) bound(v value, self *instance, of *class) value {
	switch v := v.(type) {
	case *function:
		if self != nil {
			return method{v, self}
		}
	case descriptor:
		switch {
		case v.kind == "staticmethod":
			return v.function
		case v.kind == "classmethod":
			return method{v.function, of}
		case self != nil:
			return m.apply(v.function, self)
		}
	case builtin, *decorator:
		unmodelled("a function of the library in a class") // which may or may not get self
	}
	return v
}

// super is called by an expression, which must be the bare name.
func (f *frame) super(callee ast.Expr) value {
	name, _ := callee.(*ast.Name)
	direct := name != nil && name.ID == "super" && f.function != nil && f.outer.class != nil
	if !direct || len(f.function.Params) == 0 || f.function.Params[0].Kind > ast.Ordinary {
		unmodelled("this call of super")
	}
	self := as[*instance](f.load(f.function.Params[0].Name))
	if !f.instanceOf(self, f.outer.class) || self.kind == "tuple" {
		unmodelled("this call of super")
	}
	return inherited{f.outer.class, self}
}

// inheritedMethod calls one that no class of the program defines.
func (m *machine) inheritedMethod(s inherited, c *call) value {
	switch {
	case c.name != "__init__":
		c.unmodelled()
	case parent(s.self.kind) != "":
		m.mutate()
		s.self.args = newException(s.self.kind, c).args
	default:
		c.arity(0, 0)
	}
	return none
}

// plainTypes are the classes for which isinstance is modelled, besides exceptions.
const plainTypes = "NoneType bool int float str bytes list tuple dict set frozenset"

func (m *machine) instanceOf(v, classes value) bool {
	object, _ := v.(*instance)
	if object == nil && !data(v) && !is[*pattern](v) && !is[*function](v) {
		unmodelled("the class of " + v.typeName())
	}
	return slices.ContainsFunc(alternatives(classes), func(wanted value) bool {
		if own, ok := wanted.(*class); ok && own.kind != "typing.TypedDict" {
			for c := object.classOrNil(); c != nil; c = c.base {
				if c == own {
					return true
				}
			}
			return false
		}
		name := as[builtin](wanted)
		if !lex.Listed(string(name), plainTypes+" pathlib.Path re.Pattern") && parent(name) == "" {
			unmodelled("a test for " + string(name))
		}
		kind := builtin(v.typeName())
		if object != nil {
			kind = object.kind
		}
		for kind != "" && kind != name {
			kind = parent(kind)
		}
		return kind == name || (is[boolean](v) && name == "int")
	})
}

func (o *instance) classOrNil() *class {
	if o == nil {
		return nil
	}
	return o.class
}
