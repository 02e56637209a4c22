package js

import (
	lexer "github.com/tdewolff/parse/v2/js"
)

// This file has the declarations and modifiers that TypeScript adds; types.go has its types.

// takeBeforeName moves past a word that is a keyword only if a name follows on its line.
func (p *parser) takeBeforeName(words ...string) bool {
	return oneOf(p.text, words...) && p.attempt(func() bool {
		p.next()
		isName := lexer.IsIdentifierName(p.kind) && !oneOf(p.text, "in", "instanceof", "as")
		return isName && !p.newline
	})
}

// typedItem reads a declaration that only TypeScript has, or returns nil. An enum leaves
// nothing, and a namespace only its statements.
func (p *parser) typedItem() *Node {
	if !p.typed() {
		return nil
	}
	p.decorators()
	p.takeBeforeName("abstract")
	if p.text == "const" && p.peek().text == "enum" {
		p.next()
	}
	switch {
	case p.takeBeforeName("type"):
		p.typeName()
		p.expect("=")
		p.skipType()
		p.semicolon()
	case p.takeBeforeName("interface", "enum"):
		p.skipTypes()
		p.skipBrackets()
	case p.takeBeforeName("declare"):
		p.ambient()
	case p.takeBeforeName("namespace", "module"):
		return p.namespace()
	default:
		return nil
	}
	return p.node(Empty)
}

// skipTypes skips a list with commas, as after extends and implements.
func (p *parser) skipTypes() {
	for more := true; more; more = p.take(",") {
		p.skipType()
	}
}

// ambient skips what follows declare.
func (p *parser) ambient() {
	if p.text == "type" && p.typedItem() != nil {
		return
	}
	for !p.atEnd() {
		switch p.text {
		case "<":
			p.generics()
		case ":":
			p.annotation()
		default:
			p.skipBrackets()
		}
	}
}

func (p *parser) namespace() *Node {
	defer p.ascend(p.descend())
	p.typeName()
	n := p.node(Block)
	n.Scope = p.open()
	p.expect("{")
	for !p.take("}") {
		p.take("export")
		n.List = append(n.List, p.item())
	}
	p.close()
	return n
}

func (p *parser) decorators() {
	for p.typed() && p.take("@") {
		p.typeName()
		if p.text == "(" {
			p.arguments()
		}
	}
}

// modifiers skips those of a member of a class, or of a constructor's parameter.
func (p *parser) modifiers() {
	p.decorators()
	isModifier := func() bool {
		p.next()
		return !p.endsKey()
	}
	for oneOf(p.text, "public", "private", "protected", "readonly", "abstract", "override",
		"declare", "accessor") {
		if !p.attempt(isModifier) {
			return
		}
	}
}

// indexSignature skips a member such as [key: string]: number.
func (p *parser) indexSignature() bool {
	return p.text == "[" && p.attempt(func() bool {
		p.next()
		p.memberName()
		p.expect(":")
		p.skipType()
		p.expect("]")
		p.annotation()
		return true
	})
}

// parameter reads one, or an expression that may turn out to be one.
func (p *parser) parameter() *Node {
	n := p.element()
	if !p.typed() {
		return n
	}
	p.annotation()
	if p.text != "=" {
		return n
	}
	fallback := p.leaf(Assign)
	fallback.X = n
	fallback.Y = p.assignment(true)
	return fallback
}

// parameters reads those of a function that is not an arrow, and the type of its result.
func (p *parser) parameters() []*Node {
	p.generics()
	p.expect("(")
	if p.typed() && p.take("this") {
		p.annotation()
		p.take(",")
	}
	parameters := p.list(")", func() *Node {
		p.modifiers()
		return p.parameter()
	})
	p.annotation()
	return parameters
}

// typedImport reads what follows import, if that is types alone or NAME = VALUE.
// Otherwise it returns nil.
func (p *parser) typedImport() *Node {
	switch {
	case !p.typed():
		return nil
	case p.text == "type" && !oneOf(p.peek().text, "from", ",", "="):
		for p.kind != lexer.StringToken {
			p.skipBrackets()
		}
		p.next()
		p.importAttributes()
		p.semicolon()
		return p.node(Empty)
	case lexer.IsIdentifier(p.kind) && p.peek().text == "=":
		return p.statement()
	}
	return nil
}

func (p *parser) importAttributes() {
	if p.typed() && !p.newline && (p.take("with") || p.take("assert")) {
		p.skipBrackets()
	}
}

// typedExport reads what follows export, if only TypeScript has that. Otherwise it returns nil.
func (p *parser) typedExport() *Node {
	switch {
	case !p.typed():
		return nil
	case p.take("="):
		return p.statement()
	case p.text == "type" && oneOf(p.peek().text, "{", "*"):
		p.next()
		return nil
	}
	return p.typedItem()
}
