package python

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	ast "hookmux/internal/syntax/python"
)

// str is the builtin. Its result is a string, which may be unknown.
func (m *machine) str(v value) value {
	switch v := v.(type) {
	case str:
		return v
	case path, purePath:
		return str(fspath(v))
	case unknown:
		return unknown("str")
	case *instance:
		if own := v.class.attribute("__str__"); own != nil {
			return as[str](m.apply(own, v))
		}
		switch {
		case parent(v.kind) == "":
			unmodelled("the text of " + v.typeName())
		case v.args == nil:
			return unknown("str")
		case len(v.args.items) == 0:
			return str("")
		case len(v.args.items) == 1:
			defer m.Nesting.Enter().Leave()
			return m.str(v.args.items[0])
		}
	}
	return str(m.repr(v))
}

func (m *machine) repr(v value) string {
	defer m.Nesting.Enter().Leave()
	m.Spend(64)
	listed := func(opening string, items []value, closing string) string {
		parts := make([]string, len(items))
		for i, item := range items {
			parts[i] = m.repr(item)
			m.Spend(len(parts[i]))
		}
		return opening + strings.Join(parts, ", ") + closing
	}
	switch v := v.(type) {
	case noneType:
		return "None"
	case boolean:
		return [...]string{"False", "True"}[toInt(v)]
	case integer:
		return strconv.Itoa(int(v))
	case float:
		return formatFloat(float64(v))
	case str:
		m.Spend(4 * len(v))
		return quoted(string(v))
	case *list:
		return listed("[", v.items, "]")
	case *tuple:
		if len(v.items) == 1 {
			return listed("(", v.items, ",)")
		}
		return listed("(", v.items, ")")
	case *dict:
		parts := make([]string, len(v.keys))
		for i, key := range v.keys {
			parts[i] = m.repr(key) + ": " + m.repr(v.values[i])
			m.Spend(len(parts[i]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	unmodelled("the text of " + v.typeName())
	return ""
}

func formatFloat(n float64) string {
	if size := math.Abs(n); size >= 1e16 || (size < 1e-4 && size != 0) {
		return strconv.FormatFloat(n, 'e', -1, 64)
	}
	written := strconv.FormatFloat(n, 'f', -1, 64)
	if !strings.Contains(written, ".") {
		written += ".0"
	}
	return written
}

func quoted(s string) string {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	var out strings.Builder
	for _, r := range s {
		switch i := strings.IndexRune("\t\n\r\\", r); {
		case i >= 0:
			out.WriteString(`\` + `tnr\`[i:i+1])
		case r == quote:
			out.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7f:
			out.WriteString(`\x` + hex(r, 2))
		case r < 0x7f || (unicode.IsPrint(r) && (match.PythonAlphanumeric(r) || r < 0x2c00)):
			out.WriteRune(r)
		default:
			unmodelled("the repr of " + string(r))
		}
	}
	return string(quote) + out.String() + string(quote)
}

func hex(r rune, digits int) string { return strconv.FormatInt(int64(r)|1<<(4*digits), 16)[1:] }

func (f *frame) formatted(s *ast.FString) value {
	parts := make([]value, len(s.Parts))
	for i, part := range s.Parts {
		field, ok := part.(*ast.Field)
		if !ok {
			parts[i] = f.eval(part)
			continue
		}
		v := f.converted(f.eval(field.Value), field.Conversion)
		spec := ""
		if field.Spec != nil {
			f.purely(func() { spec = text(f.formatted(field.Spec)) })
		}
		parts[i] = f.formatValue(v, spec)
	}
	return f.concatenate(parts...)
}

// converted applies !s or !r, if either is given.
func (m *machine) converted(v value, conversion byte) value {
	switch conversion {
	case 0:
		return v
	case 's':
		return m.str(v)
	case 'r':
		return str(m.repr(v))
	}
	unmodelled("this conversion of a value to text")
	return nil
}

// formatValue is the builtin format, for a width with an alignment and for a count of decimals.
func (m *machine) formatValue(v value, spec string) value {
	if enumMember(v) {
		unmodelled("the text of an Enum") // versions differ
	}
	if spec == "" || (spec == "d" && is[integer](v)) || (spec == "s" && is[str](v)) {
		return m.str(v)
	}
	decimals := len(spec) == 3 && spec[0] == '.' && lex.Digit(spec[1]) && spec[2] == 'f'
	if n, numeric := number(v); numeric && decimals {
		return str(strconv.FormatFloat(n, 'f', int(spec[1]-'0'), 64))
	}
	width, ok := lex.Integer(spec[1:])
	if !ok || width <= 0 || width > 1024 || (spec[0] != '<' && spec[0] != '>') || !strOrInt(v) {
		unmodelled("the format " + spec)
	}
	written := m.str(v)
	padding := str(strings.Repeat(" ", max(width-length(written), 0)))
	if spec[0] == '<' {
		return m.concatenate(written, padding)
	}
	return m.concatenate(padding, written)
}

// format is str.format, for fields that are all numbered or named, or all empty.
func (m *machine) format(template string, c *call) value {
	var parts []value
	automatic, manual := 0, false
	for {
		i := strings.IndexAny(template, "{}")
		if i < 0 {
			return m.concatenate(append(parts, str(template))...)
		}
		parts = append(parts, str(template[:i]))
		brace, rest := template[i:i+1], template[i+1:]
		if strings.HasPrefix(rest, brace) {
			parts = append(parts, str(brace))
			template = rest[1:]
			continue
		}
		field, after, closed := strings.Cut(rest, "}")
		name, spec, _ := strings.Cut(field, ":")
		place, numbered := lex.Integer(name)
		manual = manual || numbered
		if name == "" {
			place, numbered = automatic, true
			automatic++
		}
		var v value
		if numbered && 0 <= place && place < len(c.args) {
			v = c.args[place]
		} else if !numbered && !lex.Digit(name[0]) {
			v = c.peek(name)
		}
		if v == nil || brace == "}" || !closed || name != lex.Word(name) || (manual && automatic > 0) {
			c.unmodelled()
		}
		parts = append(parts, m.formatValue(v, spec))
		template = after
	}
}

// percent is template % args, for %s, %r, %d and %%.
func (m *machine) percent(template string, args []value) value {
	var parts []value
	for {
		before, rest, found := strings.Cut(template, "%")
		parts = append(parts, str(before))
		switch {
		case !found && len(args) == 0:
			return m.concatenate(parts...)
		case strings.HasPrefix(rest, "%"):
			parts = append(parts, str("%"))
		case rest == "" || len(args) == 0 || rest[0] == 0:
			unmodelled("this use of % on text")
		case rest[0] == 'd':
			parts = append(parts, m.str(integer(toInt(args[0]))))
			args = args[1:]
		default:
			parts = append(parts, m.converted(args[0], rest[0]))
			args = args[1:]
		}
		template = rest[1:]
	}
}
