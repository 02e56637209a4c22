package python

import (
	"strings"
)

// statement appends one compound statement, or the simple ones of a line.
func (p *parser) statement(block []Stmt) []Stmt {
	if s := p.compound(); s != nil {
		return append(block, s)
	}
	return p.simpleLine(block)
}

func (p *parser) simpleLine(block []Stmt) []Stmt {
	for more := true; more; more = p.take(";") && p.kind != newlineToken {
		block = append(block, p.simple())
	}
	p.layoutToken(newlineToken)
	return block
}

func (p *parser) layoutToken(kind tokenKind) {
	if p.kind != kind {
		p.unexpected()
	}
	p.advance()
}

func (p *parser) simple() Stmt {
	at, keyword := p.pos, p.text
	switch keyword {
	case "pass", "break", "continue":
		p.advance()
		return &Jump{at, keyword}
	case "return":
		if p.advance(); !p.startsValue() {
			return &Return{Pos: at}
		}
		return &Return{at, p.values()}
	case "raise":
		if p.advance(); !p.startsValue() {
			return &Raise{Pos: at}
		}
		return &Raise{at, p.expression(), p.after("from")}
	case "assert":
		p.advance()
		return &Assert{at, p.expression(), p.after(",")}
	case "del":
		p.advance()
		return &Delete{at, p.tuple((*parser).operand)}
	case "global":
		return p.declaration(Global)
	case "nonlocal":
		return p.declaration(Nonlocal)
	case "import", "from":
		return p.imports()
	}
	return p.assignment()
}

// after reads a symbol and an expression, or returns nil.
func (p *parser) after(symbol string) Expr {
	if p.take(symbol) {
		return p.expression()
	}
	return nil
}

func (p *parser) declaration(binding Binding) Stmt {
	d := &Declare{Pos: p.pos, Binding: binding}
	for p.advance(); d.Names == nil || p.take(","); {
		d.Names = append(d.Names, p.name())
	}
	return d
}

func (p *parser) assignment() Stmt {
	at := p.pos
	first := p.assigned()
	op, assigns := strings.CutSuffix(p.text, "=")
	switch {
	case p.text == "=":
		s := &Assign{Pos: at, Value: first}
		for p.take("=") {
			s.Targets = append(s.Targets, s.Value)
			s.Value = p.assigned()
		}
		return s
	case p.take(":"):
		if p.source[at.Offset] == '(' {
			p.module.flag(at, 0, latest, "an annotated target in parentheses")
		}
		s := &Annotate{Pos: at, Target: first, Annotation: p.expression()}
		if p.take("=") {
			s.Value = p.assigned()
		}
		return s
	case assigns && precedence(op) >= bitwiseOr:
		p.advance()
		return &Update{at, op, first, p.assigned()}
	}
	if name, ok := first.(*Name); ok && name.ID == "type" && p.kind == nameToken {
		p.module.flag(at, 0, latest, "a type statement")
		alias := &Name{p.pos, p.name()}
		p.typeParameters()
		p.expect("=")
		return &Assign{at, []Expr{alias}, p.expression()}
	}
	return &ExprStmt{at, first}
}

func (p *parser) imports() Stmt {
	s := &Import{Pos: p.pos}
	if p.take("import") {
		for s.Names == nil || p.take(",") {
			s.Names = append(s.Names, Alias{p.dotted(), p.alias()})
		}
		return s
	}
	for p.advance(); p.text == "." || p.text == "..."; p.advance() {
		s.From += p.text
	}
	if s.From == "" || p.text != "import" {
		s.From += p.dotted()
	}
	p.expect("import")
	if p.take("*") {
		s.Names = []Alias{{Name: "*"}}
		return s
	}
	enclosed := p.take("(")
	for s.Names == nil || (p.take(",") && (!enclosed || p.text != ")")) {
		s.Names = append(s.Names, Alias{p.name(), p.alias()})
	}
	if enclosed {
		p.expect(")")
	}
	return s
}

func (p *parser) dotted() string {
	name := p.name()
	for len(name) < 512 && p.take(".") {
		name += "." + p.name()
	}
	return name
}

func (p *parser) alias() string {
	if p.take("as") {
		return p.name()
	}
	return ""
}
