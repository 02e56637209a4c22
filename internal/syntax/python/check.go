package python

import (
	"slices"
	"strings"
)

// checker fills in the scopes, and flags what CPython's compiler rejects or warns of.
type checker struct {
	visitor // calls visit
	*block
	module    *Module
	depth     int
	iterables int // how many of comprehensions are around the expression
	declared  int
	nonlocals []declaration
}

func check(m *Module) {
	c := &checker{module: m}
	c.visitor = c.visit
	c.open(m, new(Scope))
	c.blocks(c.futures(m.Body))
	for _, d := range c.nonlocals {
		c.require(d, d.resolves(), "a nonlocal name that no function has")
	}
}

func (c *checker) require(n Node, valid bool, otherwise string) {
	if !valid {
		c.module.flag(n.Position(), 0, latest, otherwise)
	}
}

func (c *checker) visit(n Node) {
	if c.depth++; c.depth > 2*maxDepth {
		fail(n.Position(), "code that is nested too deeply")
	}
	switch n := n.(type) {
	case *Name, *Constant:
	case *Function:
		c.function(n)
	case *Comprehension:
		c.comprehension(n)
	case *Named:
		c.named(n)
	case *Starred:
		c.require(n, false, "a misplaced *")
	case *Collection:
		c.items(n.Items)
	case *Call:
		c.require(n, !written(n.Func) || is[*Function](n.Func), "a call that may lack a comma")
		c.visit(n.Func)
		c.arguments(n, n.Args, n.Keywords)
	case *Subscript:
		c.require(n, subscriptable(n), "a subscript that may lack a comma")
		children(n, c.visitor)
	case *Compare:
		c.identities(n)
		children(n, c.visitor)
	case *Unary:
		c.suspension(n)
		children(n, c.visitor)
	default:
		c.statement(n)
	}
	c.depth--
}

// items checks a list in which * may stand.
func (c *checker) items(items []Expr) {
	for _, item := range items {
		if starred, ok := item.(*Starred); ok {
			item = starred.Value
		}
		c.visit(item)
	}
}

func (c *checker) arguments(n Node, args []Expr, keywords []Keyword) {
	c.items(args)
	c.keywords(keywords)
	for i, k := range keywords {
		same := func(earlier Keyword) bool { return earlier.Name == k.Name }
		if i > 255 || (k.Name != "" && slices.ContainsFunc(keywords[:i], same)) {
			fail(n.Position(), "a keyword that is given twice")
		}
	}
}

// folded reports whether the compiler may work out an expression's value.
func folded(e Expr) bool {
	switch e := e.(type) {
	case *Constant:
		return true
	case *Unary:
		return folded(e.Value)
	case *Binary:
		constant, _ := e.Left.(*Constant)
		formats := e.Op == "%" && constant != nil && is[*Collection](e.Right) // becomes an f-string
		return formats || (folded(e.Right) && folded(e.Left))
	case *Subscript:
		return folded(e.Value) && folded(e.Index)
	case *Collection:
		return e.Kind == Tuple && !slices.ContainsFunc(e.Items, func(e Expr) bool { return !folded(e) })
	}
	return false
}

// written reports whether the compiler knows an expression's type.
func written(e Expr) bool {
	switch e := e.(type) {
	case *Collection, *Dict, *Comprehension, *FString, *Function:
		return true
	case *Subscript:
		return is[*Constant](e.Index) && folded(e)
	}
	return folded(e)
}

// subscriptable reports whether the compiler is sure not to warn of a subscript.
func subscriptable(s *Subscript) bool {
	var kind Kind
	switch value := s.Value.(type) {
	case *Dict:
		kind = Mapping
	case *Comprehension:
		kind = value.Kind
	case *Collection:
		kind = value.Kind
	case *Constant:
		kind = value.Kind
	case *FString:
		kind = Str
	default:
		return !written(value)
	}
	index := s.Index
	if negative, ok := index.(*Unary); ok && negative.Op == "-" {
		index = negative.Value
	}
	number, _ := index.(*Constant)
	whole := !written(index) || (number != nil && number.Kind == Int)
	return kind == Mapping || (Str <= kind && kind <= Tuple && whole)
}

func (c *checker) identities(e *Compare) {
	for i, op := range e.Ops {
		if !strings.HasPrefix(op, "is") {
			continue
		}
		for _, operand := range e.Operands[i : i+2] {
			constant, _ := operand.(*Constant)
			singleton := constant != nil && constant.Kind <= Ellipsis
			c.require(e, singleton || !written(operand), `"is" with a literal`)
		}
	}
}

// suspension checks an await or a yield.
func (c *checker) suspension(e *Unary) {
	if e.Op == "await" {
		c.requireAsync(e)
	}
	if strings.HasPrefix(e.Op, "yield") {
		f, _ := c.node.(*Function)
		c.require(e, f != nil && (e.Op == "yield" || !f.Async), "a misplaced yield")
		if f != nil {
			f.Yields = true
		}
	}
}

func (c *checker) requireAsync(n Node) {
	b := c.block
	if is[*Comprehension](b.node) {
		b = b.outer // before 3.11, only one may lie between
	}
	f, _ := b.node.(*Function)
	c.require(n, f != nil && f.Async, "await or async outside an async function")
}

func (c *checker) statement(n Node) {
	switch s := n.(type) {
	case *Assign:
		c.visit(s.Value)
		for _, target := range s.Targets {
			c.target(target)
		}
	case *Update:
		c.single(s.Target)
		c.visit(s.Value)
	case *Annotate:
		c.annotate(s)
	case *Delete:
		Walk(s.Target, func(n Node) bool {
			c.require(n, !is[*Starred](n), "an invalid target")
			return is[*Collection](n)
		})
		c.target(s.Target)
	case *Jump:
		c.require(s, s.Keyword == "pass" || c.loops > 0, s.Keyword+" outside a loop")
		c.leaves(s, c.finally && s.Keyword != "pass")
	case *Return:
		c.require(s, is[*Function](c.node), "return outside a function")
		c.leaves(s, c.inFinally)
		c.returnsValue = c.returnsValue || s.Value != nil
		c.exprs(s.Value)
	case *Assert:
		c.require(s, !is[*Collection](s.Test) && (is[*Constant](s.Test) || !folded(s.Test)),
			"an assertion that is always true")
		c.exprs(s.Test, s.Message)
	case *Import:
		c.imports(s)
	case *Declare:
		c.declare(s)
	default:
		c.compound(n)
	}
}

func (c *checker) annotate(s *Annotate) {
	if name, ok := s.Target.(*Name); ok {
		_, binding := c.scope.Find(name.ID)
		c.require(s, binding <= Local, "an annotation of a declared name")
	}
	c.single(s.Target)
	c.annotation(s.Annotation)
	c.exprs(s.Value)
}

func (c *checker) leaves(s Stmt, finally bool) {
	if finally {
		c.module.flag(s.Position(), 14, latest, "a jump out of a finally clause")
	}
}

func (c *checker) compound(n Node) {
	switch s := n.(type) {
	case *While:
		c.visit(s.Test)
		c.loop(s, s.Body, s.Else)
	case *For:
		if c.visit(s.Iter); s.Async {
			c.requireAsync(s)
		}
		c.target(s.Target)
		c.loop(s, s.Body, s.Else)
	case *With:
		if c.visit(s.Manager); s.Async {
			c.requireAsync(s)
		}
		if s.Target != nil {
			c.target(s.Target)
		}
		c.nest(s, 1, s.Body)
	case *Try:
		c.try(s)
	case *Match:
		c.visit(s.Subject)
		for _, option := range s.Cases {
			for _, name := range captures(option.Pattern) {
				c.bind(s.Pos, name, Local)
			}
			c.exprs(option.Guard)
			c.blocks(option.Body)
		}
	case *Class:
		c.exprs(s.Decorators...)
		c.arguments(s, s.Bases, s.Keywords)
		c.bind(s.Pos, s.Name, Local)
		outer := c.open(s, &s.Scope)
		c.blocks(s.Body)
		c.block = outer
	default:
		children(n, c.visitor)
	}
}

// nest checks a block for which CPython needs some of the 20 places that it has.
func (c *checker) nest(s Stmt, places int, body []Stmt) {
	c.nested += places
	c.require(s, c.nested < 18, "code that is nested too deeply")
	c.blocks(body)
	c.nested -= places
}

func (c *checker) loop(s Stmt, body, otherwise []Stmt) {
	finally := c.finally
	c.finally = false
	c.loops++
	c.nest(s, 1, body)
	c.loops--
	c.finally = finally
	c.blocks(otherwise)
}

func (c *checker) try(s *Try) {
	guard := min(len(s.Finally), 1)
	c.nest(s, guard+1, s.Body)
	for _, h := range s.Handlers {
		if c.exprs(h.Type); h.Name != "" {
			c.bind(s.Pos, h.Name, Local)
		}
		c.nest(s, guard+2, h.Body)
	}
	c.nest(s, guard, s.Else)
	before := *c.block
	c.finally, c.inFinally = true, true
	c.nest(s, 2, s.Finally)
	c.finally, c.inFinally = before.finally, before.inFinally
}
