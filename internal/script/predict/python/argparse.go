package python

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
)

// argumentParser knows options that are written in full, as --name or --name VALUE.
type argumentParser struct{ options []option }

type option struct {
	flags            []value
	name             string
	initial, convert value
	choices          value
	takesValue       bool
	required         bool
}

func (*argumentParser) typeName() string { return "ArgumentParser" }

func newArgumentParser(c *call) value {
	for _, shown := range [...]string{"description", "epilog"} {
		c.option(shown)
	}
	class := c.option("formatter_class")
	if class != nil && !strings.HasPrefix(string(as[builtin](class)), "argparse.Raw") {
		c.unmodelled()
	}
	c.arity(0, 0)
	return &argumentParser{}
}

// find returns the place of the option that has a flag, or -1.
func (p *argumentParser) find(flag value) int {
	return slices.IndexFunc(p.options, func(o option) bool { return slices.Contains(o.flags, flag) })
}

func (m *machine) parserMethod(p *argumentParser, c *call) value {
	m.Spend(256 * len(p.options))
	switch c.name {
	case "add_argument":
		m.mutate()
		p.add(c)
		return unknown("Action")
	case "parse_args":
		c.arity(0, 0)
		return m.parseArguments(p, c)
	}
	return c.unmodelled()
}

func (p *argumentParser) add(c *call) {
	action := c.option("action")
	o := option{flags: c.args, takesValue: action == nil, initial: c.option("default")}
	o.required = c.flag("required")
	if o.takesValue {
		o.convert, o.choices = or(c.option("type"), builtin("str")), c.option("choices")
		o.initial = or(o.initial, none)
	}
	o.initial = or(o.initial, boolean(false))
	help := text(or(c.option("help"), str("")))
	c.arity(1, len(c.args))
	converts := o.takesValue && lex.Listed(string(as[builtin](o.convert)), "str int float pathlib.Path")
	valid := !strings.Contains(help, "%") && data(o.initial) && o.initial != str("==SUPPRESS==") &&
		(converts || action == str("store_true"))
	if o.choices != nil {
		for _, choice := range as[*list](o.choices).items {
			valid = valid && is[str](choice) && !strings.Contains(text(choice), "%")
		}
	}
	for _, flag := range o.flags {
		name := strings.ReplaceAll(strings.TrimPrefix(text(flag), "--"), "-", "_")
		identifier := name != "" && lex.Letter(name[0]) && name == lex.Word(name)
		long := identifier && strings.HasPrefix(text(flag), "--")
		short := len(name) == 2 && text(flag)[0] == '-' && lex.Letter(name[1])
		valid = valid && (long || short) && p.find(flag) < 0 && name != "help" && name != "_h"
		if long && o.name == "" {
			o.name = name
		}
	}
	taken := slices.ContainsFunc(p.options, func(other option) bool { return other.name == o.name })
	if !valid || o.name == "" || taken {
		c.unmodelled()
	}
	p.options = append(p.options, o)
}

func (m *machine) parseArguments(p *argumentParser, c *call) value {
	given := make([]value, len(p.options))
	for args := m.argv.items[min(1, len(m.argv.items)):]; len(args) > 0; args = args[1:] {
		i := p.find(as[str](args[0]))
		if i < 0 || given[i] != nil {
			c.unmodelled()
		}
		given[i] = boolean(true)
		if p.options[i].takesValue {
			if args = args[1:]; len(args) == 0 || strings.HasPrefix(text(args[0]), "-") {
				c.unmodelled()
			}
			given[i] = args[0]
		}
	}
	namespace := newRecord("argparse.Namespace")
	for i, o := range p.options {
		v := or(given[i], o.initial)
		if o.takesValue && is[str](v) {
			m.purely(func() { v = m.apply(o.convert, v) })
		}
		unlisted := o.choices != nil && v != none && !m.contains(o.choices, v)
		if unlisted || (o.required && given[i] == nil) {
			c.unmodelled()
		}
		namespace.attributes.add(str(o.name), v)
	}
	return namespace
}
