package js

import (
	"math"
	"strings"

	"hookmux/internal/script/predict/process"
)

// value is one of the types below, a [builtin] or an *[object]. Undefined is nil.
type value interface{ isValue() }

type (
	null    struct{}
	boolean bool
	num     float64
	// str is valid UTF-8. Whatever would make half a surrogate pair gives up.
	str string
	// unknown is a value that differs from run to run or from version to version.
	// It holds the name of its type, if that is a known primitive.
	unknown string
)

const (
	someString unknown = "string"
	someNumber unknown = "number"
	anything   unknown = ""
	// someStrings is an array of at least one string. Nothing else is known of it.
	someStrings unknown = "strings"
)

// requireType gives up on an unknown that may be of any kind.
func requireType(v value) {
	if v == anything || v == someStrings {
		known(v)
	}
}

func (null) isValue()    {}
func (boolean) isValue() {}
func (num) isValue()     {}
func (str) isValue()     {}
func (unknown) isValue() {}
func (builtin) isValue() {}
func (*object) isValue() {}

// known gives up on an unknown.
func known(v value) value {
	if _, is := v.(unknown); is {
		process.GiveUp("depends on a value that is not known, such as the time or an error's text")
	}
	return v
}

// nullish reports whether a value is null or undefined.
func nullish(v value) bool {
	requireType(v)
	return v == nil || v == null{}
}

// isUndefined gives up if it cannot tell.
func isUndefined(v value) bool { return nullish(v) && v == nil }

func typeOf(v value) string {
	switch v := v.(type) {
	case nil:
		return "undefined"
	case boolean:
		return "boolean"
	case num:
		return "number"
	case str:
		return "string"
	case builtin:
		return "function"
	case unknown:
		requireType(v)
		return string(v)
	case *object:
		if v.class == functionClass {
			return "function"
		}
		if isSymbol(v) {
			process.Unmodelled("a symbol in this way")
		}
	}
	return "object"
}

func isPrimitive(v value) bool {
	kind := typeOf(v)
	return v == null{} || (kind != "object" && kind != "function")
}

func truthy(v value) bool {
	switch v := known(v).(type) {
	case nil, null:
		return false
	case boolean:
		return bool(v)
	case num:
		return v != 0 && !math.IsNaN(float64(v))
	case str:
		return v != ""
	}
	return true
}

// identical is ===.
func identical(a, b value) bool {
	_, firstIsBuiltin := known(a).(builtin)
	if _, is := known(b).(builtin); is && firstIsBuiltin {
		process.Unmodelled("a comparison of built-in functions")
	}
	return a == b
}

// same is the equality of includes, Set and Map, under which NaN is itself.
func same(a, b value) bool { return identical(a, b) || (isNaN(a) && isNaN(b)) }

func isNaN(v value) bool {
	n, is := v.(num)
	return is && math.IsNaN(float64(n))
}

// primitive converts an object as + does. Each that it can convert becomes a string.
func (m *machine) primitive(v value) value {
	if isPrimitive(v) {
		return v
	}
	o, is := v.(*object)
	if !is || o.find("toString") != nil || o.find("valueOf") != nil || o.root().bare {
		process.Unmodelled("the text of this object")
	}
	switch o.class {
	case plainClass:
		if o.root().class == plainClass {
			return str("[object Object]")
		}
	case arrayClass:
		if o.find("join") == nil {
			return str(m.join(o, ","))
		}
	case errorClass:
		return m.errorText(o)
	case bufferClass:
		return decoded(o.text)
	case hostClass:
		if o.host.name == wrappedString {
			return str(o.text)
		}
	case urlClass:
		return m.get(o, "href")
	default:
	}
	process.Unmodelled("the text of this object")
	return nil
}

const wrappedString = "a String object"

// wrapString returns what a string becomes as the this of a sloppy function.
// Only its conversion back is modelled.
func wrapString(s str) *object {
	wrapper := newHost(host{name: wrappedString})
	wrapper.text = string(s)
	return wrapper
}

// stringOf is String(v). It returns a str or someString.
func (m *machine) stringOf(v value) value {
	switch v := m.primitive(v).(type) {
	case nil:
		return str("undefined")
	case null:
		return str("null")
	case boolean:
		if v {
			return str("true")
		}
		return str("false")
	case num:
		return str(formatNumber(float64(v)))
	case str:
		return v
	}
	return someString
}

// toString is String(v), which must be known.
func (m *machine) toString(v value) string {
	if s, is := v.(str); is {
		return string(s)
	}
	return string(known(m.stringOf(v)).(str))
}

func (m *machine) toNumber(v value) float64 {
	switch v := known(m.primitive(v)).(type) {
	case null:
		return 0
	case boolean:
		if v {
			return 1
		}
		return 0
	case num:
		return float64(v)
	case str:
		m.Spend(len(v))
		return parseNumber(string(v))
	}
	return math.NaN()
}

// concat joins the texts of some values.
func (m *machine) concat(values ...value) value {
	var whole strings.Builder
	certain := true
	for _, v := range values {
		s, is := m.stringOf(v).(str)
		certain = certain && is
		m.Spend(len(s))
		whole.WriteString(string(s))
	}
	if !certain {
		return someString
	}
	return str(whole.String())
}

// decoded is the string that some bytes from outside stand for.
func decoded(bytes string) str {
	process.RequireText(bytes)
	return str(bytes)
}

// exactString gives up unless a value is a string, where Node would treat others in its own way.
func exactString(v value) string {
	s, is := known(v).(str)
	if !is {
		process.GiveUp("passes", typeOf(v), "where a string is expected")
	}
	return string(s)
}

// exactInteger is exactString, for a whole number of 32 bits.
func exactInteger(v value) int {
	n, is := known(v).(num)
	if !is || math.Abs(float64(n)) >= 1<<31 || n != num(int(n)) {
		process.GiveUp("passes", typeOf(v), "where an integer is expected")
	}
	return int(n)
}
