package python

// Walk visits a node and then, if visit returns true, walks each node within it.
func Walk(n Node, visit func(Node) bool) {
	if visit(n) {
		children(n, func(child Node) { Walk(child, visit) })
	}
}

type visitor func(Node)

func (v visitor) exprs(list ...Expr) {
	for _, e := range list {
		if e != nil {
			v(e)
		}
	}
}

func (v visitor) blocks(blocks ...[]Stmt) {
	for _, block := range blocks {
		for _, s := range block {
			v(s)
		}
	}
}

func (v visitor) keywords(keywords []Keyword) {
	for _, k := range keywords {
		v(k.Value)
	}
}

// children visits the nodes that are directly within one.
func children(n Node, v visitor) {
	switch n := n.(type) {
	case *FString:
		v.exprs(n.Parts...)
	case *Field:
		if v(n.Value); n.Spec != nil {
			v(n.Spec)
		}
	case *Collection:
		v.exprs(n.Items...)
	case *Dict:
		for i, key := range n.Keys {
			v.exprs(key, n.Values[i])
		}
	case *Comprehension:
		for _, c := range n.Clauses {
			v.exprs(c.Iter, c.Target)
			v.exprs(c.Ifs...)
		}
		v.exprs(n.Key, n.Element)
	case *Attribute:
		v(n.Value)
	case *Subscript:
		v.exprs(n.Value, n.Index)
	case *Slice:
		v.exprs(n.Low, n.High, n.Step)
	case *Call:
		v(n.Func)
		v.exprs(n.Args...)
		v.keywords(n.Keywords)
	case *Starred:
		v(n.Value)
	case *Unary:
		v.exprs(n.Value)
	case *Binary:
		v.exprs(n.Left, n.Right)
	case *Compare:
		v.exprs(n.Operands...)
	case *Conditional:
		v.exprs(n.Test, n.Then, n.Else)
	case *Named:
		v.exprs(n.Value, n.Target)
	case *Pattern:
		v.exprs(n.Value)
		v.exprs(n.Keys...)
		for _, item := range n.Items {
			v(item)
		}
	default:
		statementChildren(n, v)
	}
}

func statementChildren(n Node, v visitor) {
	switch n := n.(type) {
	case *Module:
		v.blocks(n.Body)
	case *Function:
		v.exprs(n.Decorators...)
		for _, p := range n.Params {
			v.exprs(p.Annotation, p.Default)
		}
		v.exprs(n.Returns)
		v.blocks(n.Body)
	case *Class:
		v.exprs(n.Decorators...)
		v.exprs(n.Bases...)
		v.keywords(n.Keywords)
		v.blocks(n.Body)
	case *ExprStmt:
		v(n.Value)
	case *Assign:
		v(n.Value)
		v.exprs(n.Targets...)
	case *Update:
		v.exprs(n.Target, n.Value)
	case *Annotate:
		v.exprs(n.Value, n.Target, n.Annotation)
	case *Delete:
		v(n.Target)
	case *Return:
		v.exprs(n.Value)
	case *Raise:
		v.exprs(n.Value, n.Cause)
	case *Assert:
		v.exprs(n.Test, n.Message)
	case *If:
		v(n.Test)
		v.blocks(n.Body, n.Else)
	case *While:
		v(n.Test)
		v.blocks(n.Body, n.Else)
	case *For:
		v.exprs(n.Iter, n.Target)
		v.blocks(n.Body, n.Else)
	case *Try:
		v.blocks(n.Body)
		for _, h := range n.Handlers {
			v.exprs(h.Type)
			v.blocks(h.Body)
		}
		v.blocks(n.Else, n.Finally)
	case *With:
		v.exprs(n.Manager, n.Target)
		v.blocks(n.Body)
	case *Match:
		v(n.Subject)
		for _, c := range n.Cases {
			v.exprs(c.Pattern, c.Guard)
			v.blocks(c.Body)
		}
	}
}
