package python

import (
	"strings"
	"unicode/utf8"
)

// translation is str.maketrans.
func (m *machine) translation(c *call) value {
	c.arity(1, 3)
	table := &dict{}
	if c.args[1] == nil {
		given := as[*dict](c.args[0])
		for i, key := range given.keys {
			letter := []rune(text(key))
			if len(letter) != 1 {
				c.unmodelled()
			}
			m.put(table, integer(letter[0]), given.values[i])
		}
		return table
	}
	from, to := []rune(text(c.args[0])), []rune(text(c.args[1]))
	if len(from) != len(to) {
		c.unmodelled()
	}
	for i, letter := range from {
		m.put(table, integer(letter), integer(to[i]))
	}
	for _, letter := range text(or(c.args[2], str(""))) {
		m.put(table, integer(letter), none)
	}
	return table
}

// translate is the method of a string.
func (m *machine) translate(s string, table *dict) value {
	m.Spend(64*len(table.keys) + 16*len(s))
	replacements := map[integer]value{}
	for i, key := range table.keys {
		replacements[as[integer](key)] = table.values[i]
	}
	var made strings.Builder
	for _, letter := range s {
		switch with := or(replacements[integer(letter)], integer(letter)).(type) {
		case noneType:
		case integer:
			if with < 0 || with > utf8.MaxRune || !utf8.ValidRune(rune(with)) {
				unmodelled("a translation to no character")
			}
			made.WriteRune(rune(with))
		default:
			m.Spend(len(text(with)))
			made.WriteString(text(with))
		}
	}
	return str(made.String())
}
