// Package code reads programs in Python, JavaScript, TypeScript, Ruby, Perl and PHP.
// It works out the values that the text decides, and turns each call that deletes, reads,
// writes, starts a program or runs SQL into the command that would do the same. So a gate
// that is written for rm also judges shutil.rmtree. It runs nothing.
//
// Start at Read. python.go and js.go walk the trees of package syntax, and simple.go reads
// the other languages from their tokens, within the blocks that ruby.go finds. They share the
// values (value.go), the flow of control (this file), and what is known of libraries
// (library.go, methods.go, effects.go, environment.go).
package code

import (
	"maps"
	"slices"
	"strings"

	"hookmux/internal/command"
)

type reader struct{ *command.Analysis }

// New returns the reader of the languages of this package for an analysis.
func New(a *command.Analysis) command.Reader { return reader{a} }

// Read follows a program. One that does not parse runs nothing.
func (r reader) Read(code string) {
	m := &machine{Analysis: r.Analysis, language: r.Language, names: &names{values: fields{}}}
	for _, param := range r.Params {
		m.argv = append(m.argv, text(param.Text))
	}
	r.Language = command.Bash // of what it starts
	r.Stdin = command.Stream{Text: command.Unknown}
	switch m.language {
	case command.Python:
		m.readPython(code)
	case command.JavaScript:
		m.readJS(code)
	case command.Ruby:
		m.readRuby(code)
	default:
		m.readSimply(code)
	}
}

// machine is one run of a program.
type machine struct {
	*command.Analysis
	language command.Language
	argv     []value  // the script, and its arguments
	options  []call   // of add_argument
	missing  []string // the paths at which the tests around this branch have found no file
	inMemory bool     // all models share a database that is in no file

	names    *names
	left     exit
	returned *[]value // what the present function may return
	running  []*value // the functions
}

// names holds the variables of a module or a function.
type names struct {
	values fields
	outer  *names
}

// exit says how far the statements that follow are skipped.
type exit uint8

const (
	stays exit = iota
	leavesRound
	leavesFunction
	leavesProgram
)

// get returns a variable. One that the program does not set stands for itself.
func (m *machine) get(name string) value {
	for n := m.names; n != nil; n = n.outer {
		if v, ok := n.values[name]; ok {
			return v
		}
	}
	return m.named(name)
}

// set gives a variable its value. One of a Ruby object, such as @dir, outlasts the method.
func (m *machine) set(name string, v value) {
	n := m.names
	for strings.HasPrefix(name, "@") && n.outer != nil {
		n = n.outer
	}
	n.values[name] = v
}

// branch runs the side that a condition chooses, or else both. What those disagree on
// becomes unknown.
func (m *machine) branch(condition value, then, otherwise func()) {
	switch condition.truth() {
	case command.Succeeds:
		then()
		return
	case command.Fails:
		otherwise()
		return
	}
	n := m.names
	m.Spend(len(n.values) * command.WordCost)
	before := maps.Clone(n.values)
	m.side(condition, then)
	first, firstLeft := n.values, m.left
	n.values = before
	m.left = stays
	m.side(condition.not(), otherwise)
	switch {
	case firstLeft != stays:
	case m.left != stays:
		n.values = first
	default:
		for name, v := range first {
			if other, ok := n.values[name]; ok {
				v = either(v, other)
			}
			n.values[name] = v
		}
	}
	m.left = min(m.left, firstLeft)
}

// side runs one side of a branch, given the test that holds there.
func (m *machine) side(holds value, body func()) {
	outer := m.missing
	inMemory := m.inMemory
	if holds.negated {
		m.missing = append(outer, holds.sought)
	}
	body()
	m.missing = outer
	m.inMemory = m.inMemory && inMemory // the side may not have run
}

// maybe runs what may not be reached.
func (m *machine) maybe(body func()) { m.branch(unknown(), body, func() {}) }

// mostRounds is for how many items a loop is followed.
const mostRounds = 64

// each runs the body of a loop for the items of a list, or once for an unknown one.
func (m *machine) each(list value, body func(item value)) {
	if list.isEnvironment() {
		list = m.entries(list, "keys")
	}
	if list.kind != aList {
		m.maybe(func() { body(unknown().madeOf(list)) })
		return
	}
	for _, item := range list.items[:min(len(list.items), mostRounds)] {
		body(item)
		if m.left == leavesRound {
			m.left = stays
		}
		if m.left != stays {
			return
		}
	}
}

// function returns one whose body runs among the present variables, at each call.
func (m *machine) function(body func(call)) value {
	outer := m.names
	f := &value{kind: aFunction}
	f.run = func(c call) value {
		const deepest = 12
		if slices.Contains(m.running, f) || len(m.running) == deepest {
			return unknown()
		}
		caller, callersResults := m.names, m.returned
		var results []value
		m.names = &names{values: fields{}, outer: outer}
		m.returned = &results
		m.running = append(m.running, f)
		body(c)
		m.running = m.running[:len(m.running)-1]
		m.names = caller
		m.returned = callersResults
		if m.left != leavesProgram {
			m.left = stays
		}
		if len(results) == 0 {
			return unknown()
		}
		for _, other := range results[1:] {
			results[0] = either(results[0], other)
		}
		return results[0]
	}
	return *f
}

func (m *machine) giveBack(v value) {
	if m.returned != nil {
		*m.returned = append(*m.returned, v)
	}
	m.left = max(m.left, leavesFunction)
}

// attempt runs a try statement: its body, perhaps its handlers, and its end in any case.
func (m *machine) attempt(body, handlers, end func()) {
	body()
	left := m.left
	m.left = stays
	m.maybe(handlers)
	end()
	m.left = max(m.left, left)
}

// logical works out x and y, or else x or y.
func (m *machine) logical(x value, isAnd bool, y func() value) value {
	goesOn := x.truth()
	if !isAnd {
		goesOn = -goesOn
	}
	result := x
	kept := x // what may be the result besides y
	if isAnd {
		kept = unknown()
	}
	m.branch(truth(goesOn), func() { result = y() }, func() {})
	if goesOn == command.Undecided && result.truth() != command.OutcomeOf(!isAnd) {
		return unknown().holding(kept, result)
	}
	if goesOn == command.Undecided {
		return truth(result.truth()).holding(kept)
	}
	return result
}

// choose works out a conditional expression.
func (m *machine) choose(condition value, then, otherwise func() value) value {
	var results []value
	m.branch(condition,
		func() { results = append(results, then()) },
		func() { results = append(results, otherwise()) })
	return either(results[0], results[len(results)-1])
}
