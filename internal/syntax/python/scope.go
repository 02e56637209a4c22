package python

import (
	"strings"
)

// Binding says where a name of a scope lives.
type Binding uint8

// The bindings.
const (
	Free     Binding = iota // the scope neither assigns nor declares it
	Local                   // the scope assigns it, on some path
	Global                  // by declaration
	Nonlocal                // by declaration
)

// Scope lists the names that a function, class or comprehension assigns or declares.
// A function's parameters come first, in order.
type Scope []Symbol

// Symbol is a name in a scope.
type Symbol struct {
	Name    string
	Binding Binding
}

// Find returns the place of a name and its binding, or -1 and Free.
func (s Scope) Find(name string) (int, Binding) {
	for i := range s {
		if s[i].Name == name {
			return i, s[i].Binding
		}
	}
	return -1, Free
}

// block is a scope that is being checked.
type block struct {
	node  Node // a *Module, *Function, *Class or *Comprehension
	scope *Scope
	outer *block

	loops, nested int  // the loops, and CPython's blocks, around the statement
	finally       bool // the statement is in a finally clause, and in no loop within that
	returnsValue  bool
	inFinally     bool // the statement is in a finally clause
}

// These bound the work of searching scopes.
const (
	maxSymbols      = 2048
	maxDeclarations = 256
)

// open starts on the scope of a node, and returns the block to go back to.
func (c *checker) open(n Node, scope *Scope) (outer *block) {
	outer = c.block
	c.block = &block{node: n, scope: scope, outer: outer}
	return outer
}

func (b *block) bind(at Pos, name string, binding Binding) {
	if _, known := b.scope.Find(name); known == Free {
		*b.scope = append(*b.scope, Symbol{name, binding})
	}
	if len(*b.scope) > maxSymbols {
		fail(at, "too many names")
	}
}

// private reports whether a class would rename a name.
func private(name string) bool {
	return strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__")
}

// target checks what is assigned to or deleted.
func (c *checker) target(e Expr) {
	switch e := e.(type) {
	case *Name:
		c.bind(e.Pos, e.ID, Local)
	case *Attribute, *Subscript:
		c.visit(e)
	case *Collection:
		stars := 0
		for _, item := range e.Items {
			if starred, ok := item.(*Starred); ok {
				item = starred.Value
				stars++
			}
			c.target(item)
		}
		c.require(e, e.Kind != Set && stars <= 1 && len(e.Items) < 256, "an invalid target")
	default:
		c.require(e, false, "an invalid target")
	}
}

// single checks the target of an annotation or an update.
func (c *checker) single(e Expr) {
	_, several := e.(*Collection)
	c.require(e, !several, "an invalid target")
	c.target(e)
}

// declaration is a name that is declared nonlocal.
type declaration struct {
	*Declare
	name  string
	block *block
}

func (c *checker) declare(d *Declare) {
	for _, name := range d.Names {
		if c.declared++; c.declared > maxDeclarations {
			fail(d.Pos, "too many declarations")
		}
		_, binding := c.scope.Find(name)
		early := binding != Free && binding != d.Binding
		Walk(c.node, func(n Node) bool {
			used, isName := n.(*Name)
			early = early || (isName && used.ID == name && used.Offset < d.Offset)
			return !early
		})
		c.require(d, !early && !private(name), "a name that is used before its declaration")
		c.bind(d.Pos, name, d.Binding)
		if d.Binding == Nonlocal {
			c.nonlocals = append(c.nonlocals, declaration{d, name, c.block})
		}
	}
}

// resolves reports whether an enclosing function has the variable, once all scopes are whole.
func (d declaration) resolves() bool {
	for b := d.block.outer; b != nil; b = b.outer {
		_, binding := b.scope.Find(d.name)
		if _, isFunction := b.node.(*Function); binding == Global || (isFunction && binding != Free) {
			return binding != Global
		}
	}
	return false
}

func (c *checker) imports(s *Import) {
	for _, alias := range s.Names {
		name := alias.As
		if name == "" {
			name, _, _ = strings.Cut(alias.Name, ".")
		}
		c.require(s, name != "*" || c.outer == nil, "import * within a definition")
		c.bind(s.Pos, name, Local)
	}
	c.require(s, strings.TrimLeft(s.From, ".") != "__future__", "a late import from __future__")
}

// futures checks the imports from __future__, and returns the statements after them.
func (c *checker) futures(body []Stmt) []Stmt {
	for i, s := range body {
		if doc, ok := s.(*ExprStmt); ok && i == 0 {
			if text, ok := doc.Value.(*Constant); ok && text.Kind == Str {
				continue
			}
		}
		future, ok := s.(*Import)
		if !ok || future.From != "__future__" {
			return body[i:]
		}
		for _, alias := range future.Names {
			switch alias.Name {
			case "annotations":
				c.module.LazyAnnotations = true
			case "absolute_import", "division", "generator_stop", "print_function", "unicode_literals",
				"with_statement":
			default:
				c.require(s, false, "an unknown feature of __future__")
			}
		}
	}
	return nil
}

func (c *checker) function(f *Function) {
	c.exprs(f.Decorators...)
	for _, param := range f.Params {
		c.exprs(param.Default)
		c.annotation(param.Annotation)
	}
	c.annotation(f.Returns)
	if f.Name != "" {
		c.bind(f.Pos, f.Name, Local)
	}
	outer := c.open(f, &f.Scope)
	for i, param := range f.Params {
		c.bind(f.Pos, param.Name, Local)
		if len(f.Scope) == i || (i > 0 && private(param.Name)) {
			fail(f.Pos, "a parameter that may be named twice")
		}
	}
	c.blocks(f.Body)
	c.require(f, !f.Async || !f.Yields || !c.returnsValue, "a value returned by an async generator")
	c.block = outer
}

func (c *checker) annotation(e Expr) {
	if e == nil {
		return
	}
	c.visit(e)
	Walk(e, func(n Node) bool {
		_, named := n.(*Named)
		_, loops := n.(*Comprehension)
		unary, ok := n.(*Unary)
		suspends := ok && (unary.Op == "await" || strings.HasPrefix(unary.Op, "yield"))
		c.require(n, !named && !loops && !suspends, "an annotation that is more than a type")
		return true
	})
}

func (c *checker) comprehension(e *Comprehension) {
	c.iterable(e.Clauses[0].Iter)
	outer := c.open(e, &e.Scope)
	c.require(e, len(e.Clauses) < 8, "code that is nested too deeply")
	for _, clause := range e.Clauses {
		c.iterables++ // a target's subscripts are as restricted
		c.target(clause.Target)
		c.iterables--
		if clause.Async {
			c.requireAsync(e)
		}
	}
	for i, clause := range e.Clauses {
		if i > 0 {
			c.iterable(clause.Iter)
		}
		c.exprs(clause.Ifs...)
	}
	c.exprs(e.Key, e.Element)
	c.block = outer
}

func (c *checker) iterable(e Expr) {
	c.iterables++
	c.visit(e)
	c.iterables--
}

// named binds the target of :=, which belongs to the scope around any comprehensions.
func (c *checker) named(e *Named) {
	c.visit(e.Value)
	b := c.block
	valid := c.iterables == 0
	for ; is[*Comprehension](b.node); b = b.outer {
		_, binding := b.scope.Find(e.Target.ID)
		valid = valid && binding == Free && !is[*Class](b.outer.node)
		for _, clause := range b.node.(*Comprehension).Clauses {
			valid = valid && !mentions(clause.Target, e.Target.ID)
		}
	}
	c.require(e, valid, ":= where a comprehension forbids it")
	b.bind(e.Pos, e.Target.ID, Local)
}

func mentions(e Expr, id string) (found bool) {
	Walk(e, func(n Node) bool {
		name, ok := n.(*Name)
		found = found || (ok && name.ID == id)
		return !found
	})
	return found
}

func is[T Node](n Node) bool {
	_, ok := n.(T)
	return ok
}
