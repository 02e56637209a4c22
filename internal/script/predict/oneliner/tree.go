// Package oneliner models the small Python and JavaScript programs with which hooks pick a field.
// Each is parsed whole. An exception ends the prediction, whether or not the program
// would catch it.
package oneliner

import (
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/value"
)

const maxProgram = 8 << 10

// kind is what a node does. Both languages are parsed into the same nodes.
type kind uint8

const (
	literal   kind = iota // value
	variable              // name
	attribute             // parts[0].name
	subscript             // parts[0][parts[1]]
	call                  // parts[0](parts[1:]...)
	keyword               // name=parts[0], among arguments
	list                  // [parts...]
	operator              // parts[0] name parts[1]
	negation              // not parts[0]
	typeName              // typeof parts[0]
	choice                // parts[1] if parts[0] else parts[2]; also the statement
	function              // (name) => parts[0]

	block       // parts...
	declaration // let name = parts[0]
	assignment  // name = parts[0]
	loop        // for name in parts[0]: parts[1]
	stop        // break
	leave       // return
)

type node struct {
	kind     kind
	name     string
	value    value.Value
	parts    []*node
	optional bool // reached by ?.
	fixed    bool // declared const
}

func join(k kind, name string, parts ...*node) *node {
	return &node{kind: k, name: name, parts: parts}
}

func constant(v value.Value) *node { return &node{kind: literal, value: v} }

// object is what an expression gives: JSON, or something of the language's own.
type object struct {
	value.Value
	builtin string // its path, such as sys.stdin.read
	closure *closure
}

type closure struct {
	function *node
	scope    *scope
}

func text(s string) object { return object{Value: value.Text(s)} }

func truth(b bool) object { return object{Value: value.Truth(b)} }

// data returns an object that must be JSON.
func (o object) data() value.Value {
	if o.builtin != "" || o.closure != nil {
		process.Unmodelled(o.builtin, "as a value")
	}
	return o.Value
}

// language is what Python and JavaScript do differently.
type language interface {
	global(name string) object
	truthy(o object) bool
	attribute(of object, name string) object
	subscript(of object, key value.Value) object
	call(f object, args []object, named map[string]object) object
	method(of value.Value, name string, args []object) object
	operate(name string, a, b object) object
}
