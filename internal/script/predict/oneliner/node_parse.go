package oneliner

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/scan"
	"hookmux/internal/script/predict/value"
)

const scriptKeywords = `arguments async await break case catch class const continue debugger
	default delete do else enum eval export extends false finally for function if import in
	instanceof let new null of return static super switch this throw true try typeof var void while
	with yield`

// scriptGlobals may be read, but declaring them would clash with what node has declared.
const scriptGlobals = `undefined NaN Infinity require process console JSON String module exports
	crypto`

type scriptParser struct {
	scan.Scanner
	functions      int
	names, hoisted []string // all that are declared, and those by var
	program        string
}

func parseScript(program string) *node {
	p := scriptParser{program: program}
	p.Scanner = scan.Scanner{Rest: program, Language: "JavaScript", Blanks: " \t\n"}
	if len(program) > maxProgram || !lex.ASCII(program) || strings.ContainsAny(program, "\r\x00") ||
		strings.Contains(program, "use strict") || strings.Contains(program, "++") {
		p.Reject()
	}
	body := p.statements("")
	// A var is taken for a let, which is safe if nothing else has its name.
	reused := func(name string) bool {
		return slices.Contains(p.names[slices.Index(p.names, name)+1:], name)
	}
	if p.Rest != "" || slices.ContainsFunc(p.hoisted, reused) {
		p.Reject()
	}
	return body
}

// statements reads up to a closing brace, or the end. The name in taken is already declared there.
func (p *scriptParser) statements(taken string) *node {
	body := join(block, scoped)
	declared := []string{taken}
	for !p.At("}") && p.Rest != "" {
		word := p.TakeAny("const let var")
		if word == "" {
			body.parts = append(body.parts, p.statement())
			continue
		}
		for more := true; more; more = p.Take(",") {
			name := p.newName()
			if word == "var" {
				p.hoisted = append(p.hoisted, name)
			}
			d := join(declaration, name, join(variable, "undefined"))
			d.fixed = word == "const"
			if p.Take("=") {
				d.parts[0] = p.expression()
			} else if d.fixed {
				p.Reject()
			}
			if slices.Contains(declared, name) {
				p.Reject()
			}
			body.parts = append(body.parts, d)
			declared = append(declared, name)
		}
		p.endStatement()
	}
	return body
}

func (p *scriptParser) braces(taken string) *node {
	p.Expect("{")
	body := p.statements(taken)
	p.Expect("}")
	return body
}

func (p *scriptParser) name() string {
	name := p.Name()
	if lex.Listed(name, scriptKeywords) {
		p.Reject()
	}
	return name
}

func (p *scriptParser) newName() string {
	name := p.name()
	if lex.Listed(name, scriptGlobals) {
		p.Reject()
	}
	p.names = append(p.names, name)
	return name
}

func (p *scriptParser) afterNewline() bool {
	p.Skip()
	before := p.program[:len(p.program)-len(p.Rest)]
	return strings.HasSuffix(strings.TrimRight(before, " \t"), "\n")
}

func (p *scriptParser) endStatement() {
	if !p.Take(";") && !p.At("}") && p.Rest != "" && (!p.afterNewline() || !lex.Letter(p.Rest[0])) {
		p.Reject()
	}
}

func (p *scriptParser) statement() *node {
	defer p.Enter().Leave()
	if p.At("{") {
		return p.braces("")
	}
	switch p.TakeAny("; if for try return") {
	case ";":
		return join(block, "")
	case "if":
		condition := p.parenthesized()
		then := p.statement()
		otherwise := join(block, "")
		if p.Take("else") {
			otherwise = p.statement()
		}
		return join(choice, "", condition, then, otherwise)
	case "for":
		p.Expect("(")
		p.Expect("const")
		n := join(loop, p.newName())
		p.Expect("of")
		start := p.Rest
		items := p.expression()
		if slices.Contains(strings.FieldsFunc(start[:len(start)-len(p.Rest)], separates), n.name) {
			p.Reject() // there it is not yet initialised
		}
		p.Expect(")")
		n.parts = []*node{items, join(block, scoped, p.statement())}
		n.fixed = true
		return n
	case "try":
		body := p.braces("")
		p.Expect("catch")
		caught := ""
		if p.Take("(") {
			caught = p.newName()
			p.Expect(")")
		}
		p.braces(caught)
		return body
	case "return":
		if p.functions == 0 || (!p.Take(";") && !p.At("}")) {
			p.Reject()
		}
		return join(leave, "")
	}
	n := p.action()
	p.endStatement()
	return n
}

func separates(r rune) bool { return !lex.WordByte(byte(r)) }

// action is an expression whose value is not used, which may be an assignment.
func (p *scriptParser) action() *node {
	target := p.expression()
	if target.kind != variable {
		return target
	}
	switch p.TakeAny("+= =") {
	case "+=":
		return join(assignment, target.name, join(operator, "+", target, p.expression()))
	case "=":
		return join(assignment, target.name, p.expression())
	}
	return target
}

func (p *scriptParser) parenthesized() *node {
	p.Expect("(")
	inner := p.expression()
	p.Expect(")")
	return inner
}

func (p *scriptParser) expression() *node {
	defer p.Enter().Leave()
	condition := p.equality()
	if p.At("??") {
		for p.Take("??") {
			condition = join(operator, "??", condition, p.equality())
		}
	} else {
		for condition = p.conjunction(condition); p.Take("||"); {
			condition = join(operator, "or", condition, p.conjunction(p.equality()))
		}
	}
	if !p.Take("?") {
		return condition
	}
	then := p.expression()
	p.Expect(":")
	return join(choice, "", condition, then, p.expression())
}

func (p *scriptParser) conjunction(left *node) *node {
	for p.Take("&&") {
		left = join(operator, "and", left, p.equality())
	}
	return left
}

func (p *scriptParser) equality() *node {
	left := p.sum()
	word := p.TakeAny("=== !== == !=")
	if word == "" {
		return left
	}
	left = join(operator, "="+word[1:], left, p.sum())
	if word[0] == '!' {
		return join(negation, "", left)
	}
	return left
}

func (p *scriptParser) sum() *node {
	left := p.unary()
	for !p.At("+=") && p.Take("+") {
		left = join(operator, "+", left, p.unary())
	}
	return left
}

func (p *scriptParser) unary() *node {
	defer p.Enter().Leave()
	switch p.TakeAny("! typeof") {
	case "!":
		return join(negation, "", p.unary())
	case "typeof":
		return join(typeName, "", p.unary())
	}
	for n := p.atom(); ; {
		optional := p.Take("?.")
		switch {
		case p.Take("["):
			n = join(subscript, "", n, p.expression())
			p.Expect("]")
		case optional || p.Take("."):
			n = join(attribute, p.Name(), n)
		case p.Take("("):
			n = join(call, "", append([]*node{n}, p.items(")", p.argument)...)...)
		default:
			return n
		}
		n.optional = optional
	}
}

func (p *scriptParser) items(closing string, item func() *node) (items []*node) {
	for !p.At(closing) {
		items = append(items, item())
		if !p.Take(",") {
			break
		}
	}
	p.Expect(closing)
	return items
}

// argument is an expression, or a function of at most one parameter.
func (p *scriptParser) argument() *node {
	head, _, _ := strings.Cut(p.Rest, "=>")
	arrow := head != p.Rest && lex.Word(strings.Trim(head, "() \n")) == strings.Trim(head, "() \n")
	if !arrow && !p.Take("function") {
		return p.expression()
	}
	f := join(function, "")
	opened := p.Take("(")
	if !p.At(")") {
		f.name = p.newName()
	}
	if opened != p.Take(")") || (!opened && !arrow) || (arrow && (p.afterNewline() || !p.Take("=>"))) {
		p.Reject()
	}
	p.functions++
	if arrow && !p.At("{") {
		f.parts = []*node{p.action()}
	} else {
		f.parts = []*node{p.braces(f.name)}
	}
	p.functions--
	return f
}

func (p *scriptParser) atom() *node {
	if n, found := p.Number(); found {
		return constant(value.Int(n))
	}
	if p.At("(") {
		// The wrapping ends a chain of ?. here.
		return join(choice, "", constant(value.Truth(true)), p.parenthesized())
	}
	switch token := p.TakeAny(`null true false [ { ' "`); token {
	case "null":
		return constant(value.Value{})
	case "true", "false":
		return constant(value.Truth(token == "true"))
	case "[":
		return join(list, "", p.items("]", p.expression)...)
	case "{":
		p.Expect("}")
		return constant(value.Value{Kind: value.Object})
	case "'", `"`:
		contents, interpolates := p.Quoted(token[0])
		if interpolates {
			p.Reject()
		}
		return constant(value.Text(contents))
	}
	return join(variable, p.name())
}
