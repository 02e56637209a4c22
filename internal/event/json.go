package event

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Member is a name with its value as JSON.
type Member struct{ Name, Value string }

// Object builds a JSON object. Empty values are left out.
type Object []byte

// JSON adds a member whose value is JSON already.
func (o *Object) JSON(name, value string) {
	if value == "" {
		return
	}
	separator := byte(',')
	if *o == nil {
		separator = '{'
	}
	*o = AppendString(append(*o, separator), name)
	*o = append(append(*o, ':'), value...)
}

// Text adds a member whose value is a string.
func (o *Object) Text(name, value string) {
	if value != "" {
		o.JSON(name, Quote(value))
	}
}

// Members adds several members.
func (o *Object) Members(members []Member) {
	for _, m := range members {
		o.JSON(m.Name, m.Value)
	}
}

// String returns the object, or "" if it has no member.
func (o *Object) String() string {
	if *o == nil {
		return ""
	}
	return string(*o) + "}"
}

// Line returns the object and a newline, or nil if it has no member.
func (o *Object) Line() []byte {
	if *o == nil {
		return nil
	}
	return append(*o, '}', '\n')
}

// Quote returns s as a JSON string.
func Quote(s string) string { return string(AppendString(nil, s)) }

// AppendString appends s as a JSON string. Invalid text becomes U+FFFD.
func AppendString(dst []byte, s string) []byte {
	gjson.SetEscapeHTML(false) // commands are full of < > and &
	return gjson.AppendJSONString(dst, s)
}

// InputField returns a member of a JSON object, as text.
func InputField(object, name string) string { return gjson.Get(object, gjson.Escape(name)).String() }

// SetField returns a JSON object with one member replaced by value, or added.
func SetField(object, name, value string) string {
	out := []byte{'{'}
	gjson.Parse(object).ForEach(func(key, member gjson.Result) bool {
		if key.Str != name {
			out = append(out, key.Raw+":"+member.Raw+","...)
		}
		return true
	})
	return string(AppendString(out, name)) + ":" + value + "}"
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
