package python

import (
	"strings"
)

// parser reads by recursive descent. Each method starts at the lexer's token.
type parser struct {
	lexer
	depth         int
	fieldBrackets int // the lexer's brackets at the top of the innermost field of an f-string
}

// maxDepth is well within the limits of CPython's tokenizer, parser and compiler.
const maxDepth = 90

// enter goes one level down. The caller decrements depth.
func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth {
		fail(p.pos, "code that is nested too deeply")
	}
}

func (p *parser) take(text string) bool {
	if p.text != text {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.unexpected()
	}
}

func (p *parser) unexpected() { fail(p.pos, "invalid syntax") }

func (p *parser) name() string {
	if p.kind != nameToken {
		p.unexpected()
	}
	defer p.advance()
	return p.text
}

// needs notes syntax that came with Python 3.minor.
func (p *parser) needs(minor int, what string) {
	p.module.flag(p.pos, 0, minor-1, what+", which needs a later Python")
}

// startsValue reports whether an expression may start here.
func (p *parser) startsValue() bool {
	switch p.text {
	case "(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "await", "None", "True", "False":
		return true
	}
	return p.kind == nameToken || p.kind == numberToken || p.kind == quoteToken
}

// tuple reads items that commas separate, which with any comma are a tuple.
func (p *parser) tuple(item func(*parser) Expr) Expr {
	at := p.pos
	first := item(p)
	if p.text != "," {
		return first
	}
	tuple := &Collection{at, Tuple, []Expr{first}}
	for p.take(",") && (p.startsValue() || (p.text == ":" && p.brackets > p.fieldBrackets)) {
		tuple.Items = append(tuple.Items, item(p))
	}
	return tuple
}

// starredOr reads *value, or else what other does.
func (p *parser) starredOr(other func(*parser) Expr) Expr {
	if at := p.pos; p.take("*") {
		return &Starred{at, p.operand()}
	}
	return other(p)
}

func (p *parser) item() Expr      { return p.starredOr((*parser).expression) }
func (p *parser) namedItem() Expr { return p.starredOr((*parser).named) }
func (p *parser) target() Expr    { return p.starredOr((*parser).operand) }
func (p *parser) values() Expr    { return p.tuple((*parser).item) }

// assigned reads what can follow =.
func (p *parser) assigned() Expr {
	at := p.pos
	switch {
	case !p.take("yield"):
		return p.values()
	case p.take("from"):
		return &Unary{at, "yield from", p.expression()}
	case p.startsValue():
		return &Unary{at, "yield", p.values()}
	}
	return &Unary{at, "yield", nil}
}

// named reads an expression that may be name := value.
func (p *parser) named() Expr {
	bare := p.kind == nameToken
	e := p.expression()
	if name, ok := e.(*Name); ok && bare && p.take(":=") {
		return &Named{name.Pos, name, p.expression()}
	}
	return e
}

func (p *parser) expression() Expr {
	at := p.pos
	p.enter()
	var e Expr
	if p.text == "lambda" {
		e = p.lambda()
	} else if e = p.binary(disjunction); p.take("if") {
		test := p.binary(disjunction)
		p.expect("else")
		e = &Conditional{at, test, e, p.expression()}
	}
	p.depth--
	return e
}

func (p *parser) lambda() Expr {
	if p.brackets > 0 && p.brackets == p.fieldBrackets {
		fail(p.pos, "a lambda in an f-string")
	}
	f := &Function{Pos: p.pos}
	p.advance()
	f.Params = p.parameters(":")
	f.Body = []Stmt{&Return{p.pos, p.expression()}}
	return f
}

// How tightly the operators bind.
const (
	disjunction = iota + 1
	conjunction
	negation
	comparison
	bitwiseOr
	bitwiseXor
	bitwiseAnd
	shift
	sum
	product
	sign
	power
)

func precedence(op string) int {
	switch op {
	case "or":
		return disjunction
	case "and":
		return conjunction
	case "==", "!=", "<", "<=", ">", ">=", "in", "not", "is":
		return comparison
	case "|":
		return bitwiseOr
	case "^":
		return bitwiseXor
	case "&":
		return bitwiseAnd
	case "<<", ">>":
		return shift
	case "+", "-":
		return sum
	case "*", "/", "//", "%", "@":
		return product
	case "**":
		return power
	}
	return 0
}

// operand reads what can be compared.
func (p *parser) operand() Expr { return p.binary(bitwiseOr) }

// binary reads an expression whose operators bind at least as tightly as least.
func (p *parser) binary(least int) Expr {
	at := p.pos
	p.enter()
	var left Expr
	switch op := p.text; {
	case op == "not" && least <= negation:
		p.advance()
		left = &Unary{at, op, p.binary(negation)}
	case op == "-", op == "+", op == "~":
		p.advance()
		left = &Unary{at, op, p.binary(sign)}
	case p.take("await"):
		left = &Unary{at, op, p.primary()}
	default:
		left = p.primary()
	}
	for level := precedence(p.text); level >= least; level = precedence(p.text) {
		if level == comparison {
			left = p.comparisons(at, left)
			continue
		}
		op := p.text
		p.advance()
		left = &Binary{at, op, left, p.binary(min(level+1, sign))}
	}
	p.depth--
	return left
}

func (p *parser) comparisons(at Pos, first Expr) Expr {
	c := &Compare{Pos: at, Operands: append(make([]Expr, 0, 2), first)}
	for precedence(p.text) == comparison {
		op := p.text
		p.advance()
		if op == "not" {
			p.expect("in")
			op = "not in"
		} else if op == "is" && p.take("not") {
			op = "is not"
		}
		c.Ops = append(c.Ops, op)
		c.Operands = append(c.Operands, p.operand())
	}
	return c
}

func (p *parser) primary() Expr {
	at := p.pos
	for e := p.atom(); ; {
		switch {
		case p.take("."):
			e = &Attribute{at, e, p.name()}
		case p.take("("):
			args, keywords := p.arguments()
			e = &Call{at, e, args, keywords}
		case p.take("["):
			e = &Subscript{at, e, p.tuple((*parser).index)}
			p.expect("]")
		default:
			return e
		}
	}
}

func (p *parser) index() Expr {
	at := p.pos
	var low Expr
	if p.text != ":" {
		low = p.namedItem()
	}
	switch low.(type) {
	case *Named:
		p.module.flag(at, 0, latest, ":= in a subscript")
	case *Starred:
		p.module.flag(at, 0, latest, "* in a subscript")
	}
	if !p.take(":") {
		return low
	}
	s := &Slice{Pos: at, Low: low}
	if p.startsValue() {
		s.High = p.expression()
	}
	if p.take(":") && p.startsValue() {
		s.Step = p.expression()
	}
	return s
}

// arguments reads those of a call, and its ).
func (p *parser) arguments() (args []Expr, keywords []Keyword) {
	unpacked := false // there has been a **
	for p.text != ")" {
		at, bare := p.pos, p.kind == nameToken
		if p.take("**") {
			keywords = append(keywords, Keyword{"", p.expression()})
			unpacked = true
		} else if !unpacked && p.take("*") {
			args = append(args, &Starred{at, p.expression()})
		} else {
			arg := p.named()
			name, isName := arg.(*Name)
			switch {
			case isName && bare && p.take("="):
				keywords = append(keywords, Keyword{name.ID, p.expression()})
			case keywords != nil:
				fail(at, "a positional argument after a keyword")
			case args == nil && p.atClause():
				return []Expr{p.comprehension(at, Generator, nil, arg, ")")}, nil
			default:
				args = append(args, arg)
			}
		}
		if !p.take(",") {
			break
		}
	}
	p.expect(")")
	return args, keywords
}

func (p *parser) atom() Expr {
	at, text := p.pos, p.text
	switch p.kind {
	case nameToken:
		return &Name{at, p.name()}
	case quoteToken:
		return p.strings()
	case numberToken:
		p.advance()
		return &Constant{at, numberKind(text), text}
	default:
	}
	for kind, word := range [...]string{None: "None", True: "True", False: "False", Ellipsis: "..."} {
		if p.take(word) {
			return &Constant{at, Kind(kind), text}
		}
	}
	return p.display()
}

func numberKind(text string) Kind {
	switch {
	case strings.ContainsAny(text, "jJ"):
		return Imaginary
	case strings.ContainsAny(text, ".eE") && !strings.ContainsAny(text, "xX"):
		return Float
	}
	return Int
}
