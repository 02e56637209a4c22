package python

import (
	"slices"

	ast "hookmux/internal/syntax/python"
)

// flow is how a statement ends, unless it raises.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning
)

func (f *frame) block(body []ast.Stmt) flow {
	for _, s := range body {
		f.Step()
		f.reach(s)
		if end := f.statement(s); end != onward {
			return end
		}
	}
	return onward
}

func (f *frame) reach(n ast.Node) { f.Reach(f.module.shown, int(n.Position().Line)) }

func (f *frame) statement(s ast.Stmt) flow {
	switch s := s.(type) {
	case *ast.If:
		if f.test(s.Test) {
			return f.block(s.Body)
		}
		return f.block(s.Else)
	case *ast.While:
		return f.loop(s.Body, s.Else, func() bool { return f.test(s.Test) })
	case *ast.For:
		return f.forLoop(s)
	case *ast.Try:
		return f.try(s)
	case *ast.With:
		return f.with(s)
	case *ast.Match:
		return f.match(s)
	case *ast.Return:
		f.result = f.optional(s.Value)
		return returning
	case *ast.Jump:
		switch s.Keyword {
		case "break":
			return breaking
		case "continue":
			return continuing
		}
	default:
		f.simple(s)
	}
	return onward
}

// simple runs a statement after which the next one follows.
func (f *frame) simple(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.ExprStmt:
		if !is[*ast.Constant](s.Value) {
			f.eval(s.Value)
		}
	case *ast.Assign:
		v := f.eval(s.Value)
		for _, target := range s.Targets {
			f.assign(target, v)
		}
	case *ast.Update:
		f.updateTarget(s)
	case *ast.Annotate:
		f.annotate(s)
	case *ast.Delete:
		f.delete(s.Target)
	case *ast.Raise:
		f.raiseStatement(s)
	case *ast.Assert:
		if !f.test(s.Test) {
			f.optional(s.Message)
			f.raise("AssertionError")
		}
	case *ast.Import:
		f.importStatement(s)
	case *ast.Function:
		f.store(s.Name, f.decorated(s.Decorators, func() value { return f.newFunction(s) }))
	case *ast.Class:
		f.store(s.Name, f.decorated(s.Decorators, func() value { return f.newClass(s) }))
	}
}

func (f *frame) decorated(decorators []ast.Expr, define func() value) value {
	if len(decorators) == 0 {
		return define()
	}
	return f.apply(f.eval(decorators[0]), f.decorated(decorators[1:], define))
}

func (f *frame) updateTarget(s *ast.Update) {
	switch t := s.Target.(type) {
	case *ast.Name:
		f.store(t.ID, f.inPlace(s.Op, f.load(t.ID), f.eval(s.Value)))
	case *ast.Attribute:
		object := f.eval(t.Value)
		f.setAttribute(object, t.Name, f.inPlace(s.Op, f.attribute(object, t.Name), f.eval(s.Value)))
	case *ast.Subscript:
		container, key := f.eval(t.Value), f.eval(t.Index)
		f.setItem(container, key, f.inPlace(s.Op, f.item(container, key), f.eval(s.Value)))
	}
}

func (f *frame) annotate(s *ast.Annotate) {
	name, simple := s.Target.(*ast.Name)
	if !simple && (s.Value == nil || f.function == nil) {
		unmodelled("this annotation")
	}
	if s.Value != nil {
		f.assign(s.Target, f.eval(s.Value))
	}
	if f.function == nil {
		annotation := f.annotation(s.Annotation)
		if f.class != nil {
			f.class.annotate(name.ID, s.Annotation, annotation)
		}
	}
}

// loop runs a body for as long as more says so.
func (f *frame) loop(body, otherwise []ast.Stmt, more func() bool) flow {
	for more() {
		switch f.block(body) {
		case breaking:
			return onward
		case returning:
			return returning
		default:
		}
	}
	return f.block(otherwise)
}

func (f *frame) forLoop(s *ast.For) flow {
	iterable := f.eval(s.Iter)
	if members, ok := iterable.(*set); ok && len(members.keys) > 1 {
		return f.unorderedLoop(s, members)
	}
	next := f.iterate(iterable)
	return f.loop(s.Body, s.Else, func() bool {
		item := next()
		if item != nil {
			f.assign(s.Target, item)
		}
		return item != nil
	})
}

func (f *frame) match(s *ast.Match) flow {
	subject := f.eval(s.Subject)
	for _, c := range s.Cases {
		var captured []keyword
		if !f.matches(c.Pattern, subject, &captured) {
			continue
		}
		for _, k := range captured {
			f.store(k.name, k.value)
		}
		if c.Guard == nil || f.test(c.Guard) {
			return f.block(c.Body)
		}
	}
	return onward
}

// matches tries a pattern, and collects what it would bind.
func (f *frame) matches(p *ast.Pattern, v value, captured *[]keyword) bool {
	each := func(items []value) bool {
		return slices.EqualFunc(p.Items, items, func(p *ast.Pattern, v value) bool {
			return f.matches(p, v, captured)
		})
	}
	if p.Kind >= ast.MatchSequence && !data(v) {
		unmodelled("a pattern on " + v.typeName())
	}
	switch p.Kind {
	case ast.MatchAs:
		if p.Name != "" {
			*captured = append(*captured, keyword{p.Name, v})
		}
		return p.Items == nil || each([]value{v})
	case ast.MatchValue:
		if constant, ok := p.Value.(*ast.Constant); ok && constant.Kind <= ast.False {
			return identical(v, f.eval(constant))
		}
		return f.equal(v, f.eval(p.Value))
	case ast.MatchOr:
		return slices.ContainsFunc(p.Items, func(p *ast.Pattern) bool {
			return f.matches(p, v, captured)
		})
	case ast.MatchSequence:
		items, ok := sequence(v)
		star := slices.IndexFunc(p.Items, func(p *ast.Pattern) bool { return p.Kind == ast.MatchStar })
		if end := star + 1 + len(items) - len(p.Items); star >= 0 && end >= star {
			f.Spend(16 * len(items))
			rest := &list{slices.Clone(items[star:end])}
			items = slices.Concat(items[:star], []value{rest}, items[end:])
		}
		return ok && each(items)
	case ast.MatchStar:
		return f.matches(&ast.Pattern{Name: p.Name}, v, captured)
	case ast.MatchMapping:
		d, ok := v.(*dict)
		if p.Name != "" {
			unmodelled("** in a pattern")
		}
		var items []value
		for i := 0; ok && i < len(p.Keys); i++ {
			items = append(items, f.get(d, f.eval(p.Keys[i])))
			ok = items[i] != nil
		}
		return ok && each(items)
	default:
		if p.Items != nil {
			unmodelled("a class pattern with arguments")
		}
		return f.instanceOf(v, as[builtin](f.eval(p.Value)))
	}
}
