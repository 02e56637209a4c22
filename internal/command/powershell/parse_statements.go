package powershell

import (
	"strings"

	"hookmux/internal/command"
)

// statements parses up to a closing bracket, or to the end.
func (p *parser) statements() *node {
	p.work.Descend()
	defer p.work.Ascend()
	list := tree(statements, "")
	for {
		for p.skipLines(); p.take(";"); {
			p.skipLines()
		}
		if p.done() || p.among(0, ")}") {
			return list
		}
		start := p.at
		list.add(p.statement())
		if p.at == start {
			p.fail()
		}
	}
}

// enclosed parses statements between brackets.
func (p *parser) enclosed(opening, closing string) *node {
	p.expect(opening)
	list := p.statements()
	p.expect(closing)
	return list
}

func (p *parser) block() *node { return p.enclosed("{", "}") }

func (p *parser) condition() *node { return p.enclosed("(", ")") }

const keywords = "if foreach for while do switch try trap function filter param return exit " +
	"throw break continue begin process end clean dynamicparam class enum using"

func (p *parser) statement() *node {
	p.work.Spend(command.WordCost)
	if p.sees(":") && inName(rune(p.peek(1))) { // a loop's label
		p.until(" \t\n")
		p.skipLines()
	}
	switch word := p.keyword(keywords); word {
	case "":
		return p.chain()
	case "if":
		return p.ifElse()
	case "foreach":
		return p.forEach()
	case "for", "while":
		return tree(loop, "", p.condition(), p.block())
	case "do":
		body := p.block()
		p.keyword("while until")
		return tree(loop, "", body, p.condition())
	case "switch":
		return p.switchOn()
	case "try":
		return p.tryCatch()
	case "trap":
		p.until("{")
		return tree(tryCatch, "", tree(statements, ""), tree(operator, "catch", p.block()))
	case "function", "filter":
		return p.function()
	case "param":
		return p.parameters()
	case "return", "exit", "throw", "break", "continue":
		if p.skip(); p.among(0, "\n;)}") {
			return tree(leave, word)
		}
		return tree(leave, word, p.chain())
	case "class", "enum":
		p.until("{")
		p.balanced('{', '}')
	case "using":
		p.until(";\n")
	default: // a named part of a script block
		return p.block()
	}
	return tree(statements, "")
}

func (p *parser) ifElse() *node {
	n := tree(ifElse, "", p.condition(), p.block())
	for p.keyword("elseif") != "" {
		n.kids = append(n.kids, p.condition(), p.block())
	}
	if p.keyword("else") != "" {
		n.kids = append(n.kids, nil, p.block())
	}
	return n
}

func (p *parser) forEach() *node {
	p.expect("(")
	p.types()
	name := p.variable().text
	p.skipLines()
	if !strings.EqualFold(p.name(), "in") {
		p.fail()
	}
	items := p.statements()
	p.expect(")")
	return tree(forEach, name, items, p.block())
}

func (p *parser) switchOn() *node {
	n := tree(switchOn, "")
	for p.skipLines(); p.take("-"); p.skipLines() {
		n.text = strings.ToLower(p.name())
		if p.skip(); n.text != "" && strings.HasPrefix("file", n.text) {
			n.add(tree(pipeline, "", tree(call, "", tree(bareword, "Get-Content"), p.argument())))
		}
	}
	if n.kids == nil {
		n.add(p.condition())
	}
	p.expect("{")
	for p.skipLines(); !p.done() && !p.sees("}"); p.skipLines() {
		if !p.take(";") {
			n.kids = append(n.kids, p.argument(), p.block())
		}
	}
	p.expect("}")
	return n
}

func (p *parser) tryCatch() *node {
	n := tree(tryCatch, "", p.block())
	for word := p.keyword("catch finally"); word != ""; word = p.keyword("catch finally") {
		for p.types(); p.take(","); {
			p.types()
		}
		n.add(tree(operator, word, p.block()))
	}
	return n
}

func (p *parser) function() *node {
	p.skipLines()
	name := p.until(" \t\n({")
	var declarations []*node
	if p.skipLines(); p.sees("(") {
		declarations = []*node{p.parameters()}
	}
	p.skipLines()
	body := p.scriptBlock()
	body.kids = append(declarations, body.kids...)
	return tree(function, name, body)
}

func (p *parser) scriptBlock() *node {
	start := p.at + len("{")
	n := p.block()
	n.kind = scriptBlock
	if !p.failed {
		n.source = p.code[start : p.at-len("}")]
	}
	return n
}

// types takes the types and attributes before a variable, and returns their names.
func (p *parser) types() string {
	var names []string
	for p.skipLines(); p.sees("["); p.skipLines() {
		names = append(names, strings.ToLower(p.balanced('[', ']')))
	}
	return strings.Join(names, " ")
}

func (p *parser) parameters() *node {
	n := tree(parameters, "")
	p.expect("(")
	for p.skipLines(); !p.done() && !p.sees(")"); p.skipLines() {
		types := p.types()
		one := tree(declared, p.variable().text)
		one.source = types
		if p.skipLines(); p.take("=") {
			one.add(p.expression(false))
		}
		n.add(one)
		p.skipLines()
		p.take(",")
	}
	p.expect(")")
	return n
}

func (p *parser) chain() *node {
	n := tree(chain, "", p.pipeline())
	for op := p.takeAny("&& ||"); op != ""; op = p.takeAny("&& ||") {
		p.skipLines()
		n.add(tree(operator, op, p.pipeline()))
	}
	p.take("&")
	if len(n.kids) == 1 {
		return n.kids[0]
	}
	return n
}

func (p *parser) pipeline() *node {
	n := tree(pipeline, "")
	if start := p.at; p.startsExpression() {
		first := tree(stage, "", p.expression(true))
		p.skip()
		if op := p.takeAny("= += -= *= /= %= ??="); op != "" {
			return tree(assignment, op, first.kids[0], p.assigned())
		}
		for ; p.startsRedirect(); p.skip() {
			first.add(p.redirect())
		}
		isAttribute := first.kids[0].kind == typeName // as before param
		if !isAttribute && !p.among(0, "\n;)}|&") {
			p.fail()
		}
		first.source = strings.TrimSpace(p.code[start:p.at])
		n.add(first)
	} else {
		n.add(p.call())
	}
	for p.takePipe() {
		p.skipLines()
		n.add(p.call())
	}
	return n
}

// assigned parses what follows an equals sign.
func (p *parser) assigned() *node {
	p.work.Descend()
	defer p.work.Ascend()
	p.skipLines()
	return p.statement()
}

// takePipe takes a |, which may also start the next line.
func (p *parser) takePipe() bool {
	start := p.at
	if p.skipLines(); !p.sees("||") && p.take("|") {
		return true
	}
	if !p.failed {
		p.at = start
	}
	return false
}

func (p *parser) call() *node {
	start := p.at
	n := tree(call, "")
	if p.sees("&") || (p.sees(".") && p.among(1, " \t$({'\"")) {
		n.text = p.takeAny("& .")
		p.skip()
	}
	n.add(p.argument())
	for p.skip(); !p.among(0, "\n;)}|&"); p.skip() {
		switch {
		case p.startsRedirect():
			n.add(p.redirect())
		case p.sees("--%") && p.among(3, " \t\n"):
			n.add(tree(parameter, "--%", tree(literal, p.until("\n|")[len("--%"):])))
		default:
			n.add(p.parameterOrArguments())
		}
	}
	n.source = strings.TrimSpace(p.code[start:p.at])
	return n
}

func (p *parser) startsRedirect() bool {
	return p.sees(">") || (p.among(0, "123456*") && p.peek(1) == '>')
}

func (p *parser) redirect() *node {
	n := tree(redirect, p.until(">")+p.takeAny(">&1 >&2 >> >"))
	if !strings.Contains(n.text, "&") {
		p.skip()
		n.add(p.argument())
	}
	return n
}
