package js

import (
	"slices"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// env is the variables of one scope as it runs. It is what evaluates the tree.
type env struct {
	*frame
	scope  *syntax.Scope
	slots  []value // one for each variable: its value, or a marker or an alias
	parent *env
}

// frame is one call of a function, or the top level of a module.
type frame struct {
	*machine
	*receiver
	module    *module
	strict    bool
	coroutine *coroutine // if it may await
}

// receiver is what a function shares with the arrows inside it.
type receiver struct {
	this      value   // uninitialized before super()
	function  *object // that is running
	newTarget *object
}

// marker stands where a value could, and never reaches the script.
type marker uint8

const (
	uninitialized marker = iota // a let or const before its declaration
	unassigned                  // a var of node -e, which is still the global of its name
	skipped                     // the rest of a chain, after a ?. that met nothing
)

// alias is a variable of another module.
type alias struct{ slot *value }

func (marker) isValue() {}
func (alias) isValue()  {}

// enter returns the env of an inner scope.
func (e *env) enter(scope *syntax.Scope) *env {
	if len(scope.Variables) == 0 && len(scope.Leaked) == 0 {
		return e
	}
	return newEnv(e.frame, scope, e)
}

func newEnv(f *frame, scope *syntax.Scope, parent *env) *env {
	f.Spend(64 + 16*len(scope.Variables))
	e := &env{f, scope, make([]value, len(scope.Variables)), parent}
	for i, variable := range scope.Variables {
		if variable.Form != syntax.Var {
			e.slots[i] = uninitialized
		}
	}
	return e
}

// enterBody is enter, for the body of a function whose parameters e holds.
func (e *env) enterBody(body *syntax.Node) *env {
	inner := e.enter(body.Scope)
	for i, variable := range body.Scope.Variables {
		if parameter := e.scope.Index(variable.Name); parameter >= 0 {
			inner.slots[i] = e.slots[parameter]
		}
	}
	return inner
}

// named returns an env in which a function or a class sees its own name.
func (e *env) named(name string) *env {
	return e.enter(&syntax.Scope{Variables: []syntax.Variable{{Name: name, Form: syntax.Const}}})
}

// hoist defines the functions that some statements declare.
func (e *env) hoist(statements []*syntax.Node) {
	for _, n := range statements {
		if n.Kind == syntax.Function && n.Is(syntax.Declared) {
			e.slots[e.scope.Index(n.Text)] = e.closure(n)
		}
	}
}

// lookup returns the env that has a variable, and its place there. The env is nil for a global.
func (e *env) lookup(name string) (owner *env, index int) {
	for owner = e; owner != nil; owner = owner.parent {
		e.Spend(len(owner.slots))
		if slices.Contains(owner.scope.Leaked, name) {
			process.Unmodelled("the function", name, "outside its block")
		}
		if index = owner.scope.Index(name); index >= 0 {
			return owner, index
		}
	}
	return nil, 0
}

func (e *env) read(name string) value {
	owner, index := e.lookup(name)
	if owner == nil || owner.slots[index] == unassigned {
		return e.readGlobal(name)
	}
	if imported, is := owner.slots[index].(alias); is {
		return e.initialized(*imported.slot)
	}
	return e.initialized(owner.slots[index])
}

func (m *machine) initialized(v value) value {
	if v == uninitialized {
		m.throw("ReferenceError")
	}
	return v
}

func (e *env) write(name string, v value) {
	owner, index := e.lookup(name)
	switch {
	case owner == nil:
		if e.strict || e.readOnlyGlobal(name) {
			process.Unmodelled("an assignment to the global", name)
		}
		e.checkNotShared(name)
		e.implicit.put(name, v)
	case owner.scope.Variables[index].Form == syntax.Const:
		process.GiveUp("assigns to the constant", name)
	default:
		e.initialized(owner.slots[index])
		owner.slots[index] = v
	}
}

// bind puts a value into a place or a pattern. With declaring, that is a first value.
func (e *env) bind(target *syntax.Node, v value, declaring bool) {
	switch target.Kind {
	case syntax.Name:
		if declaring {
			e.slots[e.scope.Index(target.Text)] = v
		} else {
			e.write(target.Text, v)
		}
	case syntax.Assign:
		if isUndefined(v) {
			v = e.eval(target.Y)
		}
		e.bind(target.X, v, declaring)
	case syntax.Array:
		e.bindArray(target, v, declaring)
	case syntax.Object:
		e.bindObject(target, v, declaring)
	case syntax.Member:
		// In a pattern, Node evaluates the place before the value, which is the same if it only reads.
		if !onlyReads(target) {
			process.Unmodelled("this place in a pattern")
		}
		e.locate(target).store(v)
	default:
	}
}

// onlyReads reports whether evaluating a tree changes no variable and calls nothing by name.
func onlyReads(tree *syntax.Node) bool {
	for n := range tree.All() {
		switch n.Kind {
		case syntax.Assign, syntax.Update, syntax.Call, syntax.New, syntax.Await, syntax.Template,
			syntax.Throw, syntax.ImportCall:
			return false
		default:
		}
	}
	return true
}

func (e *env) bindArray(pattern *syntax.Node, v value, declaring bool) {
	next := e.iterator(v)
	for _, element := range pattern.List {
		if element.Kind == syntax.Spread {
			e.bind(element.X, newArray(e.drain(next)...), declaring)
		} else {
			item, _ := next()
			e.bind(element, item, declaring)
		}
	}
}

func (e *env) bindObject(pattern *syntax.Node, v value, declaring bool) {
	if nullish(v) {
		e.throw("TypeError")
	}
	var taken []string
	for _, element := range pattern.List {
		if element.Kind == syntax.Spread {
			rest := new(object)
			e.copyProperties(rest, v, taken)
			e.bind(element.X, rest, declaring)
			continue
		}
		key := e.key(element.X)
		taken = append(taken, key)
		e.bind(element.Y, e.get(v, key), declaring)
	}
}

// copyProperties spreads a value into an object, but for some keys.
func (m *machine) copyProperties(to *object, from value, except []string) {
	if nullish(from) || from == str("") {
		return
	}
	for _, key := range m.keys(from) {
		if !slices.Contains(except, key) && m.hasOwn(from, key) {
			to.put(key, m.get(from, key))
		}
	}
}
