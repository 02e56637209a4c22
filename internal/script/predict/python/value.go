package python

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// value is a Python object. Those that can change, or have an identity, are pointers.
type value interface{ typeName() string }

type (
	noneType struct{}
	boolean  bool
	integer  int     // of at most maxInteger
	float    float64 // finite
	str      string  // valid UTF-8
	bytes    string
	list     struct{ items []value }
	tuple    struct{ items []value }

	// builtin is a function or class of the library, by its full name. Few can be called.
	builtin string
	// unknown is a value of which only the type is known.
	unknown string
)

// maxInteger is the largest that a float holds exactly.
const maxInteger = 1 << 53

var none value = noneType{}

func (noneType) typeName() string  { return "NoneType" }
func (boolean) typeName() string   { return "bool" }
func (integer) typeName() string   { return "int" }
func (float) typeName() string     { return "float" }
func (str) typeName() string       { return "str" }
func (bytes) typeName() string     { return "bytes" }
func (*list) typeName() string     { return "list" }
func (*tuple) typeName() string    { return "tuple" }
func (b builtin) typeName() string { return string(b) }
func (u unknown) typeName() string { return "an unknown " + string(u) }

func newTuple(items ...value) *tuple { return &tuple{items} }

func (m *machine) strings(texts []string) *list {
	m.Spend(64 * len(texts))
	items := make([]value, len(texts))
	for i, text := range texts {
		items[i] = str(text)
	}
	return &list{items}
}

// as returns a value of a type, and gives up on any other.
func as[T value](v value) T {
	typed, ok := v.(T)
	if !ok {
		unmodelled("this use of " + v.typeName())
	}
	return typed
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

// every reports whether a test holds for all items.
func every(items []value, test func(value) bool) bool {
	return !slices.ContainsFunc(items, func(v value) bool { return !test(v) })
}

func strOrInt(v value) bool { return is[str](v) || is[integer](v) }

func text(v value) string { return string(as[str](v)) }

func toInt(v value) int {
	if b, ok := v.(boolean); ok {
		return process.Status(!bool(b))
	}
	return int(as[integer](v))
}

// number returns the value of a bool, an int or a float.
func number(v value) (n float64, ok bool) {
	switch v := v.(type) {
	case boolean, integer:
		return float64(toInt(v)), true
	case float:
		return float64(v), true
	}
	return 0, false
}

func newInteger(n int) value {
	if n >= maxInteger || n <= -maxInteger {
		unmodelled("a very large number")
	}
	return integer(n)
}

func newFloat(n float64) value {
	if math.IsInf(n, 0) || math.IsNaN(n) {
		unmodelled("a number that is not finite")
	}
	return float(n)
}

// sequence returns the items of a list or a tuple.
func sequence(v value) (items []value, ok bool) {
	switch v := v.(type) {
	case *list:
		return v.items, true
	case *tuple:
		return v.items, true
	case *instance:
		if v.kind == "tuple" {
			return v.attributes.values, true
		}
	}
	return nil, false
}

// alternatives returns the items of a tuple, or else the one value.
func alternatives(v value) []value {
	if several, ok := v.(*tuple); ok {
		return several.items
	}
	return []value{v}
}

func truthy(v value) bool {
	switch v := v.(type) {
	case noneType:
		return false
	case boolean:
		return bool(v)
	case integer, float:
		n, _ := number(v)
		return n != 0
	case str:
		return v != ""
	case path, purePath, *instance, *function, libraryMethod, *module, *pattern, *found,
		*iterator, *loader:
		return true
	}
	return length(v) > 0
}

func length(v value) int {
	switch v := v.(type) {
	case str:
		return utf8.RuneCountInString(string(v))
	case bytes:
		return len(v)
	case *dict:
		return len(v.keys)
	case *set:
		return len(v.keys)
	case view:
		return len(v.of.keys)
	}
	items, ok := sequence(v)
	if !ok {
		unmodelled("a test of " + v.typeName())
	}
	return len(items)
}

// data reports whether a value is of a built-in type that equals only its own kind.
func data(v value) bool {
	switch v.(type) {
	case noneType, boolean, integer, float, str, bytes, path, *list, *tuple, *dict, *set:
		return true
	}
	return false
}

// unique reports whether a value equals only itself.
func unique(v value) bool {
	switch v := v.(type) {
	case *instance:
		byValue := v.kind == "str" || v.kind == "tuple"
		return !byValue && (v.class == nil || v.class.fields == nil)
	case builtin:
		return lex.Listed(string(v), plainTypes)
	case *class, *function, *module:
		return true
	}
	return false
}

func (m *machine) equal(a, b value) bool {
	if x, ok := a.(str); ok {
		if y, ok := b.(str); ok {
			m.Spend(4 + min(len(x), len(y))/16)
			return x == y
		}
	}
	m.Spend(32)
	x, numeric := number(a)
	if y, ok := number(b); ok && numeric {
		return x == y
	}
	if (!data(a) && !unique(a)) || (!data(b) && !unique(b)) {
		return m.equalObjects(a, b)
	}
	if !data(a) || !data(b) {
		return a == b
	}
	defer m.Nesting.Enter().Leave()
	switch a := a.(type) {
	case *list, *tuple:
		left, _ := sequence(a)
		right, _ := sequence(b)
		return a.typeName() == b.typeName() && slices.EqualFunc(left, right, m.equal)
	case *set:
		other, ok := b.(*set)
		return ok && len(a.keys) == len(other.keys) && m.subset(a, other)
	case *dict:
		other, ok := b.(*dict)
		return ok && m.equalDicts(a, other)
	}
	return a == b
}

// equalObjects compares two values, of which one has an equality of its own.
func (m *machine) equalObjects(a, b value) bool {
	x, _ := a.(*instance)
	y, _ := b.(*instance)
	switch {
	case x != nil && x.kind == "str":
		return m.equal(x.attribute("value"), b)
	case y != nil && y.kind == "str":
		return m.equal(a, y.attribute("value"))
	}
	unmodelled("a comparison of " + a.typeName() + " with " + b.typeName())
	return false
}

// less orders two values.
func (m *machine) less(a, b value) bool {
	m.Spend(32)
	x, numeric := number(a)
	if y, ok := number(b); ok && numeric {
		return x < y
	}
	if p, ok := a.(path); ok {
		m.Spend(8 * len(p))
		return p.before(as[path](b))
	}
	left, ok := sequence(a)
	if right, _ := sequence(b); ok && a.typeName() == b.typeName() && data(a) && data(b) {
		for i := range min(len(left), len(right)) {
			if !m.equal(left[i], right[i]) {
				return m.less(left[i], right[i])
			}
		}
		return len(left) < len(right)
	}
	m.Spend(len(text(a)) / 16)
	return strings.Compare(text(a), text(b)) < 0
}

// identical is the operator is.
func identical(a, b value) bool {
	for _, v := range [...]value{a, b} {
		if v == unknown("doc") {
			unmodelled("a docstring")
		}
	}
	singleton := func(v value) bool { return v == none || is[boolean](v) }
	mutable := func(v value) bool { return is[*list](v) || is[*dict](v) || is[*instance](v) }
	decides := singleton(a) || singleton(b) || mutable(a) || mutable(b) || (unique(a) && unique(b))
	if !decides {
		unmodelled("the identity of " + a.typeName())
	}
	return a == b
}
