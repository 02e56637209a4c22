package js

import (
	"slices"

	lexer "github.com/tdewolff/parse/v2/js"
)

func (p *parser) atFunction() bool {
	if p.text != "async" {
		return p.text == "function"
	}
	next := p.peek()
	return next.text == "function" && !next.newline
}

// afterAsync reads an async function, the parameter of an async arrow, or a variable named async.
func (p *parser) afterAsync() *Node {
	if p.atFunction() {
		return p.function()
	}
	n := p.name()
	p.generics()
	switch {
	case p.newline:
	case p.text == "(":
		n = p.parenthesized()
		if n.Kind != Function || n.X != nil {
			p.fail("a function named async is not supported")
		}
		n.Flags |= Async
	case lexer.IsIdentifier(p.kind):
		n = p.node(Function)
		n.Flags |= Async
		n.List = []*Node{p.name()}
		if p.text != "=>" {
			p.unexpected()
		}
	}
	return n
}

func (p *parser) function() *Node {
	n := p.node(Function)
	if p.take("async") {
		n.Flags |= Async
	}
	p.expect("function")
	if p.take("*") {
		n.Flags |= Generator
	}
	if !oneOf(p.text, "(", "<") {
		n.Text = p.name().Text
		p.checkAssignable(n.Text)
	}
	p.definition(n, context{})
	return n
}

// method reads the parameters and the body of a Property.
func (p *parser) method(property *Node, flags Flags, superCall bool) {
	n := p.node(Function)
	n.Flags = flags | Method
	p.definition(n, context{superMember: true, superCall: superCall})
	one := len(n.List) == 1 && n.List[0].Kind != Spread
	if (property.Is(Getter) && len(n.List) > 0) || (property.Is(Setter) && !one) {
		p.fail("an accessor has the wrong number of parameters")
	}
	property.Y = n
}

// definition reads the parameters and the body of a function that is not an arrow.
func (p *parser) definition(n *Node, inner context) {
	defer p.ascend(p.descend())
	outer := p.context
	inner.strict = outer.strict
	inner.newTarget = true
	p.context = inner
	n.List = p.parameters()
	if !p.typed() || p.text == "{" { // an overload has no body
		p.body(n, nil)
	}
	p.context = outer
}

// arrow reads => and a body. Before it stood a name, or a Function that has only parameters.
func (p *parser) arrow(head *Node, in bool) *Node {
	n := head
	if head.Kind == Name {
		n = p.node(Function)
		n.List = []*Node{head}
	}
	if n.Kind != Function || n.X != nil || p.newline {
		p.unexpected()
	}
	n.Flags |= Arrow
	p.next()
	outer := p.context
	p.topLevel = false
	p.loops, p.switches = 0, 0
	p.labels = nil
	if p.text == "{" {
		p.body(n, nil)
	} else {
		p.body(n, func() *Node { return p.assignment(in) })
	}
	p.context = outer
	return n
}

// body declares a function's parameters, and reads its statements or else its one result.
func (p *parser) body(n *Node, result func() *Node) {
	pauses := p.pauses
	p.async = n.Is(Async)
	p.generator = n.Is(Generator)
	p.returns = true
	n.Scope = p.open()
	for _, parameter := range n.List {
		switch {
		case parameter.Is(beforeComma):
			p.fail("a rest parameter must be last")
		case parameter.Kind == Spread:
			p.checkPattern(parameter.X, p.declarer(Let))
		default:
			p.checkElement(parameter, p.declarer(Let))
		}
	}
	n.X = p.node(Block)
	n.X.Scope = p.openBody(n.Scope)
	if result != nil {
		only := p.node(Return)
		only.X = result()
		n.X.List = []*Node{only}
	} else {
		p.statements(n)
	}
	if p.strict {
		n.Flags |= Strict
	}
	p.close()
	p.close()
	p.pauses = pauses
}

func (p *parser) statements(function *Node) {
	body := function.X
	p.expect("{")
	body.List = p.directives()
	if slices.ContainsFunc(body.List, func(n *Node) bool { return n.Kind == String && n.Is(Strict) }) {
		p.checkName(function.Text)
		for _, parameter := range function.List {
			if parameter.Kind != Name {
				p.fail(`"use strict" needs plain parameters`)
			}
			p.checkName(parameter.Text)
		}
	}
	for !p.take("}") {
		body.List = append(body.List, p.item())
	}
}

// openClass is a class whose end has not been reached.
type openClass struct {
	declared []string // private names
	used     []*Node
}

func (p *parser) classDefinition() *Node {
	defer p.ascend(p.descend())
	n := p.leaf(Class)
	n.Text = ""
	wasStrict := p.strict
	p.strict = true
	if !oneOf(p.text, "{", "extends", "implements", "<") {
		n.Text = p.name().Text
		p.checkAssignable(n.Text)
	}
	p.generics()
	if p.take("extends") {
		n.X = p.suffixes(p.primary(), true)
		p.generics()
	}
	if p.typed() && p.take("implements") {
		p.skipTypes()
	}
	outer := p.class
	p.class = new(openClass)
	p.expect("{")
	for !p.take("}") {
		p.modifiers()
		if !p.take(";") && !p.indexSignature() {
			n.List = append(n.List, p.classMember(n))
		}
	}
	p.closeClass(outer)
	p.strict = wasStrict
	return n
}

// closeClass leaves the private names that a class lacks to the class around it.
func (p *parser) closeClass(outer *openClass) {
	for _, name := range p.class.used {
		switch {
		case slices.Contains(p.class.declared, name.Text):
		case outer == nil:
			p.line = name.Line
			p.fail(name.Text, "is not declared")
		default:
			outer.used = append(outer.used, name)
		}
	}
	p.class = outer
}

func (p *parser) privateName() *Node {
	if p.class == nil || p.text == "#constructor" {
		p.unexpected()
	}
	n := p.leaf(String)
	n.Flags |= Private
	return n
}

// IsConstructor reports whether a member of a Class is its constructor.
func (n *Node) IsConstructor() bool {
	return n.Kind == Property && !n.Is(Static) && n.named("constructor")
}

func (p *parser) classMember(class *Node) *Node {
	n := p.node(Property)
	if p.take("static") {
		n.Flags |= Static
		p.modifiers()
	}
	if n.Is(Static) && p.text == "{" {
		return p.initializer(p.staticBlock)
	}
	flags := p.propertyHead(n)
	if p.typed() && oneOf(p.text, "?", "!") {
		p.next()
	}
	if n.X.Is(Private) {
		if slices.Contains(p.class.declared, n.X.Text) && !p.typed() {
			p.fail(n.X.Text, "is declared twice")
		}
		p.class.declared = append(p.class.declared, n.X.Text)
	}
	special := flags != 0 || n.Is(Getter|Setter)
	field := !special && !oneOf(p.text, "(", "<")
	switch {
	case n.Is(Static) && n.named("prototype"), n.named("constructor") && (special || field):
		p.fail("this member cannot be named", n.X.Text)
	case !p.typed() && n.IsConstructor() && slices.ContainsFunc(class.List, (*Node).IsConstructor):
		p.fail("the class has two constructors")
	case field:
		n.Flags |= Field
		p.annotation()
		if p.take("=") {
			n.Y = p.initializer(func() *Node { return p.assignment(true) })
		}
		p.semicolon()
	default:
		p.method(n, flags, n.IsConstructor() && class.X != nil)
	}
	return n
}

func (p *parser) initializer(read func() *Node) *Node {
	outer := p.context
	p.context = context{strict: true, newTarget: true, superMember: true, inField: true}
	n := read()
	p.context = outer
	return n
}

func (p *parser) staticBlock() *Node {
	n := p.node(Block)
	n.Scope = p.openBody(nil)
	n.List = []*Node{p.block(nil)}
	p.close()
	return n
}
