package js

import (
	"slices"

	lexer "github.com/tdewolff/parse/v2/js"
)

const maxVariables = 1000 // of one scope, which is searched from end to end

// openScope is a scope whose end has not been reached.
type openScope struct {
	Scope
	parent     *openScope
	body       bool     // of a function or a file, where var declarations end up
	parameters *Scope   // of the function or the catch clause whose body it is
	crossed    []string // the var declarations that have passed through
}

func (p *parser) open() *Scope {
	p.scope = &openScope{parent: p.scope}
	return &p.scope.Scope
}

func (p *parser) openBody(parameters *Scope) *Scope {
	scope := p.open()
	p.scope.body = true
	p.scope.parameters = parameters
	return scope
}

func (p *parser) close() { p.scope = p.scope.parent }

func (s *openScope) hasParameter(name string) bool {
	return s.parameters != nil && s.parameters.Index(name) >= 0
}

// declare adds a variable to the scope that it belongs to.
// A var that repeats a parameter is added too, and starts with the parameter's value.
func (p *parser) declare(name string, form Form) {
	p.checkAssignable(name)
	s := p.scope
	for ; form == Var && !s.body; s = s.parent {
		if s.Index(name) >= 0 {
			p.fail(name, "is declared twice")
		}
		if !slices.Contains(s.crossed, name) {
			s.crossed = append(s.crossed, name)
		}
	}
	i := s.Index(name)
	switch {
	case i >= 0 && form == Var && s.Variables[i].Form == Var:
		return
	case i >= 0 && p.typed(): // an overload, or a type's namesake
		return
	case i >= 0, form != Var && (s.hasParameter(name) || slices.Contains(s.crossed, name)):
		p.fail(name, "is declared twice")
	case len(s.Variables) == maxVariables:
		p.fail("so many variables are not supported")
	}
	s.Variables = append(s.Variables, Variable{name, form})
}

func (p *parser) declareFunction(name string) {
	if p.scope.body && (p.goal != Module || !p.topLevel) {
		p.declare(name, Var)
		return
	}
	p.declare(name, Let)
	if !p.strict {
		s := p.scope
		for !s.body {
			s = s.parent
		}
		s.Leaked = append(s.Leaked, name)
	}
}

// name reads the name of a variable or a label.
func (p *parser) name() *Node {
	if !lexer.IsIdentifier(p.kind) {
		p.unexpected()
	}
	p.checkName(p.text)
	return p.leaf(Name)
}

func (p *parser) checkName(name string) {
	switch name {
	case "implements", "interface", "package", "private", "protected", "public", "static":
		if p.strict {
			p.fail(name, "is reserved in strict mode")
		}
	case "let":
		p.fail("let is reserved")
	case "arguments":
		if p.inField {
			p.fail("a field has no arguments")
		}
	}
}

func (p *parser) checkAssignable(name string) {
	if name == "eval" || name == "arguments" {
		p.fail(name, "cannot be assigned")
	}
}

// checkTarget fails unless an expression is one place in which a value can be put.
func (p *parser) checkTarget(n *Node) {
	switch n.Kind {
	case Name:
		p.checkAssignable(n.Text)
	case Member:
	default:
		p.fail("this cannot be assigned to")
	}
}

// checkPattern fails unless an expression can be read as a pattern. It passes each place on.
func (p *parser) checkPattern(n *Node, place func(*Node)) {
	if (n.Kind != Array && n.Kind != Object) || n.Is(Parenthesized) {
		place(n)
		return
	}
	for _, item := range n.List {
		switch {
		case item.Kind == Hole:
		case item.Is(beforeComma):
			p.fail("a rest element must be last")
		case item.Kind == Spread && n.Kind == Object:
			place(item.X)
		case item.Kind == Spread:
			p.checkPattern(item.X, place)
		case item.Kind == Property:
			p.covers = slices.DeleteFunc(p.covers, func(cover *Node) bool { return cover == item })
			p.checkElement(item.Y, place)
		default:
			p.checkElement(item, place)
		}
	}
}

// checkElement is checkPattern, for a pattern that may have a default.
func (p *parser) checkElement(n *Node, place func(*Node)) {
	if n.Kind == Assign && n.Text == "=" && !n.Is(Parenthesized) {
		n = n.X
	}
	p.checkPattern(n, place)
}

// declarer returns the function that declares each place of a pattern.
func (p *parser) declarer(form Form) func(*Node) {
	return func(n *Node) {
		if n.Kind != Name || n.Is(Parenthesized) {
			p.fail("expected the name of a variable")
		}
		p.declare(n.Text, form)
	}
}

// binding reads a name or a pattern, and declares its variables.
func (p *parser) binding(form Form) (n *Node) {
	switch p.text {
	case "[":
		n = p.array()
	case "{":
		n = p.object()
	default:
		n = p.name()
	}
	p.checkPattern(n, p.declarer(form))
	return n
}
