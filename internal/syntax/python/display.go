package python

// display reads what is in brackets.
func (p *parser) display() Expr {
	at := p.pos
	switch {
	case p.take("("):
		if p.text != "yield" {
			return p.collection(at, Tuple, ")")
		}
		e := p.assigned()
		p.expect(")")
		return e
	case p.take("["):
		return p.collection(at, List, "]")
	}
	p.expect("{")
	if p.text == "}" || p.text == "**" {
		return p.dict(at, nil)
	}
	return p.collection(at, Set, "}")
}

// collection reads what follows an opening bracket, which may turn out to be a comprehension,
// a dictionary, or one expression in parentheses.
func (p *parser) collection(at Pos, kind Kind, closing string) Expr {
	if p.take(closing) {
		return &Collection{Pos: at, Kind: kind}
	}
	start := p.pos
	first := p.namedItem()
	_, starred := first.(*Starred)
	_, named := first.(*Named)
	bareNamed := named && first.Position() == start
	if bareNamed && kind == Set {
		p.needs(10, ":= in a set")
	}
	switch {
	case starred:
	case p.atClause() && kind == Tuple:
		return p.comprehension(at, Generator, nil, first, closing)
	case p.atClause():
		return p.comprehension(at, kind, nil, first, closing)
	case kind == Tuple && p.take(")"):
		return first
	case kind == Set && p.text == ":" && !bareNamed:
		return p.dict(at, first)
	}
	if kind == Tuple && p.text != "," {
		p.unexpected()
	}
	c := &Collection{at, kind, append(make([]Expr, 0, 2), first)}
	for p.take(",") && p.text != closing {
		c.Items = append(c.Items, p.namedItem())
	}
	p.expect(closing)
	return c
}

// dict reads the rest of a dictionary, whose first key may have been read.
func (p *parser) dict(at Pos, key Expr) Expr {
	d := &Dict{Pos: at}
	for ; key != nil || p.text != "}"; key = nil {
		var value Expr
		if key == nil && p.take("**") {
			value = p.operand()
		} else {
			if key == nil {
				key = p.expression()
			}
			p.expect(":")
			if value = p.expression(); d.Keys == nil && p.atClause() {
				return p.comprehension(at, Mapping, key, value, "}")
			}
		}
		d.Keys = append(d.Keys, key)
		d.Values = append(d.Values, value)
		if !p.take(",") {
			break
		}
	}
	p.expect("}")
	return d
}

func (p *parser) atClause() bool { return p.text == "for" || p.text == "async" }

func (p *parser) comprehension(at Pos, kind Kind, key, element Expr, closing string) Expr {
	c := &Comprehension{Pos: at, Kind: kind, Key: key, Element: element}
	for p.atClause() {
		clause := Clause{Async: p.take("async")}
		p.expect("for")
		clause.Target = p.tuple((*parser).target)
		p.expect("in")
		clause.Iter = p.binary(disjunction)
		for p.take("if") {
			clause.Ifs = append(clause.Ifs, p.binary(disjunction))
		}
		c.Clauses = append(c.Clauses, clause)
	}
	p.expect(closing)
	return c
}
