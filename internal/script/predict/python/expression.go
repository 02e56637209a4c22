package python

import (
	"strconv"
	"strings"

	ast "hookmux/internal/syntax/python"
)

func (f *frame) test(e ast.Expr) bool { return truthy(f.eval(e)) }

// optional evaluates an expression that may be missing, which is None.
func (f *frame) optional(e ast.Expr) value {
	if e == nil {
		return none
	}
	return f.eval(e)
}

func (f *frame) eval(e ast.Expr) value {
	f.Spend(96)
	switch e := e.(type) {
	case *ast.Name:
		return f.load(e.ID)
	case *ast.Constant:
		return constant(e)
	case *ast.FString:
		return f.formatted(e)
	case *ast.Collection:
		return f.collection(e.Kind, f.evalAll(e.Items))
	case *ast.Dict:
		return f.dict(e)
	case *ast.Comprehension:
		return f.comprehend(e)
	case *ast.Attribute:
		return f.attribute(f.eval(e.Value), e.Name)
	case *ast.Subscript:
		return f.item(f.eval(e.Value), f.eval(e.Index))
	case *ast.Slice:
		return &slice{f.optional(e.Low), f.optional(e.High), f.optional(e.Step)}
	case *ast.Call:
		return f.evalCall(e)
	case *ast.Unary:
		return f.unary(e)
	case *ast.Binary:
		return f.binary(e)
	case *ast.Compare:
		return f.comparisons(e)
	case *ast.Conditional:
		if f.test(e.Test) {
			return f.eval(e.Then)
		}
		return f.eval(e.Else)
	case *ast.Named:
		return f.named(e)
	case *ast.Function:
		return f.newFunction(e)
	}
	unmodelled("this expression")
	return nil
}

func constant(c *ast.Constant) value {
	switch c.Kind {
	case ast.None:
		return none
	case ast.True, ast.False:
		return boolean(c.Kind == ast.True)
	case ast.Str:
		return str(c.Text)
	case ast.Bytes:
		return bytes(c.Text)
	case ast.Ellipsis:
		return ellipsis
	case ast.Int:
		if n, err := strconv.ParseInt(c.Text, 0, 54); err == nil {
			return newInteger(int(n))
		}
	case ast.Float:
		if n, err := strconv.ParseFloat(strings.ReplaceAll(c.Text, "_", ""), 64); err == nil {
			return newFloat(n)
		}
	default:
	}
	unmodelled("the number " + c.Text)
	return nil
}

// evalAll evaluates a list in which * may stand.
func (f *frame) evalAll(exprs []ast.Expr) []value {
	values := make([]value, 0, len(exprs))
	for _, e := range exprs {
		if starred, ok := e.(*ast.Starred); ok {
			values = append(values, f.items(f.eval(starred.Value))...)
		} else {
			values = append(values, f.eval(e))
		}
	}
	return values
}

func (m *machine) collection(kind ast.Kind, items []value) value {
	switch kind {
	case ast.List:
		return &list{items}
	case ast.Tuple:
		return &tuple{items}
	default:
		return m.newSet(items)
	}
}

func (f *frame) dict(e *ast.Dict) value {
	d := &dict{}
	for i, key := range e.Keys {
		if key == nil {
			f.update(d, as[*dict](f.eval(e.Values[i])))
		} else {
			f.put(d, f.eval(key), f.eval(e.Values[i]))
		}
	}
	return d
}

func (f *frame) named(e *ast.Named) value {
	v := f.eval(e.Value)
	owner := f
	for ; owner.comprehension; owner = owner.outer {
		f.mutate()
	}
	owner.store(e.Target.ID, v)
	return v
}

func (f *frame) unary(e *ast.Unary) value {
	v := f.optional(e.Value)
	switch e.Op {
	case "not":
		return boolean(!truthy(v))
	case "-":
		if n, ok := v.(float); ok {
			return -n
		}
		return integer(-toInt(v))
	case "yield":
		f.suspend(v)
		return none
	case "yield from":
		for next := f.iterate(v); ; {
			item := next()
			if item == nil {
				return none
			}
			f.suspend(item)
		}
	}
	unmodelled("the operator " + e.Op)
	return nil
}

func (f *frame) binary(e *ast.Binary) value {
	left := f.eval(e.Left)
	if e.Op != "and" && e.Op != "or" {
		return f.operate(e.Op, left, f.eval(e.Right))
	}
	if truthy(left) == (e.Op == "or") {
		return left
	}
	return f.eval(e.Right)
}

func (f *frame) comparisons(e *ast.Compare) value {
	left := f.eval(e.Operands[0])
	for i, op := range e.Ops {
		right := f.eval(e.Operands[i+1])
		if !f.compare(op, left, right) {
			return boolean(false)
		}
		left = right
	}
	return boolean(true)
}
