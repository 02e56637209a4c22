package oneliner

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/scan"
	"hookmux/internal/script/predict/value"
)

const pythonKeywords = `False None True and as assert async await break class continue def del
	elif else except finally for from global if import in is lambda nonlocal not or pass raise
	return try while with yield __debug__`

type pythonParser struct {
	scan.Scanner
	loops int
}

func parsePython(program string) *node {
	p := pythonParser{Scanner: scan.Scanner{Rest: program + "\n", Language: "Python", Blanks: " "}}
	first, _, _ := strings.Cut(program, "\n")
	if len(program) > maxProgram || !lex.ASCII(program) || strings.ContainsAny(program, "\r\f\x00") ||
		strings.HasPrefix(first, " ") || strings.Contains(program, "coding") {
		p.Reject()
	}
	body := p.lines(0)
	if p.Rest != "" {
		p.Reject()
	}
	return body
}

// indentation passes over empty lines, and returns the indentation of the next one, or
// -1 at the end.
func (p *pythonParser) indentation() int {
	for p.Rest != "" {
		content := strings.TrimLeft(p.Rest, " ")
		if content[0] != '\n' && content[0] != '#' {
			return len(p.Rest) - len(content)
		}
		_, p.Rest, _ = strings.Cut(content, "\n")
	}
	return -1
}

func (p *pythonParser) lines(indent int) *node {
	defer p.Enter().Leave()
	body := join(block, "")
	for p.indentation() >= indent {
		if p.indentation() > indent || p.Depth > 16 {
			p.Reject()
		}
		body.parts = append(body.parts, p.statement(indent))
	}
	return body
}

// clause consumes a word such as else, if it continues the statement at indent.
func (p *pythonParser) clause(indent int, word string) bool {
	return p.indentation() == indent && lex.Word(p.Rest[indent:]) == word && p.Take(word)
}

func (p *pythonParser) suite(indent int) *node {
	p.Expect(":")
	if !p.lineEnds() {
		return p.simpleLine()
	}
	if p.indentation() <= indent {
		p.Reject()
	}
	return p.lines(p.indentation())
}

func (p *pythonParser) lineEnds() bool {
	if !p.At("\n") && !p.At("#") {
		return false
	}
	_, p.Rest, _ = strings.Cut(p.Rest, "\n")
	return true
}

func (p *pythonParser) statement(indent int) *node {
	switch p.TakeAny("if for try") {
	case "if":
		return p.conditional(indent)
	case "for":
		name := p.variable()
		p.Expect("in")
		items := p.expression()
		p.loops++
		body := p.suite(indent)
		p.loops--
		return join(loop, name, items, body)
	case "try":
		body := p.suite(indent)
		if !p.clause(indent, "except") {
			p.Reject()
		}
		for more := true; more; more = p.clause(indent, "except") {
			if p.At(":") {
				p.suite(indent)
				break
			}
			p.expression()
			if p.Take("as") {
				p.variable()
			}
			p.suite(indent)
		}
		return join(block, guarded, body)
	}
	return p.simpleLine()
}

func (p *pythonParser) conditional(indent int) *node {
	condition := p.expression()
	then := p.suite(indent)
	otherwise := join(block, "")
	if p.clause(indent, "elif") {
		otherwise = p.conditional(indent)
	} else if p.clause(indent, "else") {
		otherwise = p.suite(indent)
	}
	return join(choice, "", condition, then, otherwise)
}

func (p *pythonParser) simpleLine() *node {
	line := join(block, "")
	for {
		line.parts = append(line.parts, p.simple())
		more := p.Take(";")
		if p.lineEnds() {
			return line
		}
		if !more {
			p.Reject()
		}
	}
}

func (p *pythonParser) simple() *node {
	switch {
	case p.Take("pass"):
		return join(block, "")
	case p.loops > 0 && p.Take("break"):
		return join(stop, "")
	case p.Take("import"):
		imports := join(block, "")
		for more := true; more; more = p.Take(",") {
			module := p.variable()
			name := module
			if p.Take("as") {
				name = p.variable()
			}
			imported := join(variable, importPrefix+module)
			imports.parts = append(imports.parts, join(declaration, name, imported))
		}
		return imports
	}
	target := p.expression()
	if target.kind == variable && p.Take("=") {
		return join(declaration, target.name, p.expression())
	}
	return target
}

func (p *pythonParser) variable() string {
	name := p.Name()
	if lex.Listed(name, pythonKeywords) {
		p.Reject()
	}
	return name
}

func (p *pythonParser) expression() *node {
	defer p.Enter().Leave()
	then := p.logical("or", func() *node { return p.logical("and", p.comparison) })
	if p.Depth > 32 {
		p.Reject()
	}
	if !p.Take("if") {
		return then
	}
	condition := p.logical("or", func() *node { return p.logical("and", p.comparison) })
	p.Expect("else")
	return join(choice, "", condition, then, p.expression())
}

func (p *pythonParser) logical(word string, operand func() *node) *node {
	left := operand()
	for p.Take(word) {
		left = join(operator, word, left, operand())
	}
	return left
}

func (p *pythonParser) comparison() *node {
	if p.Take("not") {
		defer p.Enter().Leave()
		return join(negation, "", p.comparison())
	}
	left := p.logical("+", p.postfix)
	switch word := p.TakeAny("== != is in not"); word {
	case "==", "in":
		return join(operator, word, left, p.logical("+", p.postfix))
	case "!=":
		return join(negation, "", join(operator, "==", left, p.logical("+", p.postfix)))
	case "not":
		p.Expect("in")
		return join(negation, "", join(operator, "in", left, p.logical("+", p.postfix)))
	case "is":
		negated := p.Take("not")
		p.Expect("None")
		p.notLiteral(left)
		if left = join(operator, "==", left, constant(value.Value{})); negated {
			return join(negation, "", left)
		}
	}
	return left
}

// notLiteral rejects the uses of a literal of which Python warns when it compiles.
func (p *pythonParser) notLiteral(n *node) {
	if !slices.Contains([]kind{variable, attribute, subscript, call}, n.kind) && n.name != "or" {
		p.Reject()
	}
}

func (p *pythonParser) postfix() *node {
	n := p.atom()
	for {
		switch p.TakeAny(". [ (") {
		case ".":
			n = join(attribute, p.variable(), n)
		case "[":
			p.notLiteral(n)
			keys, listed := p.items("]", p.expression)
			if len(keys) != 1 || listed {
				p.Reject()
			}
			n = join(subscript, "", n, keys[0])
		case "(":
			p.notLiteral(n)
			n = join(call, "", append([]*node{n}, p.arguments()...)...)
		default:
			return n
		}
	}
}

func (p *pythonParser) arguments() []*node {
	var named []string
	args, _ := p.items(")", func() *node {
		parenthesized := p.At("(")
		arg := p.expression()
		if arg.kind == variable && !parenthesized && !slices.Contains(named, arg.name) && p.Take("=") {
			named = append(named, arg.name)
			return join(keyword, arg.name, p.expression())
		}
		if named != nil {
			p.Reject()
		}
		return arg
	})
	return args
}

// items reads up to a closing bracket, and reports whether there was a comma.
func (p *pythonParser) items(closing string, item func() *node) (items []*node, listed bool) {
	outer := p.Blanks
	p.Blanks = " \n"
	for !p.At(closing) {
		items = append(items, item())
		if !p.Take(",") {
			break
		}
		listed = true
	}
	p.Expect(closing)
	p.Blanks = outer
	return items, listed
}

func (p *pythonParser) atom() *node {
	if n, found := p.Number(); found {
		return constant(value.Int(n))
	}
	switch token := p.TakeAny(`None True False ( [ { ' "`); token {
	case "None":
		return constant(value.Value{})
	case "True", "False":
		return constant(value.Truth(token == "True"))
	case "(":
		items, listed := p.items(")", p.expression)
		if len(items) == 1 && !listed {
			return items[0]
		}
		return join(list, "", items...)
	case "[":
		items, _ := p.items("]", p.expression)
		return join(list, "", items...)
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
	return join(variable, p.variable())
}
