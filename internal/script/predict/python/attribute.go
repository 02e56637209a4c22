package python

import (
	"strings"

	"hookmux/internal/script/predict/lex"
)

// libraryMethod is one that has been taken from its object, to be called later.
type libraryMethod struct {
	self value
	name string
}

func (libraryMethod) typeName() string { return "a method of the library" }

// detachable reports whether a method surely exists. Any other can only be called at once.
func detachable(v value, name string) bool {
	switch v := v.(type) {
	case *pattern:
		return lex.Listed(name, "search match fullmatch findall finditer split sub")
	case *file:
		return v.standard && !v.binary && name == "reconfigure"
	}
	return false
}

// attribute is v.name.
func (m *machine) attribute(v value, name string) value {
	if detachable(v, name) {
		return libraryMethod{v, name}
	}
	found := m.lookUp(v, name)
	if found == nil {
		unmodelled(v.typeName() + "." + name)
	}
	return found
}

// lookUp returns an attribute, or nil for what may be a method of the library.
func (m *machine) lookUp(v value, name string) value {
	requirePublic(name)
	switch v := v.(type) {
	case *module:
		return m.moduleAttribute(v, name)
	case builtin:
		return m.member(string(v), name)
	case *instance:
		return m.instanceAttribute(v, name)
	case *class:
		if name == "__name__" {
			return str(v.name)
		}
		return m.bound(v.attribute(name), nil, v)
	case inherited:
		return m.bound(v.class.base.attribute(name), v.self, v.self.class)
	case path:
		return m.pathAttribute(v, name)
	case purePath:
		return purified(m.pathAttribute(v.path, name))
	case *pattern:
		if name == "pattern" {
			return str(v.source)
		}
	case *file:
		if v.standard && !v.binary && (name == "buffer" || name == "encoding") {
			return m.streamAttribute(v, name)
		}
	case *lexer:
		if name == "whitespace" {
			return str(v.whitespace)
		}
	case version:
		return v.attribute(name)
	case noneType, boolean, integer, float, str, *list, *dict:
		// A hook that meets an unexpected type in its payload often relies on catching this.
		lacksDict := !is[*dict](v) && lex.Listed(name, "get items keys values")
		lacksStr := !is[str](v) && lex.Listed(name, "lower strip split startswith endswith group")
		if lacksDict || lacksStr {
			m.raise("AttributeError")
		}
	}
	return nil
}

func (m *machine) instanceAttribute(o *instance, name string) value {
	m.Spend(8 * len(o.attributes.keys))
	if own := o.attribute(name); own != nil {
		return own
	}
	switch shared := o.class.attribute(name); {
	case enumMember(shared) && o.class.members != nil:
		return nil // versions differ
	case shared != nil:
		return m.bound(shared, o, o.class)
	case name == "code" && o.kind == "SystemExit":
		return exitCode(o)
	}
	return nil
}

func (m *machine) setAttribute(v value, name string, assigned value) {
	requirePublic(name)
	m.mutate()
	if mod, ok := v.(*module); ok && mod.name == "sys" {
		if name == "dont_write_bytecode" || m.replaceStream(name, assigned) {
			return
		}
	}
	if l, ok := v.(*lexer); ok {
		l.configure(name, assigned)
		return
	}
	o := as[*instance](v)
	reserved := special(name) || (o.kind != "object" && lex.Listed(name, "args msg name path"))
	reserved = reserved || (o.class != nil && o.class.slots && o.attribute(name) == nil)
	if o.class == nil || o.class.frozen || reserved || is[descriptor](o.class.attribute(name)) {
		unmodelled("an assignment to " + v.typeName() + "." + name)
	}
	m.put(&o.attributes, str(name), assigned)
}

func (m *machine) callMethod(self value, c *call) value {
	switch self := self.(type) {
	case str:
		return m.strMethod(string(self), c)
	case bytes:
		return m.bytesMethod(string(self), c)
	case *list:
		return m.listMethod(self, c)
	case *tuple:
		return m.sequenceMethod(self.items, c)
	case *dict:
		return m.dictMethod(self, c)
	case *set:
		return m.setMethod(self, c)
	case path:
		return m.pathMethod(self, c)
	case purePath:
		return m.purePathMethod(self, c)
	case *lexer:
		return m.lexerMethod(self, c)
	case *file:
		return m.fileMethod(self, c)
	case *pattern:
		return m.patternMethod(self, c)
	case *found:
		return m.foundMethod(self, c)
	case environ:
		return m.environMethod(c)
	case *logger:
		return m.loggerMethod(self, c)
	case *argumentParser:
		return m.parserMethod(self, c)
	case *loader:
		return m.execModule(self, c)
	case inherited:
		return m.inheritedMethod(self, c)
	case unknown:
		return unknownMethod(self, c)
	}
	c.name = strings.TrimPrefix(self.typeName(), "module ") + "." + c.name
	return c.unmodelled()
}
