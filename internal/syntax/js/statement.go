package js

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/js"
)

type label struct {
	name string
	loop bool
}

// directives reads the statements at the top of a body that start with a string.
func (p *parser) directives() (list []*Node) {
	for p.kind == lexer.StringToken {
		written := p.text[1 : len(p.text)-1]
		wasStrict := p.strict
		p.strict = p.strict || strings.Contains(written, `\`) // a later directive may forbid octals
		n := p.statement()
		p.strict = wasStrict
		list = append(list, n)
		if n.Kind != String {
			break
		}
		if written == "use strict" {
			p.strict = true
			n.Flags |= Strict
		}
	}
	return list
}

// item reads a statement or a declaration.
func (p *parser) item() *Node {
	if n := p.typedItem(); n != nil {
		return n
	}
	switch {
	case p.text == "let", p.text == "const":
		n := p.declaration(true)
		p.semicolon()
		return n
	case p.text == "class":
		return p.declared(p.classDefinition())
	case p.atFunction():
		return p.declared(p.function())
	}
	return p.statement()
}

// declared makes a statement of a function or a class.
func (p *parser) declared(n *Node) *Node {
	n.Flags |= Declared
	switch {
	case n.Text == "":
		p.fail("this declaration needs a name")
	case n.Kind == Class:
		p.declare(n.Text, Let)
	default:
		p.declareFunction(n.Text)
	}
	return n
}

func (p *parser) statement() (n *Node) {
	defer p.ascend(p.descend())
	switch p.text {
	case "{":
		return p.block(nil)
	case ";":
		return p.leaf(Empty)
	case "if":
		return p.ifStatement()
	case "for":
		return p.forStatement()
	case "while":
		n = p.leaf(For)
		n.Scope = new(Scope)
		n.Y = p.condition()
		n.List = []*Node{p.loopBody()}
		return n
	case "do":
		n = p.leaf(DoWhile)
		n.Y = p.loopBody()
		p.expect("while")
		n.X = p.condition()
		p.take(";")
		return n
	case "switch":
		return p.switchStatement()
	case "try":
		return p.tryStatement()
	case "var":
		n = p.declaration(true)
	case "debugger":
		n = p.leaf(Empty)
	case "break":
		n = p.jump(Break)
	case "continue":
		n = p.jump(Continue)
	case "return", "throw":
		n = p.departure()
	default:
		if p.text == "class" || p.atFunction() {
			p.fail("a declaration needs braces here")
		}
		n = p.expression(true)
		if n.Kind == Name && !n.Is(Parenthesized) && p.take(":") {
			return p.labelled(n)
		}
	}
	p.semicolon()
	return n
}

// block reads statements in braces. A catch clause gives its parameters.
func (p *parser) block(parameters *Scope) *Node {
	n := p.node(Block)
	n.Scope = p.open()
	p.scope.parameters = parameters
	p.expect("{")
	for !p.take("}") {
		n.List = append(n.List, p.item())
	}
	p.close()
	return n
}

// declaration reads var, let or const. Unless in is an operator, it is the start of a loop.
func (p *parser) declaration(in bool) *Node {
	n := p.leaf(Declaration)
	form := Var
	switch n.Text {
	case "let":
		form = Let
	case "const":
		form = Const
	}
	for more := true; more; more = p.take(",") {
		one := p.node(Declarator)
		one.X = p.binding(form)
		if p.typed() && !p.newline {
			p.take("!")
		}
		p.annotation()
		iterates := !in && oneOf(p.text, "in", "of")
		if p.take("=") {
			one.Y = p.assignment(in)
		} else if !iterates && (form == Const || one.X.Kind != Name) {
			p.fail("this declaration needs a value")
		}
		n.List = append(n.List, one)
	}
	return n
}

func (p *parser) condition() *Node {
	p.expect("(")
	n := p.expression(true)
	p.expect(")")
	return n
}

func (p *parser) ifStatement() *Node {
	n := p.leaf(If)
	n.X = p.condition()
	n.Y = p.statement()
	if p.take("else") {
		n.Z = p.statement()
	}
	return n
}

func (p *parser) switchStatement() *Node {
	n := p.leaf(Switch)
	n.X = p.condition()
	n.Scope = p.open()
	p.switches++
	p.expect("{")
	for hasDefault := false; !p.take("}"); {
		clause := p.node(Case)
		if !hasDefault && p.take("default") {
			hasDefault = true
		} else {
			p.expect("case")
			clause.X = p.expression(true)
		}
		p.expect(":")
		for !oneOf(p.text, "case", "default", "}") {
			clause.List = append(clause.List, p.item())
		}
		n.List = append(n.List, clause)
	}
	p.switches--
	p.close()
	return n
}

func (p *parser) tryStatement() *Node {
	n := p.leaf(Try)
	n.X = p.block(nil)
	if p.text == "catch" {
		n.Y = p.leaf(Catch)
		n.Y.Scope = p.open()
		if p.take("(") {
			n.Y.X = p.binding(Let)
			p.annotation()
			p.expect(")")
		}
		n.Y.Y = p.block(n.Y.Scope)
		p.close()
	}
	if n.Y == nil || p.text == "finally" {
		p.expect("finally")
		n.Z = p.block(nil)
	}
	return n
}

func (p *parser) labelled(n *Node) *Node {
	if slices.ContainsFunc(p.labels, func(l label) bool { return l.name == n.Text }) {
		p.fail("the label", n.Text, "is declared twice")
	}
	n.Kind = Labelled
	p.labels = append(p.labels, label{n.Text, oneOf(p.text, "for", "while", "do")})
	n.X = p.statement()
	p.labels = p.labels[:len(p.labels)-1]
	return n
}

func (p *parser) jump(kind Kind) *Node {
	n := p.leaf(kind)
	word := n.Text
	n.Text = ""
	allowed := p.loops > 0 || (kind == Break && p.switches > 0)
	if !p.atEnd() {
		n.Text = p.name().Text
		fits := func(l label) bool { return l.name == n.Text && (l.loop || kind == Break) }
		allowed = slices.ContainsFunc(p.labels, fits)
	}
	if !allowed {
		p.line = n.Line
		p.fail(word, "has nowhere to go")
	}
	return n
}

// departure reads return or throw.
func (p *parser) departure() *Node {
	if p.text == "return" && !p.returns {
		p.fail("return is outside a function")
	}
	n := p.leaf(Return)
	if !p.atEnd() {
		n.X = p.expression(true)
	}
	if n.Text == "throw" {
		n.Kind = Throw
		if n.X == nil {
			p.fail("throw needs a value")
		}
	}
	return n
}
