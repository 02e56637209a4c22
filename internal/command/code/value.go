package code

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// value is what an expression comes to. The zero value is unknown.
type value struct {
	kind kind
	// text is that of a string, a path or a number, with command's marks. Of anything
	// opaque it is the way there, as in User.objects.all(), or "".
	text   string
	items  []value
	fields fields
	run    func(call) value

	loose     bool     // the list may have other items than these, or fewer
	inMemory  bool     // it is, or comes from, a database that is in no file
	file      string   // the one from which it was read
	variables []string // those of the environment whose whole values it holds
	sought    string   // it is true if there is a file at this path
	negated   bool     // or else, with sought, if there is none
}

type fields map[string]value

type kind uint8

const (
	opaque kind = iota // a library, or what one returns
	aText
	aPath // pathlib's, or a file that has not been read yet
	aNumber
	aTruth // true has the text "1"; false and null have ""
	aList
	anObject
	aFunction
	aRegex
)

// call is what a function is given.
type call struct {
	name  string // as it is shown
	args  []value
	named fields
	self  *value
}

func unknown() value            { return value{} }
func text(s string) value       { return value{kind: aText, text: s} }
func number(n int) value        { return value{kind: aNumber, text: strconv.Itoa(n)} }
func list(items ...value) value { return value{kind: aList, items: items} }
func object() value             { return value{kind: anObject, fields: fields{}} }

// someOf returns a list of which it is not certain what it has.
func someOf(items ...value) value { return value{kind: aList, items: items, loose: true} }

func truth(o command.Outcome) value {
	switch o {
	case command.Succeeds:
		return value{kind: aTruth, text: "1"}
	case command.Fails:
		return value{kind: aTruth}
	}
	return unknown()
}

func (v value) isText() bool { return v.kind == aText || v.kind == aPath }

// String returns the value as it would stand in a string.
func (v value) String() string {
	if v.isText() || v.kind == aNumber {
		return v.text
	}
	return command.Unknown
}

func (v value) truth() command.Outcome {
	switch v.kind {
	case opaque:
		return command.Undecided
	case aText, aTruth:
		return command.Compare(v.text, "!=", "")
	case aNumber:
		return command.Compare(v.text, "!=", "0")
	case aList:
		if v.loose {
			return command.Undecided
		}
		return command.OutcomeOf(len(v.items) > 0)
	}
	return command.Succeeds
}

// not returns the opposite of a test.
func (v value) not() value {
	if v.sought != "" {
		return value{sought: v.sought, negated: !v.negated}
	}
	return truth(-v.truth())
}

// either returns what covers both values.
func either(x, y value) value {
	isSame := func(a, b value) bool { return a.kind == b.kind && a.text == b.text }
	if isSame(x, y) && slices.EqualFunc(x.items, y.items, isSame) && x.sought == "" {
		return x
	}
	return value{inMemory: x.inMemory || y.inMemory}
}

// arg returns an argument by its place, or by one of its names.
func (c call) arg(i int, names ...string) value {
	if i < len(c.args) {
		return c.args[i]
	}
	return c.option(names...)
}

// option returns a keyword argument, or a member of an object among the arguments.
func (c call) option(names ...string) value {
	for _, name := range names {
		if v, ok := c.named[name]; ok {
			return v
		}
		for _, arg := range c.args {
			if v, ok := arg.fields[name]; ok {
				return v
			}
		}
	}
	return value{kind: aTruth}
}

func (c *call) setOption(name string, v value) {
	if c.named == nil {
		c.named = fields{}
	}
	c.named[name] = v
}

// operate works out a binary operator of any of the languages.
func (m *machine) operate(x value, operator string, y value) value {
	return m.combine(x, operator, y).madeOf(x, y)
}

// madeOf notes that a value holds what others have read from a file.
func (v value) madeOf(others ...value) value {
	for _, other := range others {
		v.file = cmp.Or(v.file, other.file)
	}
	return v
}

// holding notes that a text has others in it, and so their variables.
func (v value) holding(parts ...value) value {
	for _, part := range parts {
		for _, name := range part.variables {
			if !slices.Contains(v.variables, name) {
				v.variables = append(slices.Clip(v.variables), name)
			}
		}
	}
	return v
}

func (m *machine) combine(x value, operator string, y value) value {
	m.Spend(len(x.text) + len(y.text) + (len(x.items)+len(y.items))*command.WordCost)
	m.Spend(len(x.variables) * len(y.variables))
	switch operator {
	case "+":
		if x.kind == aList {
			return list(slices.Concat(x.items, spread(y))...)
		}
		if x.isText() || y.isText() {
			return text(x.String()+y.String()).holding(x, y)
		}
	case "/":
		if x.kind == aPath || y.isText() {
			return value{kind: aPath, text: joinPaths([]value{x, y}, true)}
		}
	case "%":
		if x.kind == aText {
			format := strings.ReplaceAll(x.text, "%d", "%s")
			return text(fill(format, "%s", spread(y))).holding(spread(y)...)
		}
	case "==", "===", "is":
		return truth(equal(x, y))
	case "!=", "!==", "is not":
		return truth(-equal(x, y))
	case "in":
		return truth(contains(y, x))
	case "not in":
		return truth(-contains(y, x))
	case "<", ">", "<=", ">=":
		test := strings.NewReplacer("<=", "-le", ">=", "-ge", "<", "-lt", ">", "-gt").Replace(operator)
		return truth(command.Compare(x.String(), test, y.String()))
	}
	return unknown()
}

func equal(x, y value) command.Outcome {
	if x.kind == opaque || y.kind == opaque || x.kind > aTruth || y.kind > aTruth {
		return command.Undecided
	}
	return command.Compare(x.text, "=", y.text)
}

func contains(whole, part value) command.Outcome {
	if whole.kind != aList {
		return search(whole, part, strings.Contains)
	}
	if whole.loose {
		return command.Undecided
	}
	found := command.Fails
	for _, item := range whole.items {
		found = max(found, equal(item, part))
	}
	return found
}

// spread returns the items of a list, or else the value itself.
func spread(v value) []value {
	if v.kind == aList {
		return v.items
	}
	return []value{v}
}

// fill puts values in the places of a format.
func fill(format, place string, values []value) string {
	parts := strings.Split(format, place)
	for i := 1; i < len(parts); i++ {
		parts[i] = call{args: values}.arg(i-1).String() + parts[i]
	}
	return strings.Join(parts, "")
}

// joinPaths joins the parts of a path. With restarts, one that is absolute starts it anew.
func joinPaths(parts []value, restarts bool) string {
	joined := ""
	for _, part := range parts {
		if s := part.String(); joined == "" || (restarts && strings.HasPrefix(s, "/")) {
			joined = s
		} else {
			joined += "/" + s
		}
	}
	return cmp.Or(joined, ".")
}

// slice returns the items of a list from a place on.
func slice(v, from value) value {
	n, err := strconv.Atoi(from.String())
	if v.kind != aList || err != nil || n < 0 {
		return unknown()
	}
	return list(v.items[min(n, len(v.items)):]...)
}
