package jq

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/value"
)

func (c *compiler) postfix() filter {
	f := c.term()
	for {
		var step func(input, container value.Value, optional bool) []value.Value
		switch {
		case c.atField():
			key := value.Text(c.field())
			step = func(_, container value.Value, optional bool) []value.Value {
				return index(container, key, optional)
			}
		case !c.Take("["):
			return f
		case c.Take("]"):
			step = func(_, container value.Value, optional bool) []value.Value {
				return members(container, optional)
			}
		default:
			keys := c.pipe()
			c.Expect("]")
			step = func(input, container value.Value, optional bool) []value.Value {
				return index(container, only(keys(input)), optional)
			}
		}
		optional := !c.At("?//") && c.Take("?")
		f = c.each(f, func(input, container value.Value) []value.Value {
			return step(input, container, optional)
		})
	}
}

func (c *compiler) atField() bool {
	if !c.At(".") || len(c.Rest) < 2 {
		return false
	}
	return lex.Letter(c.Rest[1]) || c.Rest[1] == '_' || c.Rest[1] == '"'
}

func (c *compiler) field() string {
	c.Expect(".")
	return c.key()
}

func (c *compiler) key() string {
	if !c.Take(`"`) {
		return c.Name()
	}
	key, interpolates := c.Quoted('"')
	if interpolates {
		c.Reject()
	}
	return key
}

func (c *compiler) term() filter {
	if n, found := c.Number(); found {
		return constant(value.Int(n))
	}
	switch {
	case c.atField():
		return one
	case c.Take("."):
		if strings.HasPrefix(c.Rest, ".") || lex.Word(c.Rest) != "" {
			c.Reject()
		}
		return one
	case c.Take(`"`):
		return c.text(c.toString)
	case c.Take("("):
		inner := c.pipe()
		c.Expect(")")
		if !c.At("?//") && c.Take("?") && (c.At(".") || c.At("[")) { // any error ends the prediction
			c.Reject()
		}
		return inner
	case c.Take("["):
		if c.Take("]") {
			return constant(value.List(nil))
		}
		items := c.pipe()
		c.Expect("]")
		return func(input value.Value) []value.Value { return one(value.List(items(input))) }
	case c.Take("{"):
		return c.object()
	case c.Take("$"):
		name := lex.Word(c.Rest)
		if bound := c.bound[name]; bound != nil && name == c.Name() {
			return func(value.Value) []value.Value { return one(*bound) }
		}
		v, found := c.variables.Get(name)
		if !found || name != c.Name() || !plainName(name) {
			c.Reject()
		}
		return constant(v)
	case c.Take("@tsv"):
		if lex.Word(c.Rest) != "" {
			c.Reject()
		}
		return plain(c.tsv)
	case c.Take("@sh"):
		if lex.Word(c.Rest) != "" {
			c.Reject()
		}
		if c.Take(`"`) {
			return c.text(c.shellWords)
		}
		return plain(func(v value.Value) value.Value { return value.Text(c.shellWords(v)) })
	case c.Take("try"):
		return c.attempt()
	case c.Take("if"):
		return c.conditional()
	}
	return c.call()
}

// object reads what follows {. Its keys are constant, and each value is a term with one result.
func (c *compiler) object() filter {
	defer c.Enter().Leave()
	var keys []string
	var members []filter
	for !c.Take("}") {
		if keys != nil {
			c.Expect(",")
		}
		quoted := c.At(`"`)
		key := c.key()
		if !quoted && !plainName(key) {
			c.Reject()
		}
		keys = append(keys, key)
		c.Expect(":")
		start := c.Rest
		members = append(members, c.postfix())
		if !isTerm(strings.TrimSuffix(start, c.Rest)) {
			c.Reject()
		}
	}
	return func(input value.Value) []value.Value {
		made := value.Value{Kind: value.Object}
		for i, key := range keys {
			c.Spend(64 * len(keys))
			made = made.With(key, only(members[i](input)))
		}
		return one(made)
	}
}

// isTerm reports whether every version takes what postfix has read for a single term.
func isTerm(text string) bool {
	text = strings.TrimSpace(text)
	optionalGroup := strings.Contains(strings.Join(strings.Fields(text), ""), ")?")
	return !lex.Listed(lex.Word(text), "if try") && !optionalGroup
}

// attempt reads what follows try. Any error ends the prediction, so the handler never runs.
func (c *compiler) attempt() filter {
	defer c.Enter().Leave()
	body := c.postfix()
	if c.Take("catch") {
		c.postfix()
	}
	return body
}

// text reads a string after its opening quote.
func (c *compiler) text(format func(value.Value) string) filter {
	start, interpolates := c.Quoted('"')
	if !interpolates {
		return constant(value.Text(start))
	}
	inner := c.pipe()
	c.Expect(")")
	return c.pair(inner, c.text(format), func(a, rest value.Value) value.Value {
		return value.Text(start + format(a) + rest.Text)
	})
}

func (c *compiler) conditional() filter {
	condition := c.pipe()
	c.Expect("then")
	then := c.pipe()
	var otherwise filter
	if c.Take("elif") {
		otherwise = c.conditional()
	} else {
		c.Expect("else")
		otherwise = c.pipe()
		c.Expect("end")
		if c.At(".") || c.At("[") {
			c.Reject()
		}
	}
	return c.each(condition, func(input, result value.Value) []value.Value {
		if truthy(result) {
			return then(input)
		}
		return otherwise(input)
	})
}
