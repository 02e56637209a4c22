package python

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"hookmux/internal/script/predict/process"
	jsonvalue "hookmux/internal/script/predict/value"
)

func (m *machine) callJSON(c *call) value {
	switch c.name {
	case "json.load":
		return m.loads(m.fileMethod(as[*file](c.only()), &call{name: "read"}))
	case "json.loads":
		return m.loads(c.only())
	case "json.dumps":
		return m.dumps(c)
	case "json.dump":
		if len(c.args) == 2 {
			to := as[*file](c.args[1])
			c.args = c.args[:1]
			m.fileMethod(to, &call{name: "write", args: []value{m.dumps(c)}})
			return none
		}
	}
	return c.unmodelled()
}

func (m *machine) loads(v value) value {
	if encoded, ok := v.(bytes); ok && !strings.HasPrefix(string(encoded), "\ufeff") {
		process.RequireText(string(encoded))
		v = str(encoded)
	}
	document := text(v)
	m.Spend(len(document))
	// Python also reads these two words, and has other errors for what is very long or deep.
	small := len(document) < 4000 && strings.Count(document, "[")+strings.Count(document, "{") < 64
	lenient := strings.Contains(document, "NaN") || strings.Contains(document, "Infinity")
	if small && !lenient && !gjson.Valid(document) {
		m.raise("json.JSONDecodeError")
	}
	return fromJSON(jsonvalue.Parse(m.Budget, document))
}

func fromJSON(v jsonvalue.Value) value {
	items := make([]value, len(v.Items))
	for i, item := range v.Items {
		items[i] = fromJSON(item)
	}
	switch v.Kind {
	case jsonvalue.Null:
		return none
	case jsonvalue.Bool:
		return boolean(v.Text == "true")
	case jsonvalue.String:
		return str(v.Text)
	case jsonvalue.Array:
		return &list{items}
	case jsonvalue.Object:
		d := &dict{values: items, keys: make([]value, len(items))}
		for i, key := range v.Keys {
			d.keys[i] = str(key)
		}
		return d
	default:
	}
	if !strings.ContainsAny(v.Text, ".eE") {
		if n, err := strconv.ParseInt(v.Text, 10, 53); err == nil {
			return integer(n)
		}
		return unknown("int")
	}
	n, _ := strconv.ParseFloat(v.Text, 64) // one out of range is infinite
	return newFloat(n)
}

// encoder is json.dumps with its options.
type encoder struct {
	*machine
	out                  strings.Builder
	comma, colon, indent string
	ascii, sorts         bool
	unknown              bool
}

func (m *machine) dumps(c *call) value {
	e := &encoder{machine: m, comma: ", ", colon: ": "}
	e.ascii = bool(as[boolean](or(c.option("ensure_ascii"), boolean(true))))
	e.sorts = c.flag("sort_keys")
	c.option("default") // it is called only for what is not modelled anyway
	margin := ""
	if indent := or(c.option("indent"), none); indent != none {
		e.comma = ","
		e.indent = strings.Repeat(" ", m.times(indent, 1))
		margin = "\n"
	}
	if separators := c.option("separators"); separators != nil {
		pair := as[*tuple](separators).items
		if len(pair) != 2 {
			c.unmodelled()
		}
		e.comma, e.colon = text(pair[0]), text(pair[1])
	}
	if e.encode(c.only(), margin); e.unknown {
		return unknown("str")
	}
	return str(e.out.String())
}

// encode writes a value. The margin starts a line at its depth, and is empty with no indent.
func (e *encoder) encode(v value, margin string) {
	defer e.Nesting.Enter().Leave()
	e.Spend(64 + 2*len(margin) + len(e.comma) + len(e.colon))
	switch v := v.(type) {
	case noneType:
		e.out.WriteString("null")
	case boolean, integer, float:
		e.out.WriteString(strings.ToLower(e.repr(v)))
	case str:
		e.string(string(v))
	case unknown:
		if e.unknown = true; v != "str" && v != "int" && v != "float" {
			unmodelled(v.typeName() + " in JSON")
		}
	case *dict:
		keys := e.items(v)
		if e.sorts {
			keys = e.sorted(keys, &call{})
		}
		e.members("{}", keys, margin, func(key value, inner string) {
			e.string(text(key))
			e.out.WriteString(e.colon)
			e.encode(e.get(v, key), inner)
		})
	case *tuple:
		e.members("[]", v.items, margin, e.encode)
	default:
		e.members("[]", as[*list](v).items, margin, e.encode)
	}
}

func (e *encoder) members(brackets string, items []value, margin string, write func(value, string)) {
	e.out.WriteByte(brackets[0])
	inner := margin + e.indent
	for i, item := range items {
		if i > 0 {
			e.out.WriteString(e.comma)
		}
		e.out.WriteString(inner)
		write(item, inner)
	}
	if len(items) > 0 {
		e.out.WriteString(margin)
	}
	e.out.WriteByte(brackets[1])
}

func (e *encoder) string(s string) {
	e.Spend(4 * len(s))
	e.out.WriteByte('"')
	for _, r := range s {
		switch i := strings.IndexRune("\"\\\b\f\n\r\t", r); {
		case i >= 0:
			e.out.WriteString(`\` + `"\bfnrt`[i:i+1])
		case r < ' ' || (r > '~' && e.ascii):
			for _, unit := range utf16.AppendRune(nil, r) {
				e.out.WriteString(`\u` + hex(rune(unit), 4))
			}
		default:
			e.out.WriteRune(r)
		}
	}
	e.out.WriteByte('"')
}
