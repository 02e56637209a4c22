package python

// compound reads a statement that has a block, or returns nil if none starts here.
func (p *parser) compound() Stmt {
	at := p.pos
	decorators := p.decorators()
	async := p.take("async")
	switch {
	case p.take("def"):
		return p.function(&Function{Pos: at, Decorators: decorators, Async: async})
	case !async && p.take("class"):
		return p.class(&Class{Pos: at, Decorators: decorators})
	case decorators != nil:
		p.unexpected()
	case p.take("for"):
		target := p.tuple((*parser).target)
		p.expect("in")
		return &For{at, target, p.values(), p.block(), p.clause("else"), async}
	case p.take("with"):
		return p.with(at, async)
	case async:
		p.unexpected()
	case p.text == "if":
		return p.conditional()
	case p.take("while"):
		return &While{at, p.named(), p.block(), p.clause("else")}
	case p.take("try"):
		return p.try(at)
	case p.text == "match":
		return p.match()
	}
	return nil
}

// block reads a colon and the statements that it introduces.
func (p *parser) block() (block []Stmt) {
	p.expect(":")
	if p.kind != newlineToken {
		return p.simpleLine(nil)
	}
	p.advance()
	p.enter()
	for p.layoutToken(indentToken); p.kind != dedentToken; {
		block = p.statement(block)
	}
	p.depth--
	p.advance()
	return block
}

// clause reads a keyword and its block, or returns nil.
func (p *parser) clause(keyword string) []Stmt {
	if p.take(keyword) {
		return p.block()
	}
	return nil
}

// attempt reports whether read succeeds. If not, the parser is as it was.
func (p *parser) attempt(read func()) (succeeded bool) {
	before, caveats := *p, len(p.module.Caveats)
	defer func() {
		if succeeded {
			return
		}
		if cause := recover(); !isError(cause) {
			panic(cause)
		}
		*p = before
		p.module.Caveats = p.module.Caveats[:caveats]
	}()
	read()
	return true
}

func isError(cause any) bool {
	_, is := cause.(*Error)
	return is
}

func (p *parser) decorators() (list []Expr) {
	for p.take("@") {
		list = append(list, p.named())
		p.layoutToken(newlineToken)
	}
	return list
}

func (p *parser) conditional() Stmt {
	s := &If{Pos: p.pos}
	p.advance()
	s.Test = p.named()
	s.Body = p.block()
	if p.text != "elif" {
		s.Else = p.clause("else")
		return s
	}
	p.enter()
	s.Else = []Stmt{p.conditional()}
	p.depth--
	return s
}

func (p *parser) try(at Pos) Stmt {
	s := &Try{Pos: at, Body: p.block()}
	for bare := false; !bare && p.take("except"); {
		var h Handler
		if p.take("*") {
			p.module.flag(p.pos, 0, latest, "except*")
		}
		if bare = p.text == ":"; !bare {
			h.Type = p.expression()
			h.Name = p.alias()
		}
		h.Body = p.block()
		s.Handlers = append(s.Handlers, h)
	}
	if s.Handlers != nil {
		s.Else = p.clause("else")
	}
	if s.Finally = p.clause("finally"); s.Finally == nil && s.Handlers == nil {
		p.unexpected()
	}
	return s
}

func (p *parser) with(at Pos, async bool) Stmt {
	var items []*With
	read := func() {
		for items = nil; items == nil || p.take(","); {
			if items != nil && p.text == ")" {
				break
			}
			item := &With{Pos: at, Manager: p.expression(), Async: async}
			if p.take("as") {
				item.Target = p.operand()
			}
			items = append(items, item)
		}
	}
	enclosed := func() {
		p.advance()
		read()
		if p.expect(")"); p.text != ":" {
			p.unexpected()
		}
	}
	if p.text != "(" || !p.attempt(enclosed) {
		read()
	}
	body := p.block()
	for i := len(items) - 1; i >= 0; i-- {
		items[i].Body = body
		body = []Stmt{items[i]}
	}
	return items[0]
}

func (p *parser) function(f *Function) Stmt {
	f.Name = p.name()
	p.typeParameters()
	p.expect("(")
	f.Params = p.parameters(")")
	f.Returns = p.after("->")
	f.Body = p.block()
	return f
}

func (p *parser) class(c *Class) Stmt {
	c.Name = p.name()
	p.typeParameters()
	if p.take("(") {
		c.Bases, c.Keywords = p.arguments()
	}
	for _, base := range c.Bases {
		if _, is := base.(*Comprehension); is {
			fail(c.Pos, "a comprehension as a base class")
		}
	}
	c.Body = p.block()
	return c
}

// typeParameters passes over those of a generic definition. They are not kept.
func (p *parser) typeParameters() {
	if p.take("[") {
		p.module.flag(p.pos, 0, latest, "type parameters")
		p.parameters("]")
	}
}

// parameters reads a list of them, and the symbol that closes it.
func (p *parser) parameters(closing string) (params []Param) {
	next := Ordinary
	defaults := false
	slashed := false
	for p.text != closing {
		param := Param{Kind: next}
		switch {
		case next == ExtraKeywords:
			p.unexpected()
		case next == Ordinary && params != nil && !slashed && p.take("/"):
			slashed = true
			for i := range params {
				params[i].Kind = PositionalOnly
			}
			p.separator(closing)
			continue
		case p.take("**"):
			param.Kind, next = ExtraKeywords, ExtraKeywords
		case next == Ordinary && p.take("*"):
			param.Kind, next = ExtraPositional, KeywordOnly
			if p.take(",") {
				param.Kind = KeywordOnly
			}
		}
		param.Name = p.name()
		if closing != ":" {
			param.Annotation = p.after(":")
		}
		if param.Kind == Ordinary || param.Kind == KeywordOnly {
			param.Default = p.after("=")
		}
		if param.Kind == Ordinary && defaults && param.Default == nil {
			fail(p.pos, "a parameter without a default after one that has it")
		}
		defaults = param.Default != nil
		params = append(params, param)
		p.separator(closing)
	}
	p.advance()
	return params
}

// separator reads a comma, unless the list ends here.
func (p *parser) separator(closing string) {
	if p.text != closing {
		p.expect(",")
	}
}
