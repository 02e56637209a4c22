package js

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

func jsonFunction(name string) builtin {
	switch name {
	case "parse":
		return func(c call) value {
			c.atMost(1)
			return c.parseJSON(c.string(0))
		}
	case "stringify":
		return stringify
	}
	return nil
}

func (m *machine) parseJSON(source string) value {
	m.Spend(len(source))
	if !gjson.Valid(source) {
		m.throw("SyntaxError")
	}
	return m.fromJSON(gjson.Parse(source))
}

func (m *machine) fromJSON(r gjson.Result) value {
	defer m.Nesting.Enter().Leave()
	m.Spend(4*itemCost + len(r.Raw))
	switch r.Type {
	case gjson.Null:
		return null{}
	case gjson.True, gjson.False:
		return boolean(r.Bool())
	case gjson.Number:
		return num(parseNumber(r.Raw))
	case gjson.String:
		s, whole := syntax.Unescape(r.Raw[1 : len(r.Raw)-1])
		if !whole {
			return someString
		}
		return str(s)
	default:
	}
	o := new(object)
	if r.IsArray() {
		o.class = arrayClass
	}
	for key, item := range r.ForEach {
		if o.class == arrayClass {
			o.items = append(o.items, m.fromJSON(item))
		} else {
			o.put(exactString(m.fromJSON(key)), m.fromJSON(item))
		}
	}
	return o
}

func stringify(c call) value {
	if !nullish(c.arg(1)) {
		process.Unmodelled("JSON.stringify with a replacer")
	}
	w := jsonWriter{machine: c.machine}
	switch gap := c.arg(2); typeOf(gap) {
	case "undefined":
	case "number":
		w.gap = strings.Repeat(" ", max(0, min(exactInteger(gap), 10)))
	default:
		t := c.measure(exactString(gap))
		w.gap = string(t.slice(0, t.clamp(10)))
	}
	switch encoded := w.encode(c.arg(0), "\n"); {
	case encoded == "":
		return nil
	case w.uncertain:
		return someString
	default:
		return str(encoded)
	}
}

type jsonWriter struct {
	*machine
	gap       string
	uncertain bool
}

// encode returns "" for what JSON leaves out. A line of the value's own starts with margin.
func (w *jsonWriter) encode(v value, margin string) string {
	defer w.Nesting.Enter().Leave()
	w.Step()
	switch kind := typeOf(v); {
	case v == someString, v == someNumber:
		w.uncertain = true
		return "?"
	case kind == "string":
		w.Spend(len(exactString(v)))
		return quoteJSON(exactString(v))
	case kind == "undefined":
		return ""
	case kind == "number" && !finite(w.toNumber(v)):
		return "null"
	case isPrimitive(v):
		return w.toString(v)
	}
	if o, is := v.(*object); is && o.find("toJSON") != nil {
		process.Unmodelled("toJSON")
	}
	if typeOf(v) == "function" {
		return ""
	}
	return w.encodeMembers(inspectable(v), margin)
}

func (w *jsonWriter) encodeMembers(o *object, margin string) string {
	inner, colon := margin+w.gap, ": "
	if w.gap == "" {
		margin, inner, colon = "", "", ":"
	}
	var members []string
	brackets := "{}"
	if o.class == arrayClass {
		brackets = "[]"
		for i := range len(o.items) {
			member := w.encode(o.item(i), inner)
			if member == "" {
				member = "null"
			}
			members = append(members, member)
		}
	} else {
		for _, key := range w.keys(o) {
			if member := w.encode(w.get(o, key), inner); member != "" {
				members = append(members, quoteJSON(key)+colon+member)
			}
		}
	}
	if len(members) == 0 {
		return brackets
	}
	whole := brackets[:1] + inner + strings.Join(members, ","+inner) + margin + brackets[1:]
	w.Spend(len(whole))
	return whole
}

// quoteJSON escapes exactly what JSON.stringify does, which is less than Go's encoders do.
func quoteJSON(s string) string {
	quoted := append(make([]byte, 0, len(s)+2), '"')
	for _, c := range []byte(s) {
		if i := strings.IndexByte("\"\\\b\f\n\r\t", c); i >= 0 {
			quoted = append(quoted, '\\', `"\bfnrt`[i])
		} else if c < ' ' {
			quoted = append(quoted, `\u`+strconv.FormatUint(0x10000|uint64(c), 16)[1:]...)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
