package powershell

import (
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// startsExpression reports whether a statement is an expression, and no command.
func (p *parser) startsExpression() bool {
	if p.among(0, "$(@'\"[{+!,") || (p.sees("-") && !p.among(1, "-")) || p.sees("--$") {
		return true
	}
	start := p.at
	isNumber := p.number() != "" && p.among(0, wordEnds+"+-*/%.=>]")
	p.at = start
	return isNumber
}

// number takes a number, or nothing. 7z is none.
func (p *parser) number() string {
	start := p.at
	if p.sees(".") && p.among(1, digits) {
		p.at++
	}
	if !p.among(0, digits) {
		return ""
	}
	p.name()
	if p.sees(".") && p.among(1, digits) {
		p.at++
		p.name()
	}
	text := p.code[start:p.at]
	plain := strings.TrimRight(strings.ToLower(text), "kmgtpbdlu")
	if _, err := strconv.ParseFloat(plain, 64); err != nil && !strings.HasPrefix(plain, "0x") {
		p.at = start
		return ""
	}
	return text
}

const digits = "0123456789"

// The levels of the binary operators, from the loosest.
const (
	choosing = iota
	logical
	comparing
	adding
	multiplying
	formatting
	listing
)

// expression parses operands and their operators. Among arguments, a comma is none.
func (p *parser) expression(commas bool) *node { return p.binary(choosing, commas) }

func (p *parser) binary(level int, commas bool) *node {
	if level == listing {
		return p.list(commas)
	}
	first := p.binary(level+1, commas)
	var rest []*node
	for op := p.operator(level); op != ""; op = p.operator(level) {
		rest = append(rest, tree(operator, op, p.binary(level+1, commas)))
	}
	if rest == nil {
		return first
	}
	return tree(binary, "", append([]*node{first}, rest...)...)
}

// operator takes a binary operator of a level, and returns it or "".
func (p *parser) operator(level int) string {
	p.skip()
	start := p.at
	op := ""
	switch {
	case p.sees("-") && command.IsLetter(rune(p.peek(1))):
		p.at++
		op = "-" + strings.ToLower(p.name())
		own := comparing
		if command.Listed("-and -or -xor", op) {
			own = logical
		} else if op == "-f" {
			own = formatting
		}
		if own != level {
			op = ""
		}
	case p.peek(1) == '=' || p.sees("??=") || p.startsRedirect():
	case level == choosing:
		op = p.takeAny("?? ? :")
	case level == adding:
		op = p.takeAny("+ -")
	case level == multiplying:
		op = p.takeAny("* / %")
	case level == formatting:
		op = p.takeAny("..")
	}
	if op == "" {
		p.at = start
	}
	return op
}

func (p *parser) list(commas bool) *node {
	first := p.unary()
	if p.skip(); !commas || !p.sees(",") {
		return first
	}
	n := tree(array, "", first)
	for ; p.take(","); p.skip() {
		n.add(p.unary())
	}
	return n
}

func (p *parser) unary() *node {
	p.work.Spend(command.WordCost)
	p.skipLines()
	var n *node
	switch {
	case p.sees("["):
		n = tree(typeName, strings.ToLower(p.balanced('[', ']')))
		if p.sees("::") || p.sees(".") {
			return p.accesses(n)
		}
		if p.skip(); !p.among(0, "$(@'\"[{!"+digits) && (!p.sees("-") || !p.among(1, digits)) {
			return n
		}
		n.kind = cast
	case p.sees("-") && command.IsLetter(rune(p.peek(1))):
		p.at++
		n = tree(unary, "-"+strings.ToLower(p.name()))
	case p.among(0, "-+!,"):
		n = tree(unary, p.takeAny("++ -- - + ! ,"))
	default:
		n = p.accesses(p.primary())
		if op := p.takeAny("++ --"); op != "" {
			return tree(unary, op, n)
		}
		return n
	}
	p.work.Descend()
	n.add(p.unary())
	p.work.Ascend()
	return n
}

func (p *parser) primary() *node {
	switch {
	case p.sees("("):
		return p.enclosed("(", ")")
	case p.sees("$("):
		return p.enclosed("$(", ")")
	case p.sees("@("):
		return tree(array, "", p.enclosed("@(", ")"))
	case p.sees("@{"):
		return p.hashtable()
	case p.sees("@'") || p.sees(`@"`):
		return p.hereString()
	case p.sees("{"):
		return p.scriptBlock()
	case p.among(0, `'"`):
		return p.quoted()
	case p.startsVariable():
		return p.variable()
	case p.take(command.Unknown):
		return tree(literal, command.Unknown)
	}
	text := p.number()
	if text == "" {
		p.fail()
	}
	return tree(literal, text)
}

func (p *parser) hashtable() *node {
	p.work.Descend()
	defer p.work.Ascend()
	n := tree(hashtable, "")
	p.expect("@{")
	for p.skipLines(); !p.done() && !p.sees("}"); p.skipLines() {
		if p.take(";") {
			continue
		}
		key := tree(literal, p.name())
		if key.text == "" {
			key = p.unary()
		}
		p.expect("=")
		n.kids = append(n.kids, key, p.assigned())
	}
	p.expect("}")
	return n
}

// accesses parses the members, methods and indexes that follow an operand with no space.
func (p *parser) accesses(operand *node) *node {
	n := tree(access, "", operand)
	for {
		startsName := func(at int) bool {
			return command.IsLetter(rune(p.peek(at))) || p.among(at, "_$('\"\n")
		}
		switch {
		case p.takeAny("[ ?[") != "":
			p.work.Descend()
			n.add(tree(index, "", p.expression(true)))
			p.work.Ascend()
			p.expect("]")
		case (p.sees(".") && startsName(1)) || p.sees("::") || (p.sees("?.") && startsName(2)):
			p.takeAny(". :: ?.")
			n.add(p.member())
		case len(n.kids) == 1:
			return operand
		default:
			return n
		}
	}
}

func (p *parser) member() *node {
	p.work.Spend(command.WordCost)
	p.work.Descend()
	defer p.work.Ascend()
	p.skipLines()
	name := tree(literal, p.name())
	if name.text == "" {
		name = p.primary()
	}
	if p.sees("{") && command.Listed("foreach where", strings.ToLower(name.text)) {
		return tree(method, "", name, p.scriptBlock())
	}
	if !p.take("(") {
		return tree(member, "", name)
	}
	n := tree(method, "", name)
	for p.skipLines(); !p.done() && !p.sees(")"); p.skipLines() {
		n.add(p.expression(false))
		p.skipLines()
		p.take(",")
	}
	p.expect(")")
	return n
}
