// Package value holds JSON as far as jq, Python and JavaScript read and write it alike.
package value

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// Kind is a type of JSON.
type Kind uint8

// The kinds. The zero Value is null.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "boolean", "number", "string", "array", "object"}[k]
}

// Value is one JSON value. It is never changed once made.
type Value struct {
	Kind  Kind
	Text  string   // a string's contents, or how a number or boolean is written
	Keys  []string // of an object, in order
	Items []Value  // of an array, or for each key
}

// Text returns a string.
func Text(s string) Value { return Value{Kind: String, Text: s} }

// Truth returns a boolean.
func Truth(b bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// Int returns a number.
func Int(n int) Value { return Value{Kind: Number, Text: strconv.Itoa(n)} }

// List returns an array.
func List(items []Value) Value { return Value{Kind: Array, Items: items} }

// Texts returns an array of strings.
func Texts(b *process.Budget, texts []string) Value {
	b.Spend(64 * len(texts))
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = Text(text)
	}
	return List(items)
}

// Int returns a small whole number. Any other each language rounds and writes in its own way.
func (v Value) Int() int {
	n, ok := lex.Integer(v.Text)
	if v.Kind != Number || !ok {
		process.Unmodelled("a value that is not a small whole number")
	}
	return n
}

// Str returns a string's contents, and gives up on anything else.
func (v Value) Str() string {
	if v.Kind != String {
		process.GiveUp("takes a value of type", v.Kind.String(), "for a string")
	}
	return v.Text
}

// Get returns a member of an object.
func (v Value) Get(key string) (member Value, found bool) {
	if i := slices.Index(v.Keys, key); i >= 0 {
		return v.Items[i], true
	}
	return Value{}, false
}

// With returns an object with one more member.
func (v Value) With(key string, member Value) Value {
	if slices.Contains(v.Keys, key) {
		process.GiveUp("handles an object that has a key twice")
	}
	return Value{
		Kind:  Object,
		Keys:  append(slices.Clip(v.Keys), key),
		Items: append(slices.Clip(v.Items), member),
	}
}

// Equal compares two values that are not both containers.
func Equal(a, b Value) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == Number:
		return a.Int() == b.Int()
	case a.Kind >= Array && len(a.Items) > 0 && len(b.Items) > 0:
		process.Unmodelled("a comparison of containers")
	}
	return a.Text == b.Text && len(a.Items) == len(b.Items)
}

const (
	maxDepth = 32
	maxKeys  = 256
)

// Parse reads one document, and gives up unless every language would read it so.
func Parse(b *process.Budget, text string) Value {
	b.Spend(len(text))
	process.RequireText(text)
	if !gjson.Valid(text) {
		process.GiveUp("parses text that is not one JSON value")
	}
	for rest, found := text, true; found; {
		_, rest, found = strings.Cut(rest, `\`)
		if len(rest) > 4 && rest[0] == 'u' && rest[1]|0x20 == 'd' && rest[2] >= '8' {
			high := rest[2] <= '9' || rest[2]|0x20 <= 'b'
			if !high || len(rest) < 11 || !strings.EqualFold(rest[5:8], `\ud`) || rest[8]|0x20 < 'c' {
				process.GiveUp("parses half of a surrogate pair")
			}
			rest = rest[10:]
		}
		rest = rest[min(1, len(rest)):]
	}
	return convert(b, gjson.Parse(text), 0)
}

func convert(b *process.Budget, r gjson.Result, depth int) Value {
	b.Spend(128 + len(r.Raw)/2)
	switch r.Type {
	case gjson.Null:
		return Value{}
	case gjson.True, gjson.False:
		return Truth(r.Bool())
	case gjson.Number:
		if len(r.Raw) > 64 {
			process.GiveUp("parses a very long number")
		}
		return Value{Kind: Number, Text: r.Raw}
	case gjson.String:
		return Text(r.Str)
	}
	v := Value{Kind: Array}
	if r.IsObject() {
		v.Kind = Object
	}
	r.ForEach(func(key, item gjson.Result) bool {
		twice := v.Kind == Object && slices.Contains(v.Keys, key.Str)
		if depth > maxDepth || len(v.Keys) > maxKeys || twice {
			process.GiveUp("parses JSON that is too deep or too wide, or has a key twice")
		}
		if v.Kind == Object {
			v.Keys = append(v.Keys, key.Str)
		}
		v.Items = append(v.Items, convert(b, item, depth+1))
		return true
	})
	return v
}

// Layout is a way to write JSON.
type Layout uint8

// The layouts.
const (
	Compact  Layout = iota // of jq -c and JSON.stringify
	Indented               // of jq
	Spaced                 // of Python, for ASCII
)

// Format writes a value as JSON.
func Format(b *process.Budget, v Value, l Layout) string {
	w := writer{Budget: b, layout: l}
	w.value(v, "\n")
	return w.String()
}

type writer struct {
	*process.Budget
	strings.Builder
	layout Layout
}

func (w *writer) value(v Value, margin string) {
	w.Spend(32 + len(margin))
	switch v.Kind {
	case Null:
		w.WriteString("null")
	case Bool:
		w.WriteString(v.Text)
	case Number:
		w.WriteString(strconv.Itoa(v.Int()))
	case String:
		w.text(v.Text)
	case Array:
		w.members(v, "[", "]", margin)
	case Object:
		w.members(v, "{", "}", margin)
	}
}

func (w *writer) members(v Value, opening, closing, margin string) {
	comma := ", "
	colon := ": "
	inner := margin + "  "
	switch w.layout {
	case Compact:
		comma = ","
		colon = ":"
	case Indented:
		if comma = "," + inner; len(v.Items) > 0 {
			opening = opening + inner
			closing = margin + closing
		}
	}
	w.WriteString(opening)
	for i, item := range v.Items {
		if i > 0 {
			w.WriteString(comma)
		}
		if v.Kind == Object {
			if _, numeric := lex.Integer(v.Keys[i]); numeric {
				process.GiveUp("writes a numeric key, which JavaScript moves to the front")
			}
			w.text(v.Keys[i])
			w.WriteString(colon)
		}
		w.value(item, inner)
	}
	w.WriteString(closing)
}

func (w *writer) text(s string) {
	w.Spend(4 * len(s))
	w.WriteByte('"')
	for i := range len(s) {
		switch c, escape := s[i], strings.IndexByte("\"\\\n\r\t", s[i]); {
		case escape >= 0:
			w.WriteString(`\` + `"\nrt`[escape:escape+1])
		case c < ' ' || c == 0x7f || (c > 0x7f && w.layout == Spaced):
			process.Unmodelled("this character in JSON output")
		default:
			w.WriteByte(c)
		}
	}
	w.WriteByte('"')
}
