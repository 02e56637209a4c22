package oneliner

import (
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/value"
)

// What the libraries of the two languages do alike.

// variable reads the environment, but not what an interpreter or its launcher may add to it.
func (m *machine) variable(name string) (found string, set bool) {
	added := name == "PATH" || name == "LC_CTYPE" || strings.Contains(name, "PYENV")
	if name == "" || lex.Word(name) != name || added {
		process.Unmodelled("the variable", name, "in a one-liner")
	}
	found, set = m.Getenv(name)
	process.RequireText(found)
	return found, set
}

func trimSpace(s string) string {
	s = strings.Trim(s, " \t\n\r\v\f")
	if s != "" {
		for _, c := range [...]byte{s[0], s[len(s)-1]} {
			if c < ' ' || c > '~' {
				process.GiveUp("trims a character that only some languages call a space")
			}
		}
	}
	return s
}

func (m *machine) joinTexts(items value.Value, separator string) object {
	if items.Kind != value.Array {
		raise()
	}
	texts := make([]string, len(items.Items))
	for i, item := range items.Items {
		texts[i] = item.Str()
		m.Spend(len(texts[i]) + len(separator))
	}
	return text(strings.Join(texts, separator))
}

// withText applies a method of strings that takes one string.
func (m *machine) withText(name, s, argument string) object {
	switch strings.ToLower(name) {
	case "startswith":
		return truth(strings.HasPrefix(s, argument))
	case "endswith":
		return truth(strings.HasSuffix(s, argument))
	case "includes":
		return truth(strings.Contains(s, argument))
	}
	if argument == "" {
		process.Unmodelled("split with an empty string")
	}
	return object{Value: value.Texts(m.Budget, strings.Split(s, argument))}
}
