package js

import (
	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

// classParts is what a class has beyond a function. Its parent is the proto of its object.
type classParts struct {
	// members are the fields and the private methods, which each instance gets for itself.
	members []member
}

type member struct {
	key  string
	node *syntax.Node
}

func (e *env) class(n *syntax.Node) *object {
	e = newEnv(e.within(e.receiver), new(syntax.Scope), e).named(n.Text)
	parts := &closure{name: n.Text, env: e, home: new(object), class: new(classParts)}
	constructor := special(functionClass, internals{closure: parts})
	constructor.hide("prototype", parts.home.hide("constructor", constructor))
	if n.X != nil {
		constructor.proto = e.object(e.eval(n.X), functionClass)
		parts.home.proto = e.prototypeOf(constructor.proto)
	}
	statics := e.defineMembers(constructor, n)
	e.slots[0] = constructor
	e.initialize(constructor, constructor, statics)
	return constructor
}

// within returns a frame for the parts of a class, which are strict.
func (e *env) within(r *receiver) *frame {
	return &frame{machine: e.machine, receiver: r, module: e.module, strict: true}
}

// defineMembers defines a class's methods, and returns what the class itself has yet to get.
func (e *env) defineMembers(constructor *object, class *syntax.Node) (statics []member) {
	parts := constructor.closure
	for _, n := range class.List {
		if n.Kind == syntax.Block {
			statics = append(statics, member{node: n})
			continue
		}
		key := e.key(n.X)
		if isPrivate(key) {
			if e.privates[key] != nil {
				process.Unmodelled(n.X.Text, "in two classes")
			}
			e.privates[key] = class
		}
		switch deferred := n.Is(syntax.Field) || isPrivate(key); {
		case n.IsConstructor():
			parts.node = n.Y
		case n.Is(syntax.Static) && key == "prototype":
			e.throw("TypeError")
		case deferred && n.Is(syntax.Static):
			statics = append(statics, member{key, n})
		case deferred:
			parts.class.members = append(parts.class.members, member{key, n})
		case n.Is(syntax.Static):
			e.defineMethod(constructor, key, n, true)
		default:
			e.defineMethod(parts.home, key, n, true)
		}
	}
	return statics
}

// initialize gives an instance, or a class itself, its private methods and then its fields.
func (e *env) initialize(o, constructor *object, members []member) {
	e = newEnv(e.within(&receiver{this: o}), new(syntax.Scope), e)
	if o.frozen || (o != constructor && o.class > errorClass) {
		process.Unmodelled("fields of this object")
	}
	for _, one := range members {
		if one.node.Kind == syntax.Property && !one.node.Is(syntax.Field) {
			pair := &accessor{get: constant(e.closure(one.node.Y))} // so it cannot be assigned
			if one.node.Is(syntax.Getter | syntax.Setter) {
				process.Unmodelled("a private accessor")
			}
			o.hide(one.key, pair)
		}
	}
	for _, one := range members {
		if one.node.Kind == syntax.Block {
			e.exec(one.node, "")
		} else if one.node.Is(syntax.Field) {
			o.define(property{one.key, e.evalOptional(one.node.Y), isPrivate(one.key)})
		}
	}
}

func (c *closure) constructs() bool {
	return c.class != nil || !c.node.Is(syntax.Arrow|syntax.Method|syntax.Async|syntax.Generator)
}

// makePrototype gives a plain function its prototype, which few need.
func (o *object) makePrototype() {
	if o.closure.constructs() {
		o.hide("prototype", new(object).hide("constructor", o))
	}
}

// prototypeOf returns what the instances of a function, a class or an error inherit from.
func (m *machine) prototypeOf(constructor *object) *object {
	prototype, is := m.get(constructor, "prototype").(*object)
	if !is || (prototype.class != plainClass && prototype.class != errorClass) {
		process.Unmodelled("the prototype of this function")
	}
	return prototype
}

// construct is new. Under super(), target is the class that new was applied to.
func (m *machine) construct(constructor value, args []value, target *object) value {
	defer m.Nesting.Enter().Leave()
	m.Step()
	if f, is := constructor.(builtin); is {
		process.Unmodelled("new with a built-in", typeOf(f))
	}
	f := as(known(constructor), functionClass)
	switch {
	case f == nil, !f.isHost() && !f.closure.constructs():
		m.throw("TypeError")
	case f.isHost() && f.host.new == nil:
		process.Unmodelled("new", f.host.name)
	case f.isHost():
		made := f.host.new(call{m, nil, args})
		if target != nil {
			m.object(made, errorClass).proto = m.prototypeOf(target)
		}
		return made
	case target == nil:
		target = f
	}
	r := &receiver{this: uninitialized, function: f, newTarget: target}
	c := f.closure
	if f.proto == nil {
		m.adopt(r, &object{proto: m.prototypeOf(target)})
	} else if c.node == nil {
		m.adopt(r, m.construct(f.proto, args, target))
	}
	if c.node != nil && !isUndefined(m.invoke(c, r, args)) {
		process.Unmodelled("a constructor that returns a value")
	}
	return m.initialized(r.this)
}

// adopt makes a new object the this of a constructor.
func (m *machine) adopt(r *receiver, instance value) {
	if r.this != uninitialized {
		m.throw("ReferenceError")
	}
	r.this = instance
	if c := r.function.closure; c.class != nil && len(c.class.members) > 0 {
		c.env.initialize(instance.(*object), r.function, c.class.members)
	}
}

func (e *env) superCall(args []value) value {
	e.adopt(e.receiver, e.construct(e.function.proto, args, e.newTarget))
	return e.this
}

func (e *env) superMember(n *syntax.Node) value {
	this := e.initialized(e.this)
	key := e.key(n.Y)
	if e.function == nil || e.function.closure.home == nil ||
		e.function.closure.home.proto.find(key) == nil {
		process.Unmodelled("super." + key)
	}
	return e.getFrom(e.function.closure.home.proto, this, key)
}
