package js

import (
	lexer "github.com/tdewolff/parse/v2/js"
)

// expression reads a whole expression. At the start of a loop, in is not an operator.
func (p *parser) expression(in bool) *Node {
	first := p.assignment(in)
	if p.text != "," {
		return first
	}
	n := p.node(Sequence)
	n.List = []*Node{first}
	for p.take(",") {
		n.List = append(n.List, p.assignment(in))
	}
	return n
}

func (p *parser) assignment(in bool) *Node {
	defer p.ascend(p.descend())
	if p.text == "yield" && p.generator {
		return p.yield(in)
	}
	pauses := p.pauses
	left := p.binary(0, in)
	switch p.text {
	case "=>":
		if p.pauses != pauses {
			p.fail("parameters cannot await or yield")
		}
		return p.arrow(left, in)
	case "?":
		n := p.leaf(Conditional)
		if p.typed() && oneOf(p.text, ":", ",", ")") { // an optional parameter
			return left
		}
		n.X = left
		n.Y = p.assignment(true)
		p.expect(":")
		n.Z = p.assignment(in)
		return n
	case "=":
		p.checkPattern(left, p.checkTarget)
	case "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=",
		"&&=", "||=", "??=":
		p.checkTarget(left)
	default:
		return left
	}
	n := p.leaf(Assign)
	n.X = left
	n.Y = p.assignment(in)
	return n
}

func (p *parser) yield(in bool) *Node {
	n := p.leaf(Yield)
	p.pauses++
	if !p.newline && p.take("*") {
		n.Flags |= Generator
	}
	if n.Is(Generator) || (!p.atEnd() && !oneOf(p.text, ")", "]", ",", ":")) {
		n.X = p.assignment(in)
	}
	return n
}

// precedence is 0 for what is not a binary operator.
func precedence(operator string) int {
	switch operator {
	case "??", "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=", "===", "!==":
		return 6
	case "<", ">", "<=", ">=", "instanceof", "in":
		return 7
	case "<<", ">>", ">>>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	case "**":
		return 11
	}
	return 0
}

// binary reads operands, and the operators between them that bind more tightly than above.
func (p *parser) binary(above int, in bool) *Node {
	defer p.ascend(p.depth)
	left := p.unary()
	for p.assertion() {
	}
	for precedence(p.text) > above && (in || p.text != "in") {
		p.descend()
		n := p.leaf(Binary)
		level := precedence(n.Text)
		if n.Text == "**" {
			level--
		}
		n.X = left
		n.Y = p.binary(level, in)
		if needsBrackets(n.Text, n.X) || (n.Text != "**" && needsBrackets(n.Text, n.Y)) {
			p.fail("an operand of", n.Text, "needs brackets")
		}
		left = n
	}
	return left
}

func needsBrackets(operator string, operand *Node) bool {
	if operand.Is(Parenthesized) {
		return false
	}
	switch operator {
	case "**":
		return operand.Kind == Unary || operand.Kind == Await
	case "??":
		return operand.Kind == Binary && oneOf(operand.Text, "||", "&&")
	case "||", "&&":
		return operand.Kind == Binary && operand.Text == "??"
	}
	return false
}

func (p *parser) unary() (n *Node) {
	switch p.text {
	case "!", "~", "+", "-", "typeof", "void", "delete":
		n = p.leaf(Unary)
	case "++", "--":
		n = p.leaf(Update)
	case "await":
		if !p.async {
			p.fail("await is outside an async function")
		}
		n = p.leaf(Await)
		p.awaited()
	case "<": // a cast, or the start of a generic arrow
		if p.typed() {
			defer p.ascend(p.descend())
			p.generics()
			return p.unary()
		}
		fallthrough
	default:
		return p.postfix()
	}
	defer p.ascend(p.descend())
	n.X = p.unary()
	switch {
	case n.Kind == Update:
		p.checkTarget(n.X)
	case n.Text == "delete":
		p.checkDeletable(n.X)
	}
	return n
}

func (p *parser) checkDeletable(n *Node) {
	if n.Kind == Chain {
		n = n.X
	}
	if (n.Kind == Name && p.strict) || (n.Kind == Member && n.Y.Is(Private)) {
		p.fail("this cannot be deleted")
	}
}

func (p *parser) awaited() {
	p.pauses++
	p.program.Awaits = p.program.Awaits || p.topLevel
}

func (p *parser) postfix() *Node {
	operand := p.suffixes(p.primary(), true)
	if p.newline || !oneOf(p.text, "++", "--") {
		return operand
	}
	p.checkTarget(operand)
	n := p.leaf(Update)
	n.Flags |= Postfix
	n.X = operand
	return n
}

// suffixes reads the members, calls and templates after an operand. After new it stops at a call.
func (p *parser) suffixes(n *Node, calls bool) *Node {
	defer p.ascend(p.depth)
	for chained := false; ; p.descend() {
		optional := calls && p.take("?.")
		chained = chained || optional
		for p.typedSuffix() {
		}
		switch {
		case p.text == "(" && calls:
			n = p.around(Call, n)
			n.List = p.arguments()
		case p.take("["):
			n = p.around(Member, n)
			n.Y = p.expression(true)
			p.expect("]")
		case optional, p.take("."):
			n = p.around(Member, n)
			n.Y = p.memberName()
		case p.atTemplate():
			if chained {
				p.unexpected()
			}
			n = p.template(n)
		case chained:
			return p.around(Chain, n)
		default:
			return n
		}
		if optional {
			n.Flags |= Optional
		}
	}
}

func (p *parser) memberName() *Node {
	if p.kind == lexer.PrivateIdentifierToken {
		n := p.privateName()
		p.class.used = append(p.class.used, n)
		return n
	}
	if !lexer.IsIdentifierName(p.kind) {
		p.unexpected()
	}
	return p.leaf(String)
}

func (p *parser) arguments() []*Node {
	p.expect("(")
	return p.list(")", p.element)
}

// element reads an expression that may be spread.
func (p *parser) element() *Node {
	if p.text != "..." {
		return p.assignment(true)
	}
	n := p.leaf(Spread)
	n.X = p.assignment(true)
	return n
}

func (p *parser) construction() *Node {
	defer p.ascend(p.descend())
	n := p.leaf(New)
	if p.newTarget && p.take(".") {
		p.expect("target")
		n.Kind = Keyword
		n.Text = "new.target"
		return n
	}
	if oneOf(p.text, "import", "super") {
		p.unexpected()
	}
	n.X = p.suffixes(p.primary(), false)
	switch p.text {
	case "(":
		n.List = p.arguments()
	case "?.":
		p.unexpected()
	}
	return n
}
