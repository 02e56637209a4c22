package code

import (
	"strings"

	"hookmux/internal/command"
)

// Ruby's blocks are told by their indentation, and simple.go reads each of their lines.
// What is not indented is taken to be reached.

// clause is a line, with those that are indented below it.
type clause struct {
	line string
	body []clause
}

// deferredBlocks run only if a framework chooses them.
const deferredBlocks = "task namespace get post put patch delete command " +
	"describe RSpec.describe test setup teardown"

func (m *machine) readRuby(code string) {
	lines := m.rubyLines(code)
	m.rubyBlock(m.outline(&lines, 0))
}

// outline takes the lines that are indented by at least so much.
func (m *machine) outline(lines *[]string, least int) (block []clause) {
	m.Descend()
	defer m.Ascend()
	for len(*lines) > 0 {
		line := strings.TrimLeft((*lines)[0], " \t")
		indent := len((*lines)[0]) - len(line)
		if indent < least {
			break
		}
		*lines = (*lines)[1:]
		block = append(block, asMethod(clause{line, m.outline(lines, indent+1)}))
	}
	return block
}

// asMethod gives the usual form to a method that is on one line, or is marked as private.
func asMethod(c clause) clause {
	word, rest := c.keyword()
	if command.Listed("private protected", word) && strings.HasPrefix(rest, "def ") {
		c.line = rest
	}
	if c.body != nil || !strings.HasPrefix(c.line, "def ") {
		return c
	}
	heading, body, isWhole := cutOutside(c.line, ";")
	if isWhole {
		body, isWhole = strings.CutSuffix(body, " end")
		isWhole = isWhole && !strings.Contains(body, "end")
	} else if _, parameters := methodName(c.line[len("def "):]); startsWithAny(parameters, "(=") {
		heading, body, isWhole = cutOutside(c.line, " = ")
	}
	if !isWhole {
		return c
	}
	return clause{heading, []clause{{line: strings.Trim(body, "; ")}}}
}

func (c clause) keyword() (word, rest string) {
	s := simple{rest: c.line}
	word = s.name()
	return word, strings.TrimSpace(s.rest)
}

// continues reports whether a clause is a further part of the statement before it.
func (c clause) continues() bool {
	word, _ := c.keyword()
	return command.Listed("elsif else when in rescue ensure", word)
}

// isFlat reports whether a clause opens a block, and has nothing indented below it.
func (c clause) isFlat() bool {
	word, _ := c.keyword()
	_, _, hasBlock := cutOutside(c.line+" ", " do ")
	return c.body == nil && (hasBlock || command.Listed("if unless while until for def", word))
}

func (m *machine) rubyBlock(block []clause) {
	m.Descend()
	defer m.Ascend()
	for flat := false; len(block) > 0 && m.left == stays; {
		end := 1
		for end < len(block) && block[end].continues() {
			end++
		}
		if flat { // it may lie in a block whose end cannot be told
			m.maybe(func() { m.rubyStatement(block[:end]) })
		} else {
			m.rubyStatement(block[:end])
		}
		flat = flat || block[0].isFlat()
		block = block[end:]
	}
}

func (m *machine) rubyStatement(parts []clause) {
	first := parts[0]
	m.Spend(command.WordCost + len(first.line))
	switch word, rest := first.keyword(); {
	case word == "case" && (len(parts) > 1 || first.body != nil):
		m.rubyBranches(m.rubyValue(rest), append(first.body, parts[1:]...))
	case first.body == nil && len(parts) == 1:
		m.rubyLine(first.line)
	case word == "def":
		m.rubyMethod(rest, parts)
	case word == "if", word == "unless":
		m.rubyBranches(unknown(), parts)
	case word == "class", word == "module":
		m.rubyClass(rest, first.body)
	case word == "begin":
		m.rubyBody(parts)
	default:
		m.rubyCall(parts)
	}
}

// rubyBody runs the body of a statement's first clause, and those of rescue and ensure.
func (m *machine) rubyBody(parts []clause) {
	rest := func(isEnsure bool) func() {
		return func() {
			for _, part := range parts[1:] {
				if word, _ := part.keyword(); (word == "ensure") == isEnsure {
					m.maybe(func() { m.rubyBlock(part.body) })
				}
			}
		}
	}
	m.attempt(func() { m.rubyBlock(parts[0].body) }, rest(false), rest(true))
}

// rubyBranches runs the clauses of an if, or those of a case with its subject.
func (m *machine) rubyBranches(subject value, parts []clause) {
	if len(parts) == 0 {
		return
	}
	m.Descend()
	defer m.Ascend()
	word, rest := parts[0].keyword()
	test, sameLine, _ := cutOutside(rest, " then ")
	fits := unknown()
	switch word {
	case "if", "elsif":
		fits = m.rubyTest(test)
	case "unless":
		fits = m.rubyTest(test).not()
	case "when":
		fits = truth(contains(list((&simple{m, test}).arguments("").args...), subject))
	case "else":
		fits = truth(command.Succeeds)
		sameLine = rest
	}
	m.branch(fits, func() {
		m.rubyLine(sameLine)
		m.rubyBlock(parts[0].body)
	}, func() { m.rubyBranches(subject, parts[1:]) })
}

// rubyLine runs a line, which may end in a condition.
func (m *machine) rubyLine(line string) {
	m.Descend()
	defer m.Ascend()
	if _, _, several := cutOutside(line, ";"); several {
		m.readSimply(line)
		return
	}
	if statement, test, ok := cutOutside(line, " if "); ok {
		m.branch(m.rubyTest(test), func() { m.rubyLine(statement) }, func() {})
		return
	}
	if statement, test, ok := cutOutside(line, " unless "); ok {
		m.branch(m.rubyTest(test).not(), func() { m.rubyLine(statement) }, func() {})
		return
	}
	if names, values, ok := cutOutside(line, " = "); ok && isNameList(names) {
		m.rubyUnpack(names, m.rubyValue("["+values+"]"))
		return
	}
	switch word, rest := (clause{line: line}).keyword(); word {
	case "return", "raise":
		m.giveBack(m.rubyValue(rest))
	case "exit", "abort":
		m.readSimply(rest)
		m.left = leavesProgram
	case "next", "break":
		m.left = leavesRound
	default:
		m.readSimply(line)
	}
}

// isNameList reports whether a text is the left side of an assignment such as a, b = ARGV.
func isNameList(names string) bool {
	_, rest := clause{line: names}.keyword()
	return strings.HasPrefix(rest, ",")
}

func (m *machine) rubyUnpack(names string, values value) {
	if len(values.items) == 1 {
		values = values.items[0]
	}
	for i, name := range strings.Split(names, ",") {
		v := unknown()
		if i < len(values.items) {
			v = values.items[i]
		}
		m.set(strings.TrimSpace(name), v)
	}
}

// rubyValue works out a text that is one expression. Anything else is read, and unknown.
func (m *machine) rubyValue(code string) value {
	s := simple{m, code}
	v := s.expression()
	if s.skipBlanks(); s.rest != "" {
		m.readSimply(s.rest)
		return unknown()
	}
	return v
}

func (m *machine) rubyTest(test string) value {
	m.Descend()
	defer m.Ascend()
	m.Spend(len(test))
	if x, y, ok := cutOutside(test, " || "); ok {
		return truth(max(m.rubyTest(x).truth(), m.rubyTest(y).truth()))
	}
	if x, y, ok := cutOutside(test, " && "); ok {
		return truth(min(m.rubyTest(x).truth(), m.rubyTest(y).truth()))
	}
	if x, y, ok := cutOutside(test, " == "); ok {
		return truth(equal(m.rubyValue(x), m.rubyValue(y)))
	}
	if x, y, ok := cutOutside(test, " != "); ok {
		return truth(-equal(m.rubyValue(x), m.rubyValue(y)))
	}
	if x, y, ok := cutOutside(test, " =~ "); ok {
		return m.match(m.rubyValue(y), m.rubyValue(x))
	}
	if negated, ok := strings.CutPrefix(test, "!"); ok {
		return m.rubyTest(negated).not()
	}
	v := m.rubyValue(test)
	if v.kind != aTruth && v.truth() == command.Fails { // "", 0 and [] are true
		return truth(command.Succeeds)
	}
	return v
}

// rubyClass runs the body of a class or a module. Its methods are also known by their names
// alone, since they call each other so.
func (m *machine) rubyClass(heading string, body []clause) {
	m.rubyBlock(body)
	members := fields{}
	for _, member := range body {
		if word, rest := member.keyword(); word == "def" {
			name, _ := methodName(rest)
			members[name] = m.get(name)
		}
	}
	name, _ := clause{line: heading}.keyword()
	class := m.class(members, "initialize")
	members["new"] = value{kind: aFunction, run: class.run}
	m.set(name, value{kind: anObject, fields: members})
}

func methodName(heading string) (name, parameters string) {
	return clause{line: strings.TrimPrefix(heading, "self.")}.keyword()
}

func (m *machine) rubyMethod(heading string, parts []clause) {
	name, parameters := methodName(heading)
	m.set(name, m.function(func(c call) {
		m.rubyBind(strings.TrimSuffix(strings.TrimPrefix(parameters, "("), ")"), c)
		m.rubyBody(parts)
	}))
}

// rubyBind gives the parameters of a method or a block their values.
func (m *machine) rubyBind(parameters string, c call) {
	for i := 0; parameters != ""; i++ {
		var one string
		m.Spend(command.WordCost)
		one, parameters, _ = cutOutside(parameters, ",")
		one, isRest := strings.CutPrefix(strings.TrimSpace(one), "*")
		name, rest := clause{line: one}.keyword()
		v, given := c.named[name]
		switch {
		case given:
		case isRest:
			v = slice(list(c.args...), number(i))
		case i < len(c.args) && !strings.HasPrefix(rest, ":"):
			v = c.args[i]
		default:
			v = m.rubyValue(strings.TrimLeft(rest, ":="))
		}
		m.set(name, v)
	}
}

// rubyCall runs a line with the block that it opens: a loop's, or one that a method is given.
func (m *machine) rubyCall(parts []clause) {
	line := parts[0].line
	head, parameters, ok := cutOutside(line+" ", " do ")
	if !ok {
		head, parameters, _ = cutOutside(line+" ", " { ")
	}
	callee, _, _ := strings.Cut(strings.ReplaceAll(head, "(", " "), " ")
	if command.Listed(deferredBlocks, callee) && !strings.Contains(head, " = ") {
		return
	}
	parameters, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimSpace(parameters), "|"), "|")
	m.rubyYield(head, parameters, func() { m.rubyBody(parts) })
}

// rubyYield runs a block for each item of a list, or else once for what head returns.
func (m *machine) rubyYield(head, parameters string, body func()) {
	dir := m.Dir
	m.each(m.rubyItems(head), func(item value) {
		m.rubyRound(parameters, item)
		body()
	})
	m.Dir = dir // Dir.chdir goes back after its block
}

func (m *machine) rubyItems(head string) value {
	v := m.rubyValue(head)
	if !strings.HasSuffix(head, ".each") && !strings.HasSuffix(head, ".each_pair") &&
		!strings.HasSuffix(head, ".map") {
		return unknown().madeOf(v)
	}
	return v
}

// rubyRound gives a block its item, which several parameters take apart.
func (m *machine) rubyRound(parameters string, item value) {
	args := []value{item}
	if strings.Contains(parameters, ",") {
		args = spread(item)
	}
	m.rubyBind(parameters, call{args: args})
}
