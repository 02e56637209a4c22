package python

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	ast "hookmux/internal/syntax/python"
)

// field is one of a dataclass or a NamedTuple, or the result of dataclasses.field.
type field struct {
	name             string
	initial, factory value // nil if there is none
}

func (*field) typeName() string { return "Field" }

// annotate notes an annotation in a class's body. Its value is nil if it was not evaluated.
func (c *class) annotate(name string, written ast.Expr, annotation value) {
	c.exotic = c.exotic || slices.Contains(c.annotated, name) || c.reserves(name) ||
		(annotation != nil && !typeArgument(annotation)) || annotation == hint("ClassVar")
	c.annotated = append(c.annotated, name)
	ast.Walk(written, func(n ast.Node) bool {
		word := ""
		switch n := n.(type) {
		case *ast.Name:
			word = n.ID
		case *ast.Attribute:
			word = n.Name
		case *ast.Constant:
			word = n.Text
		}
		c.exotic = c.exotic || strings.Contains(word, "Var") || strings.Contains(word, "KW_ONLY")
		return true
	})
}

// reserves reports whether the library may refuse a field's name, or use it in the code that
// it writes for the class.
func (c *class) reserves(name string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(name, "_"), "_")
	internal := first == "" || lex.Listed(first, "dflt type return HAS")
	return strings.HasPrefix(name, "_") && (c.kind != "object" || internal)
}

// makeFields turns a class's annotations into its fields.
func (m *machine) makeFields(c *class) {
	if c.exotic || c.base != nil || c.fields != nil || c.annotated == nil ||
		c.attribute("__init__") != nil || c.attribute("__repr__") != nil {
		unmodelled("this dataclass or NamedTuple")
	}
	optional := false
	for _, name := range c.annotated {
		made := field{initial: m.remove(&c.attributes, str(name))}
		if given, ok := made.initial.(*field); ok && c.kind != "tuple" {
			made = *given
		}
		made.name = name
		if made.initial != nil {
			m.requireHashable(made.initial)
		}
		has := made.initial != nil || made.factory != nil
		plain := made.initial == nil || data(made.initial) || enumMember(made.initial)
		if !plain || (optional && !has) || name == "self" || name == "mro" {
			unmodelled("the field " + name)
		}
		optional = has
		c.fields = append(c.fields, made)
	}
	for i, v := range c.attributes.values {
		if is[*field](v) || (c.kind == "tuple" && strings.HasPrefix(text(c.attributes.keys[i]), "_")) {
			unmodelled("this dataclass or NamedTuple")
		}
	}
}

func enumMember(v value) bool {
	object, ok := v.(*instance)
	return ok && object.class != nil && object.class.members != nil &&
		object.class.attribute("__repr__") == nil
}

func (m *machine) dataclass(c *call) value {
	frozen := c.flag("frozen")
	slots := m.python.Minor >= 10 && c.flag("slots")
	convert := func(v value) value {
		made := as[*class](v)
		if m.mutate(); made.kind != "object" {
			c.unmodelled()
		}
		m.makeFields(made)
		made.frozen = frozen
		if slots { // which takes a new class
			copied := *made
			copied.slots = true
			return &copied
		}
		return made
	}
	if c.arity(0, 1); c.args[0] == nil {
		return &decorator{convert}
	}
	return convert(c.args[0])
}

func newField(c *call) value {
	made := &field{initial: c.option("default"), factory: c.option("default_factory")}
	c.flag("repr")
	if c.arity(0, 0); made.initial != nil && made.factory != nil {
		c.unmodelled()
	}
	return made
}

// initialize is the __init__ of a class with fields.
func (m *machine) initialize(object *instance, c *call) {
	var names []string
	for _, f := range object.class.fields {
		names = append(names, f.name)
	}
	c.signature(0, names...)
	for i, f := range object.class.fields {
		if c.args[i] == nil && f.initial == nil && f.factory == nil {
			c.unmodelled()
		}
	}
	for i, f := range object.class.fields {
		v := or(c.args[i], f.initial)
		if v == nil {
			v = m.apply(f.factory)
		}
		object.attributes.add(str(f.name), v)
	}
	if after := object.class.attribute("__post_init__"); after != nil {
		m.apply(after, object)
	}
}

// enumerate turns the constants of an Enum's body into its members.
func (m *machine) enumerate(c *class) {
	var values []value
	automatic := 0
	for i, v := range c.attributes.values {
		name := text(c.attributes.keys[i])
		reserved := strings.HasPrefix(name, "_") || lex.Listed(name, "name value mro")
		if (is[*function](v) || is[descriptor](v)) && (!reserved || name == "__str__") {
			continue
		}
		if v == unknown("auto") && automatic == len(values) {
			automatic++
			v = integer(automatic)
		}
		plain := (is[str](v) && v != str("")) || (is[integer](v) && c.kind != "str")
		if reserved || !plain || m.index(values, v) >= 0 {
			unmodelled("the member " + name + " of an Enum")
		}
		values = append(values, v)
		member := newRecord(c.kind, keyword{"name", str(name)}, keyword{"value", v})
		member.class = c
		c.attributes.values[i] = member
		c.members = append(c.members, member)
	}
	if c.frozen = true; c.members == nil {
		unmodelled("an Enum with no members")
	}
}
