package tasks

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// expand fills in variables and functions. What nothing sets is unknown, since the
// environment may set it.
func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	m.Descend()
	defer m.Ascend()
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "$")
		out.WriteString(before)
		if rest == "" {
			return out.String()
		}
		var value string
		switch end := indexOutside(rest[1:], ")}") + 1; {
		case rest[0] == '$':
			value, text = "$", rest[1:]
		case (rest[0] == '(' || rest[0] == '{') && end > 0:
			value, text = m.reference(rest[1:end]), rest[end+1:]
		default:
			value, text = m.value(rest[:1]), rest[1:]
		}
		m.Spend(command.WordCost + len(before) + len(value))
		out.WriteString(value)
	}
}

// test expands a condition. There, what nothing sets is empty, as it is in a plain run.
func (m *makefile) test(text string) string {
	outer := m.testing
	m.testing = true
	text = strings.TrimSpace(m.expand(text))
	m.testing = outer
	return text
}

func (m *makefile) lookup(name string) (v variable, set bool) {
	if v, set = m.locals[name]; set {
		return v, true
	}
	if v, set = m.variables[name]; set {
		return v, true
	}
	switch name {
	case "MAKE":
		return variable{text: "make"}, true
	case "RM":
		return variable{text: "rm -f"}, true
	case "CURDIR":
		return variable{text: m.Dir, expanded: true}, true
	}
	values, set := m.Variable(name)
	return variable{text: m.Concat(values).Text, expanded: true}, set
}

func (m *makefile) value(name string) string {
	switch v, set := m.lookup(name); {
	case !set && m.testing && !command.IsMarked(name):
		return ""
	case !set || v.expanded:
		return v.text
	default:
		value := command.Unknown
		m.Enter("$"+name, func() { value = m.expand(v.text) })
		return value
	}
}

// reference expands what stands between the brackets of $(...).
func (m *makefile) reference(inside string) string {
	switch at := indexOutside(inside, " \t:"); {
	case at < 0:
		return m.value(m.expand(inside))
	case inside[at] != ':':
		return m.function(inside[:at], inside[at+1:])
	default:
		from, to, _ := strings.Cut(m.expand(inside[at+1:]), "=")
		if !strings.Contains(from, "%") {
			from, to = "%"+from, "%"+to
		}
		return substitute(from, to, m.value(m.expand(inside[:at])))
	}
}

// function calls those that decide which of their arguments to expand, and else textFunction.
func (m *makefile) function(name, arguments string) string {
	args := append(splitArguments(arguments, -1), "", "")
	switch name {
	case "info", "warning", "eval":
		return ""
	case "error":
		m.stopped = m.stopped || m.inRecipe
		return ""
	case "shell":
		return m.shell(arguments)
	case "if":
		return m.choose(m.test(args[0]), args[1], args[2])
	case "or":
		return m.choose(m.test(args[0]), args[0], args[1])
	case "call":
		locals := map[string]variable{}
		for i, arg := range args {
			locals[strconv.Itoa(i)] = variable{text: m.expand(arg), expanded: true}
		}
		return m.with(locals, "$("+strings.TrimSpace(args[0])+")")
	case "foreach":
		body := splitArguments(arguments+",,", 3)[2]
		return eachWord(m.expand(args[1]), func(word string) string {
			local := map[string]variable{strings.TrimSpace(args[0]): {text: word, expanded: true}}
			return m.with(local, strings.TrimSuffix(body, ",,"))
		})
	case "wildcard":
		if m.testing {
			return command.Unknown
		}
		return m.expand(arguments) // the shell will expand it
	}
	return m.textFunction(name, m.expand(args[0]), m.expand(args[1]), m.expand(args[2]))
}

func (m *makefile) choose(condition, then, otherwise string) string {
	switch {
	case command.IsMarked(condition):
		return command.Unknown
	case condition != "":
		return m.expand(then)
	}
	return m.expand(otherwise)
}

func (m *makefile) with(locals map[string]variable, text string) string {
	outer := m.locals
	m.Spend(len(outer) * command.WordCost)
	m.locals = map[string]variable{}
	maps.Copy(m.locals, outer)
	maps.Copy(m.locals, locals)
	text = m.expand(text)
	m.locals = outer
	return text
}

// shell follows the code of $(shell ...) in a recipe. Elsewhere it only computes a value.
func (m *makefile) shell(code string) string {
	if strings.TrimSpace(code) == "pwd" {
		return m.Dir
	}
	if m.inRecipe {
		m.Start(command.Bash, m.expand(code), m.Dir, nil)
	}
	return command.Unknown
}

func (m *makefile) textFunction(name, x, y, z string) string {
	words := strings.Fields(x)
	m.Spend((len(x) + len(y)) * (1 + len(y) + len(z)) / command.WordCost)
	switch name {
	case "strip", "sort":
		return strings.Join(words, " ")
	case "subst":
		return strings.ReplaceAll(z, x, y)
	case "patsubst":
		return substitute(strings.TrimSpace(x), strings.TrimSpace(y), z)
	case "addprefix":
		return substitute("%", strings.TrimSpace(x)+"%", y)
	case "addsuffix":
		return substitute("%", "%"+strings.TrimSpace(x), y)
	case "abspath", "realpath":
		return eachWord(x, func(word string) string { return command.Resolve(m.Dir, word) })
	case "firstword":
		return strings.Join(words[:min(len(words), 1)], "")
	case "lastword":
		return strings.Join(words[max(len(words)-1, 0):], "")
	}
	if command.IsMarked(x + y) {
		return command.Unknown
	}
	switch name {
	case "dir":
		return eachWord(x, func(word string) string { return path.Dir(word) + "/" })
	case "notdir":
		return eachWord(x, path.Base)
	case "findstring":
		if strings.Contains(y, x) {
			return x
		}
		return ""
	case "filter", "filter-out":
		return strings.Join(slices.DeleteFunc(strings.Fields(y), func(word string) bool {
			fits := func(pattern string) bool { _, fits := stemOf(pattern, word); return fits }
			return slices.ContainsFunc(words, fits) != (name == "filter")
		}), " ")
	}
	return command.Unknown
}

func substitute(from, to, list string) string {
	return eachWord(list, func(word string) string {
		if stem, fits := stemOf(from, word); fits {
			return strings.Replace(to, "%", stem, 1)
		}
		return word
	})
}

func eachWord(list string, change func(string) string) string {
	words := strings.Fields(list)
	for i, word := range words {
		words[i] = change(word)
	}
	return strings.Join(words, " ")
}
