package js

import (
	"slices"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// jump is how a statement ended, if not by reaching its end or by an exception.
type jump struct {
	from   *syntax.Node // a Return, a Break or a Continue; or nil
	result value
}

func (e *env) reach(n *syntax.Node) { e.Reach(e.module.name, n.Line) }

// run runs the statements of a block whose scope e is.
func (e *env) run(statements []*syntax.Node) jump {
	e.hoist(statements)
	return e.runInOrder(statements)
}

func (e *env) runInOrder(statements []*syntax.Node) jump {
	for _, n := range statements {
		if j := e.exec(n, ""); j.from != nil {
			return j
		}
	}
	return jump{}
}

// exec runs one statement, which may have a label.
func (e *env) exec(n *syntax.Node, label string) jump {
	e.Step()
	e.reach(n)
	switch n.Kind {
	case syntax.Empty:
	case syntax.Block:
		return e.enter(n.Scope).run(n.List)
	case syntax.Declaration:
		e.declare(n)
	case syntax.If:
		if truthy(e.eval(n.X)) {
			return e.exec(n.Y, "")
		} else if n.Z != nil {
			return e.exec(n.Z, "")
		}
	case syntax.For:
		return e.enter(n.Scope).forLoop(n, label)
	case syntax.ForEach:
		return e.forEach(n, label)
	case syntax.DoWhile:
		for {
			if j, ends := e.round(n.Y, label); ends || !truthy(e.eval(n.X)) {
				return j
			}
		}
	case syntax.Switch:
		return e.choose(n)
	case syntax.Try:
		return e.try(n)
	case syntax.Labelled:
		if j := e.exec(n.X, n.Text); !j.is(syntax.Break, n.Text) {
			return j
		}
	case syntax.Break, syntax.Continue:
		return jump{from: n}
	case syntax.Return:
		return jump{n, e.evalOptional(n.X)}
	case syntax.Throw:
		e.raise(e.eval(n.X))
	default:
		if !n.Is(syntax.Declared) {
			e.eval(n)
		} else if n.Kind == syntax.Class {
			e.slots[e.scope.Index(n.Text)] = e.class(n)
		}
	}
	return jump{}
}

func (j jump) is(kind syntax.Kind, label string) bool {
	return j.from != nil && j.from.Kind == kind && j.from.Text == label
}

func (e *env) declare(n *syntax.Node) {
	for _, one := range n.List {
		if one.Y != nil || n.Text != "var" {
			e.bind(one.X, e.evalOptional(one.Y), n.Text != "var")
		}
	}
}

// round runs the body of a loop, and reports whether the loop ends, and how.
func (e *env) round(body *syntax.Node, label string) (j jump, ends bool) {
	j = e.exec(body, "")
	switch {
	case j.from == nil, j.is(syntax.Continue, ""), j.is(syntax.Continue, label):
		return jump{}, false
	case j.is(syntax.Break, ""):
		return jump{}, true
	}
	return j, true
}

func (e *env) forLoop(n *syntax.Node, label string) jump {
	if n.X != nil {
		e.exec(n.X, "")
	}
	for first := true; ; first = false {
		if len(n.Scope.Variables) > 0 { // a closure keeps the variables of its own round
			e = &env{e.frame, e.scope, slices.Clone(e.slots), e.parent}
		}
		if !first {
			e.evalOptional(n.Z)
		}
		if n.Y != nil && !truthy(e.eval(n.Y)) {
			return jump{}
		}
		if j, ends := e.round(n.List[0], label); ends {
			return j
		}
	}
}

func (e *env) forEach(n *syntax.Node, label string) jump {
	var next func() (value, bool)
	switch subject := e.enter(n.Scope).eval(n.Y); {
	case n.Is(syntax.Async):
		return e.forAwait(n, subject, label)
	case n.Text == "in":
		next = e.enumerate(subject)
	default:
		next = e.iterator(subject)
	}
	j, _ := e.rounds(n, next, label)
	return j
}

// rounds runs the body of a ForEach for each value, and reports whether it got through them all.
func (e *env) rounds(n *syntax.Node, next func() (value, bool), label string) (j jump, all bool) {
	for v, more := next(); more; v, more = next() {
		inner := e.enter(n.Scope)
		if n.X.Kind == syntax.Declaration {
			inner.bind(n.X.List[0].X, v, n.X.Text != "var")
		} else {
			inner.bind(n.X, v, false)
		}
		if j, ends := inner.round(n.Z, label); ends {
			return j, false
		}
	}
	return jump{}, true
}

// enumerate returns the keys that for-in visits.
func (m *machine) enumerate(v value) func() (value, bool) {
	var keys []string
	if !nullish(v) {
		keys = m.keys(v)
	}
	if o, is := v.(*object); is && o.proto != nil {
		process.Unmodelled("for-in on an object that has a prototype")
	}
	return func() (value, bool) {
		for len(keys) > 0 {
			key := keys[0]
			keys = keys[1:]
			if m.hasOwn(v, key) {
				return str(key), true
			}
		}
		return nil, false
	}
}

func (e *env) choose(n *syntax.Node) jump {
	subject := e.eval(n.X)
	e = e.enter(n.Scope)
	for _, clause := range n.List {
		e.hoist(clause.List)
	}
	first := slices.IndexFunc(n.List, func(clause *syntax.Node) bool {
		return clause.X != nil && identical(subject, e.eval(clause.X))
	})
	if first < 0 {
		first = slices.IndexFunc(n.List, func(clause *syntax.Node) bool { return clause.X == nil })
	}
	for i := first; i >= 0 && i < len(n.List); i++ {
		if j := e.runInOrder(n.List[i].List); j.is(syntax.Break, "") {
			break
		} else if j.from != nil {
			return j
		}
	}
	return jump{}
}

func (e *env) try(n *syntax.Node) (j jump) {
	thrown := catch(func() { j = e.exec(n.X, "") })
	if thrown != nil && n.Y != nil {
		caught := thrown.value
		thrown = catch(func() {
			inner := e.enter(n.Y.Scope)
			if n.Y.X != nil {
				inner.bind(n.Y.X, caught, true)
			}
			j = inner.exec(n.Y.Y, "")
		})
	}
	if n.Z != nil {
		if last := e.exec(n.Z, ""); last.from != nil {
			return last
		}
	}
	if thrown != nil {
		panic(thrown)
	}
	return j
}
