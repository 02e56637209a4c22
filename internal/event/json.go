package event

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Member is a name with its value as JSON.
type Member struct{ Name, Value string }

// Object writes a JSON object, a member at a time. It is the hook's one JSON writer: it uses
// no reflection, and allocates nothing if it is given room. Its zero value is empty.
type Object []byte

func (o *Object) separate() {
	if n := len(*o); n == 0 {
		*o = append(*o, '{')
	} else if last := (*o)[n-1]; last != '{' && last != '[' {
		*o = append(*o, ',')
	}
}

func (o *Object) member(name string) {
	o.separate()
	*o = append(AppendString(*o, name), ':')
}

// JSON adds a member whose value is JSON already, unless that is empty.
func (o *Object) JSON(name, value string) {
	if value != "" {
		o.member(name)
		*o = append(*o, value...)
	}
}

// Text adds a string, unless it is empty.
func (o *Object) Text(name, value string) {
	if value != "" {
		o.AnyText(name, value)
	}
}

// AnyText adds a string, even an empty one.
func (o *Object) AnyText(name, value string) {
	o.member(name)
	*o = AppendString(*o, value)
}

// Int adds a number.
func (o *Object) Int(name string, value int64) {
	o.member(name)
	*o = strconv.AppendInt(*o, value, 10)
}

// NonZero adds a number, unless it is 0.
func (o *Object) NonZero(name string, value int64) {
	if value != 0 {
		o.Int(name, value)
	}
}

// Flag adds true, if set is.
func (o *Object) Flag(name string, set bool) {
	if set {
		o.JSON(name, "true")
	}
}

// Nested adds an object, whose members are those that fill adds.
func (o *Object) Nested(name string, fill func()) {
	o.member(name)
	o.enclose('{', fill, '}')
}

// Objects adds a list of n objects. The members of each are those that fill adds.
func (o *Object) Objects(name string, n int, fill func(i int)) {
	o.member(name)
	o.enclose('[', func() {
		for i := range n {
			o.separate()
			o.enclose('{', func() { fill(i) }, '}')
		}
	}, ']')
}

func (o *Object) enclose(opening byte, fill func(), closing byte) {
	*o = append(*o, opening)
	fill()
	*o = append(*o, closing)
}

// Members adds several members.
func (o *Object) Members(members []Member) {
	for _, m := range members {
		o.JSON(m.Name, m.Value)
	}
}

// String returns the object, or "" if it has no member.
func (o *Object) String() string {
	if len(*o) == 0 {
		return ""
	}
	return string(*o) + "}"
}

// Line returns the object and a newline, or nil if it has no member.
func (o *Object) Line() []byte {
	if len(*o) == 0 {
		return nil
	}
	return append(*o, '}', '\n')
}

// Quote returns s as a JSON string.
func Quote(s string) string { return string(AppendString(nil, s)) }

// List returns items as a JSON array. encode gives the JSON of each.
func List[T any](items []T, encode func(T) string) string {
	values := make([]string, len(items))
	for i, item := range items {
		values[i] = encode(item)
	}
	return "[" + strings.Join(values, ",") + "]"
}

// AppendString appends s as a JSON string. Invalid text becomes U+FFFD.
func AppendString(dst []byte, s string) []byte {
	gjson.SetEscapeHTML(false) // commands are full of < > and &
	return gjson.AppendJSONString(dst, s)
}

// InputField returns a member of a JSON object, as text.
func InputField(object, name string) string {
	return gjson.Get(object, gjson.Escape(name)).String()
}

// SetField returns a JSON object with one member replaced by value, or added.
func SetField(object, name, value string) string {
	var out Object
	gjson.Parse(object).ForEach(func(key, member gjson.Result) bool {
		if key.Str != name {
			out.separate()
			out = append(out, key.Raw+":"+member.Raw...) // as it was written
		}
		return true
	})
	out.JSON(name, value)
	return out.String()
}

// TooDeep reports whether JSON text nests past MaxNesting. Validation recurses,
// so this test comes first.
func TooDeep(body string) bool {
	if strings.Count(body, "[")+strings.Count(body, "{") <= MaxNesting {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(body) && depth <= MaxNesting; i++ {
		switch c := body[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth > MaxNesting
}
