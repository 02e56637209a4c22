package jq

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/scan"
	"hookmux/internal/script/predict/value"
)

// filter gives all the results for an input. Where jq would raise an error, it gives up.
type filter func(value.Value) []value.Value

func one(v value.Value) []value.Value { return []value.Value{v} }

func constant(v value.Value) filter { return func(value.Value) []value.Value { return one(v) } }

// compiler turns a program into a filter, with one method for each level of precedence.
type compiler struct {
	scan.Scanner
	*process.Budget
	variables value.Value
	bound     map[string]*value.Value // by as
}

const maxProgram = 4 << 10

func compile(b *process.Budget, program string, variables value.Value) filter {
	b.Spend(64 * len(program))
	process.RequireText(program)
	c := compiler{
		Scanner:   scan.Scanner{Rest: program, Language: "jq", Blanks: " \t\n"},
		Budget:    b,
		variables: variables,
		bound:     map[string]*value.Value{},
	}
	if len(program) > maxProgram {
		c.Reject()
	}
	f := c.pipe()
	if c.Skip(); c.Rest != "" {
		c.Reject()
	}
	return f
}

// each applies next to every result of first.
func (c *compiler) each(first filter, next func(input, result value.Value) []value.Value) filter {
	return func(input value.Value) (results []value.Value) {
		for _, result := range first(input) {
			more := next(input, result)
			c.Spend(64 * (1 + len(more)))
			results = append(results, more...)
		}
		return results
	}
}

// pair combines every result of right with every result of left, which varies faster.
func (c *compiler) pair(left, right filter, combine func(a, b value.Value) value.Value) filter {
	return c.each(right, func(input, b value.Value) []value.Value {
		return c.each(left, func(_, a value.Value) []value.Value {
			c.Spend(len(a.Text) + len(b.Text) + 64*(len(a.Items)+len(b.Items)))
			return one(combine(a, b))
		})(input)
	})
}

func (c *compiler) pipe() filter {
	defer c.Enter().Leave()
	start := c.Rest
	left := c.alternative()
	if c.At("as") {
		return c.binding(left, strings.TrimSuffix(start, c.Rest))
	}
	for c.Take(",") {
		first := left
		second := c.alternative()
		left = func(input value.Value) []value.Value { return slices.Concat(first(input), second(input)) }
	}
	if !c.Take("|") {
		return left
	}
	right := c.pipe()
	return c.each(left, func(_, result value.Value) []value.Value { return right(result) })
}

// binding reads `as $name | body`.
// Versions differ on how far back its source reaches, so that must be one term.
func (c *compiler) binding(source filter, text string) filter {
	alone := *c
	alone.Rest = text
	c.Spend(64 * len(text))
	alone.postfix()
	c.Expect("as")
	c.Expect("$")
	name := lex.Word(c.Rest)
	alone.Skip()
	term := alone.Rest == "" && isTerm(text)
	if !term || name != c.Name() || !plainName(name) {
		c.Reject()
	}
	c.Expect("|")
	outer := c.bound[name]
	bound := new(value.Value)
	c.bound[name] = bound
	body := c.pipe()
	c.bound[name] = outer
	return c.each(source, func(input, result value.Value) []value.Value {
		*bound = result
		return body(input)
	})
}

// plainName reports whether every version takes a name for a variable's.
func plainName(name string) bool {
	const reserved = `ARGS ENV and as break catch def elif else end foreach if import include label
		module or reduce then try`
	return !strings.HasPrefix(name, "__") && !lex.Listed(name, reserved)
}

func (c *compiler) alternative() filter {
	left := c.logical("or", func() filter { return c.logical("and", c.comparison) })
	if !c.Take("//") {
		return left
	}
	right := c.alternative()
	return func(input value.Value) []value.Value {
		falsy := func(v value.Value) bool { return !truthy(v) }
		kept := slices.DeleteFunc(slices.Clone(left(input)), falsy)
		if len(kept) == 0 {
			return right(input)
		}
		return kept
	}
}

func (c *compiler) logical(operator string, operand func() filter) filter {
	left := operand()
	for c.Take(operator) {
		right := c.each(operand(), func(_, b value.Value) []value.Value {
			return one(value.Truth(truthy(b)))
		})
		left = c.each(left, func(input, a value.Value) []value.Value {
			if truthy(a) == (operator == "or") {
				return one(value.Truth(truthy(a)))
			}
			return right(input)
		})
	}
	return left
}

func (c *compiler) comparison() filter {
	left := c.sum()
	operator := c.TakeAny("== != <= >= < >")
	if operator == "" {
		return left
	}
	return c.pair(left, c.sum(), func(a, b value.Value) value.Value {
		if operator == "==" || operator == "!=" {
			return value.Truth(value.Equal(a, b) == (operator == "=="))
		}
		if a.Int() == b.Int() {
			return value.Truth(strings.HasSuffix(operator, "="))
		}
		return value.Truth((a.Int() < b.Int()) == (operator[0] == '<'))
	})
}

func (c *compiler) sum() filter {
	left := c.postfix()
	for c.Take("+") {
		left = c.pair(left, c.postfix(), add)
	}
	return left
}
