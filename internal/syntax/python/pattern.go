package python

import (
	"slices"
)

// match reads a match statement, or returns nil if the word is only a name.
func (p *parser) match() Stmt {
	s := &Match{Pos: p.pos}
	if after := p.peek(0); after == '.' || (after == ' ' && p.peek(1) == '=') {
		return nil
	}
	head := func() {
		p.advance()
		s.Subject = p.tuple((*parser).namedItem)
		p.expect(":")
		p.layoutToken(newlineToken)
	}
	if !p.attempt(head) {
		return nil
	}
	p.module.flag(s.Pos, 0, 9, "a match statement, which needs a later Python")
	p.enter()
	for p.layoutToken(indentToken); p.kind != dedentToken; {
		if last := len(s.Cases) - 1; last >= 0 && s.Cases[last].Guard == nil {
			requireRefutable(s.Cases[last].Pattern)
		}
		p.expect("case")
		c := Case{Pattern: p.patterns(":", false)}
		if p.take("if") {
			c.Guard = p.named()
		}
		c.Body = p.block()
		s.Cases = append(s.Cases, c)
	}
	p.depth--
	p.advance()
	return s
}

// requireRefutable fails on a pattern that matches anything.
func requireRefutable(pattern *Pattern) {
	if pattern.Kind == MatchAs && pattern.Items == nil {
		fail(pattern.Pos, "a pattern that hides those after it")
	}
	if pattern.Kind == MatchAs || pattern.Kind == MatchOr {
		requireRefutable(pattern.Items[len(pattern.Items)-1])
	}
}

// patterns reads those before a closing symbol. One with no comma is a sequence only if forced.
func (p *parser) patterns(closing string, sequence bool) *Pattern {
	list := &Pattern{Pos: p.pos, Kind: MatchSequence}
	starred := false
	for (p.text != closing && p.text != "if") || (closing == ":" && list.Items == nil) {
		if at := p.pos; !starred && p.take("*") {
			starred = true
			list.Items = append(list.Items, &Pattern{Pos: at, Kind: MatchStar, Name: p.capture()})
		} else {
			list.Items = append(list.Items, p.pattern())
		}
		if !p.take(",") {
			break
		}
		sequence = true
	}
	if sequence || list.Items == nil {
		return list
	}
	if starred {
		p.unexpected()
	}
	return list.Items[0]
}

// capture reads a name to bind, or _, for which it returns "".
func (p *parser) capture() string {
	if p.take("_") {
		return ""
	}
	return p.name()
}

func (p *parser) pattern() *Pattern {
	p.enter()
	pattern := p.closedPattern()
	if p.text == "|" {
		pattern = &Pattern{Pos: pattern.Pos, Kind: MatchOr, Items: []*Pattern{pattern}}
		for p.take("|") {
			requireRefutable(pattern)
			pattern.Items = append(pattern.Items, p.closedPattern())
		}
	}
	if p.take("as") {
		pattern = &Pattern{Pos: pattern.Pos, Name: p.capture(), Items: []*Pattern{pattern}}
		if pattern.Name == "" {
			p.unexpected()
		}
	}
	p.depth--
	return pattern
}

func (p *parser) closedPattern() *Pattern {
	pattern := &Pattern{Pos: p.pos}
	switch {
	case p.take("_"):
	case p.take("("):
		pattern = p.patterns(")", false)
		p.expect(")")
	case p.take("["):
		pattern = p.patterns("]", true)
		p.expect("]")
	case p.take("{"):
		p.mappingPattern(pattern)
	default:
		named := p.kind == nameToken
		value := p.patternValue()
		name, bare := value.(*Name)
		switch {
		case named && p.take("("):
			pattern.Value = value
			p.classPattern(pattern)
		case bare:
			pattern.Name = name.ID
		default:
			pattern.Kind = MatchValue
			pattern.Value = value
		}
	}
	return pattern
}

// patternValue reads a literal or a dotted name.
func (p *parser) patternValue() Expr {
	at := p.pos
	switch {
	case p.kind == nameToken && p.text != "_":
		value := p.atom()
		for p.take(".") {
			value = &Attribute{at, value, p.name()}
		}
		return value
	case p.take("-"):
		if p.kind == numberToken {
			return &Unary{at, "-", p.atom()}
		}
	case p.text != "(" && p.text != "...":
		if constant, ok := p.atom().(*Constant); ok {
			return constant
		}
	}
	fail(at, "an invalid pattern")
	return nil
}

func (p *parser) mappingPattern(pattern *Pattern) {
	pattern.Kind = MatchMapping
	for ; pattern.Name == "" && p.text != "}"; p.separator("}") {
		if p.take("**") {
			if pattern.Name = p.capture(); pattern.Name == "" {
				p.unexpected()
			}
			continue
		}
		key := p.patternValue()
		if text, ok := key.(*Constant); !ok || text.Kind != Str || hasKey(pattern, text.Text) {
			p.module.flag(p.pos, 0, latest, "a pattern whose keys may be the same")
		}
		p.expect(":")
		pattern.Keys = append(pattern.Keys, key)
		pattern.Items = append(pattern.Items, p.pattern())
	}
	p.expect("}")
}

func (p *parser) classPattern(pattern *Pattern) {
	pattern.Kind = MatchClass
	for keywords := false; p.text != ")"; p.separator(")") {
		bare := p.kind == nameToken
		item := p.pattern()
		var key Expr
		if bare && item.Name != "" && item.Items == nil && !hasKey(pattern, item.Name) && p.take("=") {
			key = &Name{item.Pos, item.Name}
			item = p.pattern()
			keywords = true
		} else if keywords {
			p.unexpected()
		}
		pattern.Keys = append(pattern.Keys, key)
		pattern.Items = append(pattern.Items, item)
	}
	p.advance()
}

func hasKey(pattern *Pattern, text string) bool {
	return len(pattern.Keys) > maxDepth || slices.ContainsFunc(pattern.Keys, func(key Expr) bool {
		name, isName := key.(*Name)
		constant, isConstant := key.(*Constant)
		return (isName && name.ID == text) || (isConstant && constant.Text == text)
	})
}

// captures returns the names that a pattern binds, in alphabetical order.
func captures(pattern *Pattern) (names []string) {
	for i, item := range pattern.Items {
		bound := captures(item)
		if pattern.Kind != MatchOr || i == 0 {
			names = append(names, bound...)
		} else if !slices.Equal(bound, names) {
			fail(pattern.Pos, "alternatives that bind different names")
		}
	}
	if pattern.Name != "" {
		names = append(names, pattern.Name)
	}
	slices.Sort(names)
	if len(slices.Compact(names)) < len(names) {
		fail(pattern.Pos, "a pattern that binds a name twice")
	}
	return names
}
