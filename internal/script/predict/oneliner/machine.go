package oneliner

import (
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/value"
)

type scope struct {
	names map[string]*binding
	outer *scope
}

type binding struct {
	object
	fixed, pending bool // pending: its declaration has not been reached
}

type flow uint8

const (
	onward flow = iota
	breaking
	returning
)

// exit unwinds the evaluator when the program ends itself.
type exit int

// machine evaluates nodes.
type machine struct {
	*process.Process
	language
	scope  *scope
	flow   flow
	depth  process.Depth
	argv   []string
	guards int // the try blocks that are running
}

// guard runs a program, and returns its exit status.
func guard(program func()) (status int) {
	defer func() {
		cause := recover()
		if code, exits := cause.(exit); exits {
			status = int(code)
		} else if cause != nil {
			panic(cause)
		}
	}()
	program()
	return 0
}

func exitWith(args []object) {
	code := 0
	if len(args) > 0 {
		code = args[0].data().Int()
	}
	if len(args) > 1 || code < 0 || code > 255 {
		raise()
	}
	panic(exit(code))
}

func raise() { process.GiveUp("has a one-liner that may raise an exception") }

func (m *machine) find(name string) *binding {
	for s := m.scope; s != nil; s = s.outer {
		if b := s.names[name]; b != nil {
			if b.pending {
				raise()
			}
			return b
		}
	}
	return nil
}

func (m *machine) eval(n *node) object {
	defer m.depth.Enter().Leave()
	m.Step()
	switch n.kind {
	case literal:
		return object{Value: n.value}
	case variable:
		if b := m.find(n.name); b != nil {
			return b.object
		}
		return m.global(n.name)
	case attribute, subscript, call:
		result, _ := m.chain(n)
		return result
	case list:
		items := make([]value.Value, len(n.parts))
		for i, part := range n.parts {
			items[i] = m.eval(part).data()
		}
		return object{Value: value.List(items)}
	case operator:
		return m.binary(n)
	case negation:
		return truth(!m.truthy(m.eval(n.parts[0])))
	case typeName:
		return m.operate("typeof", m.eval(n.parts[0]), object{})
	case choice:
		if m.truthy(m.eval(n.parts[0])) {
			return m.eval(n.parts[1])
		}
		return m.eval(n.parts[2])
	case function:
		return object{closure: &closure{n, m.scope}}
	}
	m.execute(n)
	return undefined()
}

func undefined() object { return object{builtin: "undefined"} }

func (o object) nullish() bool {
	return o.builtin == "undefined" || (o.builtin == "" && o.closure == nil && o.Kind == value.Null)
}

func (m *machine) binary(n *node) object {
	a := m.eval(n.parts[0])
	switch n.name {
	case "or", "and":
		if m.truthy(a) == (n.name == "or") {
			return a
		}
		return m.eval(n.parts[1])
	case "??":
		if !a.nullish() {
			return a
		}
		return m.eval(n.parts[1])
	}
	b := m.eval(n.parts[1])
	m.Spend(len(a.Text) + len(b.Text) + 16*len(b.Items))
	return m.operate(n.name, a, b)
}

// chain evaluates a.b, a[b] and a(b). It reports whether ?. has cut the chain short.
func (m *machine) chain(n *node) (result object, cut bool) {
	if n.kind != attribute && n.kind != subscript && n.kind != call {
		return m.eval(n), false
	}
	link := n
	if n.kind == call && n.parts[0].kind == attribute {
		link = n.parts[0]
	}
	base, cut := m.chain(link.parts[0])
	m.Spend(len(base.Text) + 16*len(base.Items))
	switch {
	case cut, link.optional && base.nullish():
		return undefined(), true
	case n.kind == attribute:
		return m.attribute(base, n.name), false
	case n.kind == subscript:
		return m.subscript(base, m.eval(n.parts[1]).data()), false
	}
	var args []object
	named := map[string]object{}
	for _, part := range n.parts[1:] {
		if part.kind == keyword {
			named[part.name] = m.eval(part.parts[0])
		} else {
			args = append(args, m.eval(part))
		}
	}
	switch {
	case link == n:
		return m.call(base, args, named), false
	case base.builtin == "" && len(named) == 0:
		return m.method(base.data(), link.name, args), false
	}
	return m.call(m.attribute(base, link.name), args, named), false
}

func (m *machine) execute(n *node) {
	switch n.kind {
	case block:
		m.block(n)
	case declaration:
		m.scope.names[n.name] = &binding{object: m.eval(n.parts[0]), fixed: n.fixed}
	case assignment:
		result := m.eval(n.parts[0])
		b := m.find(n.name)
		if b == nil || b.fixed {
			raise()
		}
		b.object = result
	case loop:
		m.loop(n)
	case stop:
		m.flow = breaking
	case leave:
		m.flow = returning
	default:
		raise()
	}
}

// The names of special blocks.
const (
	scoped  = "{"   // it has variables of its own, as in JavaScript
	guarded = "try" // of Python
)

func (m *machine) block(n *node) {
	outer := m.scope
	if n.name == scoped {
		m.scope = &scope{map[string]*binding{}, outer}
		for _, part := range n.parts {
			if part.kind == declaration {
				m.scope.names[part.name] = &binding{pending: true}
			}
		}
	}
	guards := m.guards
	if n.name == guarded {
		m.guards++
	}
	for _, part := range n.parts {
		if m.flow == onward {
			m.eval(part)
		}
	}
	m.scope = outer
	m.guards = guards
}

func (m *machine) loop(n *node) {
	items := m.eval(n.parts[0]).data()
	outer := m.scope
	if items.Kind != value.Array {
		process.Unmodelled("a loop over anything but a list")
	}
	for _, item := range items.Items {
		if m.flow != onward {
			break
		}
		if n.parts[1].name == scoped {
			m.scope = &scope{map[string]*binding{}, outer}
		}
		m.scope.names[n.name] = &binding{object{Value: item}, n.fixed, false}
		m.eval(n.parts[1])
	}
	m.scope = outer
	if m.flow == breaking {
		m.flow = onward
	}
}
