package js

func (p *parser) loopBody() *Node {
	p.loops++
	n := p.statement()
	p.loops--
	return n
}

func (p *parser) forStatement() *Node {
	n := p.leaf(For)
	if p.async && p.take("await") {
		n.Flags |= Async
		p.awaited()
	}
	n.Scope = p.open()
	defer p.close()
	p.expect("(")
	switch p.text {
	case ";":
	case "var", "let", "const":
		n.X = p.declaration(false)
	default:
		n.X = p.expression(false)
	}
	if n.Is(Async) && p.text != "of" {
		p.unexpected()
	}
	if oneOf(p.text, "in", "of") {
		return p.forEach(n)
	}
	p.expect(";")
	if p.text != ";" {
		n.Y = p.expression(true)
	}
	p.expect(";")
	if p.text != ")" {
		n.Z = p.expression(true)
	}
	p.expect(")")
	n.List = []*Node{p.loopBody()}
	return n
}

func (p *parser) forEach(n *Node) *Node {
	n.Kind = ForEach
	n.Text = p.text
	switch {
	case n.X.Kind == Name && n.X.Text == "async":
		p.unexpected()
	case n.X.Kind != Declaration:
		p.checkPattern(n.X, p.checkTarget)
	case len(n.X.List) > 1 || n.X.List[0].Y != nil:
		p.fail("this loop takes one variable, with no value")
	}
	p.next()
	n.Y = p.assignment(true)
	p.expect(")")
	n.Z = p.loopBody()
	return n
}
