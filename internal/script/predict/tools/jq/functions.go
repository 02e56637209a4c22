package jq

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/value"
)

func raise() { process.GiveUp("has a jq filter that fails on this input") }

func only(results []value.Value) value.Value {
	if len(results) != 1 {
		process.Unmodelled("a jq argument with no result or several")
	}
	return results[0]
}

func index(container, key value.Value, optional bool) []value.Value {
	named := key.Kind == value.String
	numbered := key.Kind == value.Number
	switch {
	case !named && !numbered:
		raise()
	case container.Kind == value.Null, container.Kind == value.Object && named:
		member, _ := container.Get(key.Text)
		return one(member)
	case container.Kind == value.Array && numbered && key.Int() >= 0:
		if key.Int() >= len(container.Items) {
			return one(value.Value{})
		}
		return one(container.Items[key.Int()])
	case !optional || (container.Kind == value.Array && numbered):
		raise()
	}
	return nil
}

func members(container value.Value, optional bool) []value.Value {
	if container.Kind < value.Array && !optional {
		raise()
	}
	return container.Items
}

func add(a, b value.Value) value.Value {
	switch {
	case a.Kind == value.Null:
		return b
	case b.Kind == value.Null:
		return a
	case a.Kind == value.Array && b.Kind == value.Array:
		return value.List(slices.Concat(a.Items, b.Items))
	case a.Kind == value.Number:
		return value.Int(a.Int() + b.Int())
	}
	return value.Text(a.Str() + b.Str())
}

func (c *compiler) toString(v value.Value) string {
	if v.Kind == value.String {
		return v.Text
	}
	return value.Format(c.Budget, v, value.Compact)
}

// tsv models @tsv on strings and nulls.
func (c *compiler) tsv(row value.Value) value.Value {
	if row.Kind != value.Array {
		raise()
	}
	escaper := strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`)
	cells := slices.Clone(row.Items)
	for i := range cells {
		c.Spend(4 * len(cells[i].Text))
		process.RequireText(cells[i].Text)
		cells[i].Text = escaper.Replace(cells[i].Text)
	}
	return c.withText("join", value.List(cells), "\t")
}

// shellWords models @sh on anything but a list.
func (c *compiler) shellWords(v value.Value) string {
	if v.Kind >= value.Array {
		process.Unmodelled("@sh on a list")
	}
	if v.Kind != value.String {
		return c.toString(v)
	}
	c.Spend(4 * len(v.Text))
	process.RequireText(v.Text)
	return "'" + strings.ReplaceAll(v.Text, "'", `'\''`) + "'"
}

func (c *compiler) call() filter {
	at := c.Rest
	name := c.Name()
	var f filter
	if c.Take("(") {
		argument := c.pipe()
		if name == "test" && c.Take(";") {
			c.Expect(`"i"`)
			flags := constant(value.Text("(?i)"))
			argument = c.pair(flags, argument, func(flag, pattern value.Value) value.Value {
				return value.Text(flag.Text + pattern.Str())
			})
		}
		c.Expect(")")
		f = c.withArgument(name, argument)
	} else {
		f = c.withoutArgument(name)
	}
	if f == nil {
		c.Rest = at
		c.Reject()
	}
	return func(input value.Value) []value.Value {
		c.Spend(len(input.Text) + 16*len(input.Items))
		return f(input)
	}
}

func plain(f func(value.Value) value.Value) filter {
	return func(input value.Value) []value.Value { return one(f(input)) }
}

func keeping(keep func(value.Value) bool) filter {
	return func(input value.Value) []value.Value {
		if keep(input) {
			return one(input)
		}
		return nil
	}
}

func (c *compiler) withoutArgument(name string) filter {
	switch name {
	case "null":
		return constant(value.Value{})
	case "true", "false":
		return constant(value.Truth(name == "true"))
	case "empty":
		return keeping(func(value.Value) bool { return false })
	case "values":
		return keeping(func(v value.Value) bool { return v.Kind != value.Null })
	case "strings", "objects", "arrays":
		return keeping(func(v value.Value) bool { return v.Kind.String()+"s" == name })
	case "not":
		return plain(func(v value.Value) value.Value { return value.Truth(!truthy(v)) })
	case "type":
		return plain(func(v value.Value) value.Value { return value.Text(v.Kind.String()) })
	case "tostring":
		return plain(func(v value.Value) value.Value { return value.Text(c.toString(v)) })
	case "tojson":
		return plain(func(v value.Value) value.Value {
			return value.Text(value.Format(c.Budget, v, value.Compact))
		})
	case "first":
		return func(v value.Value) []value.Value { return index(v, value.Int(0), false) }
	case "length":
		return plain(func(v value.Value) value.Value {
			if v.Kind == value.Bool || v.Kind == value.Number {
				raise()
			}
			return value.Int(utf8.RuneCountInString(v.Text) + len(v.Items))
		})
	case "ascii_downcase":
		return plain(func(v value.Value) value.Value {
			text := []byte(v.Str())
			for i, b := range text {
				if lex.Letter(b) {
					text[i] |= 0x20
				}
			}
			return value.Text(string(text))
		})
	}
	return nil
}

func (c *compiler) withArgument(name string, argument filter) filter {
	switch name {
	case "select":
		return c.each(argument, func(input, condition value.Value) []value.Value {
			return keeping(func(value.Value) bool { return truthy(condition) })(input)
		})
	case "map":
		items := func(v value.Value) []value.Value { return members(v, false) }
		mapped := c.each(items, func(_, item value.Value) []value.Value { return argument(item) })
		return plain(func(v value.Value) value.Value { return value.List(mapped(v)) })
	}
	if !lex.Listed(name, "has join split startswith endswith contains ltrimstr rtrimstr test") {
		return nil
	}
	return plain(func(v value.Value) value.Value {
		return c.withText(name, v, only(argument(v)).Str())
	})
}

// withText applies a function whose argument is a string.
func (c *compiler) withText(name string, input value.Value, argument string) value.Value {
	switch name {
	case "has":
		if input.Kind != value.Object {
			raise()
		}
		_, found := input.Get(argument)
		return value.Truth(found)
	case "join":
		texts := make([]string, len(members(input, false)))
		for i, item := range input.Items {
			if item.Kind != value.Null {
				texts[i] = item.Str()
			}
			c.Spend(len(texts[i]) + len(argument))
		}
		return value.Text(strings.Join(texts, argument))
	}
	text := input.Str()
	process.RequireText(text + argument)
	switch name {
	case "startswith":
		return value.Truth(strings.HasPrefix(text, argument))
	case "endswith":
		return value.Truth(strings.HasSuffix(text, argument))
	case "contains":
		return value.Truth(strings.Contains(text, argument))
	case "ltrimstr":
		return value.Text(strings.TrimPrefix(text, argument))
	case "rtrimstr":
		return value.Text(strings.TrimSuffix(text, argument))
	case "test":
		return value.Truth(match.Parse(c.Budget, argument, match.Options{Syntax: match.Perl}).Match(text))
	}
	if text == "" || argument == "" {
		process.Unmodelled("split with an empty string")
	}
	return value.Texts(c.Budget, strings.Split(text, argument))
}
