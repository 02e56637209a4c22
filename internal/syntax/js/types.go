package js

import (
	lexer "github.com/tdewolff/parse/v2/js"
)

// TypeScript's types are stepped over, and leave nothing in the tree.

func (p *parser) typed() bool { return p.goal == TypeScript }

// attempt reads what may be TypeScript's own syntax. If that fails, or read reports false,
// nothing has been read. Read may only move through tokens.
func (p *parser) attempt(read func() bool) (ok bool) {
	if !p.typed() {
		return false
	}
	token := p.token
	state := *p.lexer
	offset := p.input.Offset()
	defer func() {
		cause := recover()
		if _, isError := cause.(*Error); cause != nil && !isError {
			panic(cause)
		}
		if ok {
			return
		}
		p.reread += p.input.Offset() - offset
		p.token = token
		*p.lexer = state
		p.input.Move(offset - p.input.Offset())
		p.input.Skip()
		const mostRereadings = 8
		if p.reread > mostRereadings*len(p.source) {
			p.fail("types that are so ambiguous are not supported")
		}
	}()
	return read()
}

// annotation skips a colon and a type, if they are next.
func (p *parser) annotation() {
	if p.typed() && p.take(":") {
		p.skipType()
	}
}

// arrowResult skips the type between an arrow's parameters and its =>. Any other colon
// belongs to a conditional or a case.
func (p *parser) arrowResult() {
	if p.text == ":" {
		p.attempt(func() bool {
			p.annotation()
			return p.text == "=>"
		})
	}
}

// assertion skips `as T` or `satisfies T`, if that is next.
func (p *parser) assertion() bool {
	if !p.typed() || p.newline || (!p.take("as") && !p.take("satisfies")) {
		return false
	}
	p.skipType()
	return true
}

// typedSuffix skips the ! after an operand, or the type arguments of a call.
func (p *parser) typedSuffix() bool {
	if !p.typed() || p.text != "<" {
		return p.typed() && !p.newline && p.take("!")
	}
	return p.attempt(func() bool {
		p.generics()
		return oneOf(p.text, "(", ";", ")", ",") || p.atTemplate()
	})
}

func (p *parser) atTemplate() bool {
	return p.kind == lexer.TemplateToken || p.kind == lexer.TemplateStartToken
}

// generics skips type parameters or type arguments, if they are next.
func (p *parser) generics() {
	if !p.typed() || !p.take("<") {
		return
	}
	for more := true; more && p.text != ">"; more = p.take(",") {
		p.skipType()
		if p.take("=") {
			p.skipType()
		}
	}
	if len(p.text) > 1 && p.text[0] == '>' { // the lexer has joined it with what follows
		p.input.Move(1 - len(p.text))
		p.input.Skip()
		p.text = ">"
	}
	p.expect(">")
}

func (p *parser) skipType() {
	defer p.ascend(p.descend())
	for more := true; more; more = p.take("|") || p.take("&") {
		p.typeOperand()
	}
	if !p.newline && p.take("is") {
		p.skipType()
	}
	if p.take("extends") {
		p.skipType()
		if p.take("?") {
			p.skipType()
			p.expect(":")
			p.skipType()
		}
	}
}

func (p *parser) typeOperand() {
	for oneOf(p.text, "|", "&", "-", "keyof", "typeof", "readonly", "unique", "infer", "asserts",
		"abstract", "new", "in", "out") {
		p.next()
	}
	switch {
	case p.text == "(" && p.attempt(p.bracketedType):
	case p.text == "(", p.text == "<":
		p.generics()
		p.skipBrackets()
		p.expect("=>")
		p.skipType()
	case p.text == "[", p.text == "{", p.kind == lexer.TemplateStartToken:
		p.skipBrackets()
	case p.kind == lexer.StringToken, p.kind == lexer.TemplateToken, lexer.IsNumeric(p.kind):
		p.next()
	default:
		p.typeName()
	}
	for !p.newline && p.text == "[" {
		p.skipBrackets()
	}
}

// bracketedType skips (A | B). A lone name before => is a parameter instead.
func (p *parser) bracketedType() bool {
	p.next()
	isName := lexer.IsIdentifier(p.kind) && p.peek().text == ")"
	p.skipType()
	p.expect(")")
	return !isName || p.text != "=>"
}

func (p *parser) typeName() {
	switch first := p.memberName().Text; {
	case first == "import":
		p.skipBrackets()
	case first == "const" && !p.newline && lexer.IsIdentifier(p.kind) && p.text != "satisfies":
		p.next() // <const T>
	}
	for p.take(".") {
		p.memberName()
	}
	if !p.newline {
		p.generics()
	}
}

// skipBrackets skips a bracket or a template, with all that it holds.
func (p *parser) skipBrackets() {
	for open := 0; ; {
		switch p.kind {
		case lexer.OpenParenToken, lexer.OpenBracketToken, lexer.OpenBraceToken,
			lexer.TemplateStartToken:
			open++
		case lexer.CloseParenToken, lexer.CloseBracketToken, lexer.CloseBraceToken,
			lexer.TemplateEndToken:
			open--
		case lexer.ErrorToken:
			p.unexpected()
		}
		p.next()
		if open <= 0 {
			return
		}
	}
}
