package js

import (
	"strings"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

const expressionCost = 32

func (e *env) eval(n *syntax.Node) value {
	e.Spend(expressionCost)
	switch n.Kind {
	case syntax.Name:
		return e.read(n.Text)
	case syntax.Keyword:
		return e.keyword(n.Text)
	case syntax.Number:
		if strings.HasSuffix(n.Text, "n") {
			process.Unmodelled("a BigInt")
		}
		return num(parseNumber(strings.ReplaceAll(n.Text, "_", "")))
	case syntax.String:
		return str(literal(n))
	case syntax.Regex:
		return newRegexp(e.regexes[n], n.Text, n.X.Text)
	case syntax.Template:
		return e.template(n)
	case syntax.Array:
		return newArray(e.evalList(n.List)...)
	case syntax.Object:
		return e.objectLiteral(n)
	case syntax.Function:
		return e.functionExpression(n)
	case syntax.Class:
		return e.class(n)
	case syntax.Member:
		v, _ := e.member(n)
		return v
	case syntax.Call:
		return e.callExpression(n)
	case syntax.New:
		constructor := e.eval(n.X)
		args := e.evalList(n.List)
		e.reach(n)
		return e.construct(constructor, args, nil)
	case syntax.Chain:
		if v := e.eval(n.X); v != skipped {
			return v
		}
		return nil
	case syntax.Unary:
		return e.unary(n)
	case syntax.Update:
		return e.update(n)
	case syntax.Binary:
		left := e.eval(n.X)
		if !logical(n.Text) {
			return e.binary(n.Text, left, e.eval(n.Y))
		} else if settles(n.Text, left) {
			return left
		}
		return e.eval(n.Y)
	case syntax.Assign:
		return e.assign(n)
	case syntax.Conditional:
		if truthy(e.eval(n.X)) {
			return e.eval(n.Y)
		}
		return e.eval(n.Z)
	case syntax.Sequence:
		values := e.evalList(n.List)
		return values[len(values)-1]
	case syntax.Await:
		return e.await(e.eval(n.X))
	case syntax.ImportCall:
		return e.importCall(exactString(e.eval(n.X)))
	default:
		process.Unmodelled("an array with holes") // since no generator is ever started
		return nil
	}
}

// evalOptional is eval, with undefined for an expression that is left out.
func (e *env) evalOptional(n *syntax.Node) value {
	if n == nil {
		return nil
	}
	return e.eval(n)
}

func (e *env) evalList(list []*syntax.Node) []value {
	values := make([]value, 0, len(list))
	for _, n := range list {
		if n.Kind == syntax.Spread {
			values = append(values, e.collect(e.eval(n.X))...)
		} else {
			values = append(values, e.eval(n))
		}
	}
	return values
}

func literal(n *syntax.Node) string {
	if n.Is(syntax.Inexact) {
		process.Unmodelled("half a surrogate pair")
	}
	return n.Text
}

func (e *env) keyword(word string) value {
	switch word {
	case "null":
		return null{}
	case "true", "false":
		return boolean(word == "true")
	case "this":
		return e.initialized(e.this)
	case "import.meta":
		return e.importMeta(e.module)
	}
	process.Unmodelled(word)
	return nil
}

func (e *env) template(n *syntax.Node) value {
	raw := n.X != nil
	if raw && !isStringRaw(e, n.X) {
		process.Unmodelled("a tagged template")
	}
	pieces := make([]value, len(n.List))
	for i, piece := range n.List {
		if raw && i%2 == 0 {
			pieces[i] = str(piece.Raw())
		} else if pieces[i] = e.eval(piece); !raw {
			pieces[i] = e.stringOf(pieces[i])
		}
	}
	return e.concat(pieces...)
}

func isStringRaw(e *env, tag *syntax.Node) bool {
	return tag.Kind == syntax.Member && tag.Y.Kind == syntax.String && tag.Y.Text == "raw" &&
		e.eval(tag.X) == e.global("String")
}

// key evaluates the name of a property.
func (e *env) key(n *syntax.Node) string {
	switch {
	case n.Is(syntax.Private):
		return privateKey(n.Text)
	case n.Kind == syntax.String:
		return literal(n)
	}
	key := e.toString(e.eval(n))
	e.Spend(len(key))
	return key
}

func (e *env) objectLiteral(n *syntax.Node) *object {
	o := &object{properties: make([]property, 0, len(n.List))}
	for _, item := range n.List {
		if item.Kind == syntax.Spread {
			e.copyProperties(o, e.eval(item.X), nil)
			continue
		}
		key := e.key(item.X)
		switch {
		case key == "__proto__":
			process.Unmodelled(key)
		case item.Y.Is(syntax.Method):
			e.defineMethod(o, key, item, false)
		default:
			o.put(key, e.eval(item.Y))
		}
	}
	return o
}

func isSuper(n *syntax.Node) bool { return n.Kind == syntax.Keyword && n.Text == "super" }

// member reads a property, and also returns the value that has it.
func (e *env) member(n *syntax.Node) (v, owner value) {
	if isSuper(n.X) {
		return e.superMember(n), e.this
	}
	owner = e.eval(n.X)
	if owner == skipped || (n.Is(syntax.Optional) && nullish(owner)) {
		return skipped, nil
	}
	var key string
	if n.Y.Is(syntax.Private) || n.Y.Kind == syntax.String {
		key = e.key(n.Y)
	} else {
		key = e.keyOf(owner, e.eval(n.Y))
	}
	e.reach(n)
	requirePrivate(owner, key)
	return e.get(owner, key), owner
}

// requirePrivate gives up on a private name that an object lacks.
func requirePrivate(owner value, key string) {
	if o, is := owner.(*object); isPrivate(key) && (!is || o.own(key) == nil) {
		process.GiveUp("uses", key[1:], "on an object that lacks it")
	}
}

func (e *env) callExpression(n *syntax.Node) value {
	var function, this value
	switch {
	case isSuper(n.X):
		return e.superCall(e.evalList(n.List))
	case n.X.Kind == syntax.Member:
		function, this = e.member(n.X)
	case n.X.Kind == syntax.Chain:
		process.Unmodelled("a call of an optional chain in brackets")
	default:
		function = e.eval(n.X)
	}
	if function == skipped || (n.Is(syntax.Optional) && nullish(function)) {
		return skipped
	}
	args := e.evalList(n.List)
	e.reach(n)
	result := e.call(function, this, args...)
	e.reach(n)
	return result
}

// place is a variable, or a property of an owner.
type place struct {
	*env
	isVariable bool
	owner      value
	name       string
}

func (e *env) locate(n *syntax.Node) place {
	if n.Kind == syntax.Name {
		return place{env: e, isVariable: true, name: n.Text}
	}
	p := place{env: e, owner: e.eval(n.X)}
	if n.Y.Kind == syntax.String {
		p.name = e.key(n.Y)
	} else if key := e.eval(n.Y); isPrimitive(key) {
		p.name = e.toString(key)
		e.Spend(len(p.name))
	} else {
		process.Unmodelled("an object as the name of a property")
	}
	requirePrivate(p.owner, p.name)
	return p
}

func (p place) load() value {
	if p.isVariable {
		return p.read(p.name)
	}
	return p.get(p.owner, p.name)
}

func (p place) store(v value) {
	if p.isVariable {
		p.write(p.name, v)
	} else {
		p.set(p.owner, p.name, v)
	}
}

func (e *env) assign(n *syntax.Node) (v value) {
	if n.X.Kind == syntax.Array || n.X.Kind == syntax.Object {
		v = e.eval(n.Y)
		e.bind(n.X, v, false)
		return v
	}
	target := e.locate(n.X)
	switch operator := strings.TrimSuffix(n.Text, "="); {
	case operator == "":
		v = e.eval(n.Y)
	case logical(operator):
		if v = target.load(); settles(operator, v) {
			return v
		}
		v = e.eval(n.Y)
	default:
		v = e.binary(operator, target.load(), e.eval(n.Y))
	}
	target.store(v)
	return v
}

func (e *env) update(n *syntax.Node) value {
	target := e.locate(n.X)
	before := num(e.toNumber(target.load()))
	after := e.binary(n.Text[:1], before, num(1))
	target.store(after)
	if n.Is(syntax.Postfix) {
		return before
	}
	return after
}
