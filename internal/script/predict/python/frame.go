package python

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	ast "hookmux/internal/syntax/python"
)

// frame is a running module, function, class body or comprehension.
type frame struct {
	*machine
	module *module
	scope  ast.Scope
	slots  []value // for each name of scope; nil while it has no value
	outer  *frame  // the one in which it was defined; nil for a module

	class         *class    // whose body this is
	function      *function // whose body this is
	comprehension bool

	result   value            // of a return statement
	yield    func(value) bool // in a generator
	guarded  int              // how many try and with statements are open
	born     int              // the machine's pure, when it was called
	assigned *[]string        // the names stored in a round of a loop over a set
}

// unclear stands in a variable whose value depends on the order of a set.
type unclear struct{}

func (unclear) typeName() string { return "unclear" }

// enter returns a frame for a scope that is written within this one.
func (f *frame) enter(scope ast.Scope) *frame {
	f.Spend(256 + 16*len(scope))
	slots := make([]value, len(scope))
	return &frame{machine: f.machine, module: f.module, scope: scope, slots: slots, outer: f}
}

// slot returns where a name lives, and the frame that has it. For a global it returns no slot.
func (f *frame) slot(name string) (*value, *frame) {
	requirePublic(name)
	for at := f; at.outer != nil; at = at.outer {
		if at.class != nil && at != f {
			continue
		}
		f.Spend(len(at.scope))
		switch i, binding := at.scope.Find(name); binding {
		case ast.Local:
			return &at.slots[i], at
		case ast.Global:
			return nil, nil
		default:
		}
	}
	return nil, nil
}

// requirePublic gives up on a name that a class would change.
func requirePublic(name string) {
	if strings.HasPrefix(name, "__") && !strings.HasSuffix(name, "__") {
		unmodelled("the private name " + name)
	}
}

func (f *frame) load(name string) value {
	var v value
	slot, owner := f.slot(name)
	if slot != nil {
		v = *slot
	}
	if slot == nil || (v == nil && owner.class != nil) {
		if v = f.module.names[name]; v == nil {
			v = f.builtinNamed(name)
		}
	}
	switch {
	case v == nil, f.class != nil && name != "__name__" && name != "__file__" && special(name):
		unmodelled("the name " + name)
	case is[unclear](v):
		unmodelled("the order of a set")
	}
	return v
}

// special reports whether a name is one of those with which Python itself may do something.
func special(name string) bool { return strings.HasPrefix(name, "__") }

// store assigns a variable, or with nil deletes it.
func (f *frame) store(name string, v value) {
	slot, owner := f.slot(name)
	if owner != f && f.outer != nil {
		f.mutate()
	}
	if f.assigned != nil {
		*f.assigned = append(*f.assigned, name)
	}
	switch {
	case slot != nil:
		if *slot = v; owner.class != nil {
			f.define(owner.class, name, v)
		}
	case special(name) && !lex.Listed(name, "__all__ __version__ __author__ __license__"):
		unmodelled("an assignment to " + name)
	default:
		f.module.names[name] = v
	}
}

// assign stores a value in a target.
func (f *frame) assign(target ast.Expr, v value) {
	switch t := target.(type) {
	case *ast.Name:
		f.store(t.ID, v)
	case *ast.Attribute:
		f.setAttribute(f.eval(t.Value), t.Name, v)
	case *ast.Subscript:
		f.setItem(f.eval(t.Value), f.eval(t.Index), v)
	case *ast.Collection:
		f.unpack(t.Items, v)
	}
}

func (f *frame) unpack(targets []ast.Expr, v value) {
	items := f.items(v)
	extra := len(items) - len(targets)
	starred := slices.ContainsFunc(targets, func(e ast.Expr) bool { return is[*ast.Starred](e) })
	if extra > 0 && !starred && is[*iterator](v) {
		unmodelled("an iterator with too many values")
	}
	if extra < -1 || (extra != 0 && !starred) {
		f.raise("ValueError")
	}
	for _, target := range targets {
		size := 1
		if star, ok := target.(*ast.Starred); ok {
			size += extra
			f.assign(star.Value, &list{slices.Clone(items[:size])})
		} else {
			f.assign(target, items[0])
		}
		items = items[size:]
	}
}

func (f *frame) delete(target ast.Expr) {
	switch t := target.(type) {
	case *ast.Name:
		if f.outer != nil || f.module.names[t.ID] == nil {
			if slot, _ := f.slot(t.ID); slot == nil || *slot == nil {
				unmodelled("this del")
			}
		}
		f.load(t.ID)
		f.store(t.ID, nil)
	case *ast.Subscript:
		container, key := f.eval(t.Value), f.eval(t.Index)
		f.mutate()
		if l, ok := container.(*list); ok {
			f.removeAt(l, key)
		} else {
			f.orRaise(f.remove(as[*dict](container), key), "KeyError")
		}
	default:
		unmodelled("this del")
	}
}
