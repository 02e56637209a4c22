package js

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/js"
)

func (p *parser) primary() *Node {
	switch p.text {
	case "this", "null", "true", "false":
		return p.leaf(Keyword)
	case "(":
		return p.parenthesized()
	case "[":
		return p.array()
	case "{":
		return p.object()
	case "/", "/=":
		return p.regex()
	case "function":
		return p.function()
	case "async":
		return p.afterAsync()
	case "class":
		return p.classDefinition()
	case "new":
		return p.construction()
	case "super":
		return p.super()
	case "import":
		return p.importExpression()
	}
	switch {
	case p.kind == lexer.StringToken:
		return p.stringLiteral()
	case p.atTemplate():
		return p.template(nil)
	case lexer.IsNumeric(p.kind):
		return p.number()
	}
	return p.name()
}

func (p *parser) number() *Node {
	// The lexer takes 0b12 for two numbers.
	rest := []byte(p.source[p.input.Offset():min(len(p.source), p.input.Offset()+4)])
	if lexer.IsIdentifierContinue(rest) {
		p.fail("invalid number")
	}
	return p.leaf(Number)
}

// parenthesized reads an expression in brackets. Before => it returns a Function with no body.
func (p *parser) parenthesized() *Node {
	n := p.leaf(Sequence)
	complete := false // as an expression
	for p.text != ")" {
		item := p.parameter()
		n.List = append(n.List, item)
		complete = item.Kind != Spread
		if !complete || !p.take(",") {
			break
		}
		complete = false
	}
	p.expect(")")
	if p.mayBeParameters(n.List) {
		p.arrowResult()
	}
	switch {
	case p.text == "=>":
		n.Kind = Function
		n.Text = ""
		return n
	case !complete:
		p.unexpected()
	case len(n.List) == 1:
		n = n.List[0]
	}
	n.Flags |= Parenthesized
	return n
}

// mayBeParameters tells `(a): T => b` from the end of `x ? (a + 1) : b => c`.
func (p *parser) mayBeParameters(items []*Node) bool {
	return p.typed() && !slices.ContainsFunc(items, func(n *Node) bool {
		return !slices.Contains([]Kind{Name, Assign, Array, Object, Spread}, n.Kind)
	})
}

func (p *parser) array() *Node {
	n := p.leaf(Array)
	n.List = p.list("]", func() *Node {
		if p.text == "," {
			return p.node(Hole)
		}
		return p.element()
	})
	return n
}

func (p *parser) object() *Node {
	n := p.leaf(Object)
	n.List = p.list("}", p.property)
	setsPrototype := func(item *Node) bool { return item.Kind == Property && item.named("__proto__") }
	if i := slices.IndexFunc(n.List, setsPrototype); i >= 0 &&
		slices.ContainsFunc(n.List[i+1:], setsPrototype) {
		p.fail("__proto__ is given twice")
	}
	return n
}

// named reports whether a Property has a plain key with this text.
func (n *Node) named(key string) bool {
	return !n.Is(Computed) && n.X.Text == key
}

func (p *parser) property() *Node {
	if p.text == "..." {
		return p.element()
	}
	variable := lexer.IsIdentifier(p.kind)
	n := p.node(Property)
	flags := p.propertyHead(n)
	switch {
	case n.X.Is(Private):
		p.unexpected()
	case oneOf(p.text, "(", "<"), flags != 0, n.Is(Getter | Setter):
		p.method(n, flags, false)
	case p.take(":"):
		n.Y = p.assignment(true)
	case !variable:
		p.unexpected()
	default:
		p.checkName(n.X.Text)
		n.Y = p.node(Name)
		n.Y.Text = n.X.Text
		if p.text == "=" {
			fallback := p.leaf(Assign)
			fallback.X = n.Y
			fallback.Y = p.assignment(true)
			n.Y = fallback
			p.covers = append(p.covers, n)
		}
	}
	return n
}

// propertyHead reads a key and the words before it. It returns the flags that they give a method.
func (p *parser) propertyHead(n *Node) (flags Flags) {
	if oneOf(p.text, "async", "get", "set") {
		word := p.leaf(String)
		switch {
		case p.endsKey(), word.Text == "async" && p.newline:
			n.X = word
			return 0
		case word.Text == "async":
			flags = Async
		case word.Text == "get":
			n.Flags |= Getter
		default:
			n.Flags |= Setter
		}
	}
	if !n.Is(Getter|Setter) && p.take("*") {
		flags |= Generator
	}
	switch {
	case p.take("["):
		n.Flags |= Computed
		n.X = p.assignment(true)
		p.expect("]")
	case p.kind == lexer.StringToken:
		n.X = p.stringLiteral()
	case p.kind == lexer.PrivateIdentifierToken:
		n.X = p.privateName()
	case lexer.IsNumeric(p.kind):
		n.X = p.number()
	default:
		n.X = p.memberName()
	}
	return flags
}

// endsKey reports whether the word before was a key, although it could have been a modifier.
func (p *parser) endsKey() bool {
	return oneOf(p.text, "(", ":", ",", ")", "}", "=", ";", "<", "?", "!")
}

func (p *parser) regex() *Node {
	p.read(p.lexer.RegExp())
	n := p.leaf(Regex)
	end := strings.LastIndexByte(n.Text, '/')
	n.X = p.node(String)
	n.X.Text = n.Text[end+1:]
	n.Text = n.Text[1:end]
	p.program.Regexes = append(p.program.Regexes, n)
	return n
}

func (p *parser) stringLiteral() *Node {
	if p.kind != lexer.StringToken {
		p.unexpected()
	}
	n := p.node(String)
	if !n.unescape(p.text[1:len(p.text)-1], !p.strict) {
		p.fail("invalid escape")
	}
	p.next()
	return n
}

// template reads a template. Its tag may be nil.
func (p *parser) template(tag *Node) *Node {
	n := p.around(Template, tag)
	for {
		last := p.kind == lexer.TemplateToken || p.kind == lexer.TemplateEndToken
		raw := p.text[1 : len(p.text)-1]
		if !last {
			raw = strings.TrimSuffix(raw, "$")
		}
		raw = strings.ReplaceAll(strings.ReplaceAll(raw, "\r\n", "\n"), "\r", "\n")
		piece := p.node(String)
		if tag != nil {
			piece.X = p.node(String)
			piece.X.Text = raw
		}
		if !piece.unescape(raw, false) && tag == nil {
			p.fail("invalid escape")
		}
		n.List = append(n.List, piece)
		p.next()
		if last {
			return n
		}
		n.List = append(n.List, p.expression(true))
		if p.kind != lexer.TemplateMiddleToken && p.kind != lexer.TemplateEndToken {
			p.unexpected()
		}
	}
}

func (p *parser) super() *Node {
	n := p.leaf(Keyword)
	member := p.text == "[" || (p.text == "." && p.peek().kind != lexer.PrivateIdentifierToken)
	if (p.text != "(" || !p.superCall) && (!member || !p.superMember) {
		p.fail("super is out of place")
	}
	return n
}

func (p *parser) importExpression() *Node {
	n := p.leaf(ImportCall)
	if p.inModule() && p.take(".") {
		p.expect("meta")
		n.Kind = Keyword
		n.Text = "import.meta"
		return n
	}
	p.expect("(")
	n.X = p.assignment(true)
	p.take(",")
	p.expect(")")
	return n
}
