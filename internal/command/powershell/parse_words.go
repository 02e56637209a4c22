package powershell

import (
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// wordEnds are the bytes before which a word of a command ends.
const wordEnds = " \t\f\v\n;|&(){},"

// parameterOrArguments parses -Name, -Name:VALUE, or arguments with commas between them.
func (p *parser) parameterOrArguments() *node {
	if start := p.at; p.sees("-") && command.IsLetter(rune(p.peek(1))) {
		p.at++
		name := "-" + p.name()
		if p.take(":") {
			p.skip()
			return tree(parameter, name, p.arguments())
		}
		if p.among(0, wordEnds) && !p.sees(",") {
			return tree(parameter, name)
		}
		p.at = start
	}
	return p.arguments()
}

func (p *parser) arguments() *node {
	list := tree(array, "", p.argument())
	for p.skip(); p.take(","); p.skip() {
		p.skipLines()
		list.add(p.argument())
	}
	if len(list.kids) == 1 {
		return list.kids[0]
	}
	return list
}

// argument parses one word of a command. One that starts with a quote or a bracket ends
// with it, so "a"b is two.
func (p *parser) argument() *node {
	p.work.Spend(command.WordCost)
	start := p.at
	switch {
	case p.among(0, "({'\"") || p.sees("$(") || (p.sees("@") && p.among(1, "({'\"")):
		return p.accesses(p.primary())
	case p.sees("@") && inName(rune(p.peek(1))):
		p.at++
		if name := p.name(); p.among(0, wordEnds) {
			return tree(splat, name)
		}
	case p.startsVariable():
		v := p.variable()
		if n := p.accesses(v); n != v || p.among(0, wordEnds+">") {
			return n
		}
	case p.among(0, wordEnds+"<"):
		p.fail()
		return tree(literal, "")
	}
	p.at = start
	return p.bareword()
}

func (p *parser) bareword() *node {
	start := p.at
	n := tree(interpolated, "")
	for !p.among(0, wordEnds) && !p.sees("`\n") {
		if p.among(0, `'"`) {
			n.add(p.quoted())
		} else {
			n.add(p.part(wordEnds + `'"`))
		}
	}
	if text := p.code[start:p.at]; !strings.ContainsAny(text, "$`'\"") {
		return tree(bareword, text)
	}
	return n
}

// part parses one piece of expandable text: an escape, a variable, $(...), or the plain
// text before one of those or of some other bytes.
func (p *parser) part(ends string) *node {
	p.work.Spend(command.PointerCost)
	start := p.at
	switch {
	case p.take("`"):
		return tree(literal, p.escaped())
	case p.sees("$("):
		return p.enclosed("$(", ")")
	case p.startsVariable():
		return p.variable()
	}
	p.at++
	p.until(ends + "$`")
	return tree(literal, p.code[start:p.at])
}

// escaped takes what follows a backtick.
func (p *parser) escaped() string {
	if p.done() {
		return "`"
	}
	if p.take("u{") {
		code, _ := strconv.ParseUint(p.until("}"), 16, 21)
		p.expect("}")
		return string(rune(code))
	}
	p.at++
	if i := strings.IndexByte("0abefnrtv", p.code[p.at-1]); i >= 0 {
		return "\x00\a\b\x1b\f\n\r\t\v"[i : i+1]
	}
	return p.code[p.at-1 : p.at]
}

// quoted parses a string. In it, a doubled quote stands for one.
func (p *parser) quoted() *node {
	quote := p.takeAny(`' "`)
	n := tree(interpolated, "")
	for !p.done() {
		switch {
		case p.take(quote + quote):
			n.add(tree(literal, quote))
		case p.take(quote):
			return n
		case quote == "'":
			n.add(tree(literal, p.until(quote)))
		default:
			n.add(p.part(quote))
		}
	}
	p.fail()
	return n
}

// hereString parses the lines between @' and '@, or between @" and "@.
func (p *parser) hereString() *node {
	quote := p.takeAny(`@' @"`)[1:]
	end := "\n" + quote + "@"
	n := tree(interpolated, "")
	if strings.TrimSpace(p.until("\n")) != "" {
		p.fail()
	}
	if !p.sees(end) {
		p.take("\n")
	}
	for !p.done() {
		switch start := p.at; {
		case p.take(end):
			return n
		case quote == "'":
			p.at++
			p.until("\n")
			n.add(tree(literal, p.code[start:p.at]))
		case p.sees("`" + end):
			p.at++
		default:
			n.add(p.part("\n"))
		}
	}
	p.fail()
	return n
}

func (p *parser) startsVariable() bool {
	return p.sees("$") && (inName(rune(p.peek(1))) || p.among(1, "{$?^")) &&
		!command.IsMarked(p.rest()[:min(len("$"+command.Unknown), len(p.rest()))])
}

func (p *parser) variable() *node {
	p.expect("$")
	start := p.at
	switch {
	case p.take("{"):
		name := p.until("}")
		p.expect("}")
		return tree(variable, name)
	case p.takeAny("$ ? ^") != "":
	case p.name() != "" && p.sees(":") && inName(rune(p.peek(1))):
		p.at++
		p.name()
	}
	return tree(variable, p.code[start:p.at])
}
