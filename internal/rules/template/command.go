package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/sys/child"
	"hookmux/internal/text"
)

// A command's values arrive as positional parameters, which a function, shift
// or set would replace. So the script first copies them into numbered variables.
const (
	variable = "_hm"
	prologue = `_hm=0; for _hmv do _hm=$((_hm+1)); eval "_hm$_hm=\$_hmv"; done; `
)

// Command returns the arguments that run a template in the shell. The shell
// never parses the values, and none can be taken for a flag. On a Windows that has no
// such shell, a template that is only Words does without.
func Command(template string, lookup Lookup) ([]string, error) {
	script, args, err := fill(template, lookup)
	if err != nil {
		return nil, err
	}
	if _, exists := child.Sh(); !exists {
		if words := Words(template, lookup); words != nil {
			return words, nil
		}
	}
	if len(args) == 0 {
		return child.Shell(script), nil
	}
	return child.Shell(prologue+script, args...), nil
}

// Words returns a program and its arguments, if the shell would do nothing to a template
// but split it. For any other it returns nil.
func Words(template string, lookup Lookup) (words []string) {
	script, args, err := fill(template, lookup)
	if err != nil || strings.Contains(template, variable) {
		return nil
	}
	for _, word := range strings.Split(strings.TrimSpace(script), " ") {
		literal, number, filled := strings.Cut(word, `"$`+variable)
		plain := literal
		if words != nil { // no longer an assignment
			plain = strings.ReplaceAll(literal, "=", "")
		}
		if plain != "" && text.Quote(plain) != plain {
			return nil
		}
		if filled {
			n, err := strconv.Atoi(strings.TrimSuffix(number, `"`))
			if err != nil {
				return nil
			}
			literal += args[n-1]
		}
		if word != "" {
			words = append(words, literal)
		}
	}
	return words
}

// fill returns a template as a script that reads its values from numbered variables.
func fill(template string, lookup Lookup) (script string, args []string, err error) {
	var closing string // the quote that must follow a placeholder that was written in quotes
	where := standings(template)
	for i, p := range slices.Collect(pieces(template)) {
		literal, value, ok := p.resolve(lookup)
		literal, closed := strings.CutPrefix(literal, closing)
		if !closed {
			return "", nil, errQuoted(template)
		}
		script = script + literal
		closing = ""
		if !ok {
			continue
		}
		switch {
		case where[i] == inUnfillable:
			const hint = "pass it as an argument, or to a program that is no shell, after an unquoted <<END"
			return "", nil, fmt.Errorf("{%s} cannot stay literal in this here-document; %s", p.name, hint)
		case where[i] == inDocument && !value.List:
			args = append(args, strings.Join(value.Words, " "))
			script += "${" + variable + strconv.Itoa(len(args)) + "}"
			continue
		}
		if at := openQuote(script); at >= 0 {
			if at != len(script)-1 {
				return "", nil, errQuoted(template)
			}
			script, closing = script[:at], script[at:]
		}
		startsWord := script == "" || strings.ContainsAny(script[len(script)-1:], " \t\n")
		references := make([]string, len(value.Words))
		for i, word := range value.Words {
			switch {
			case value.Paths && strings.IndexAny(word, "-+@") == 0:
				word = "./" + word
			case startsWord && !value.Flags && strings.HasPrefix(word, "-"):
				return "", nil, fmt.Errorf("{%s} starts with a dash, and would be taken for a flag", p.name)
			}
			args = append(args, word)
			references[i] = `"$` + variable + strconv.Itoa(len(args)) + `"`
		}
		script += strings.Join(references, " ")
	}
	return script, args, nil
}

func errQuoted(template string) error {
	const hint = "write it outside the quotes, where it arrives as whole arguments"
	return fmt.Errorf("a placeholder is inside quoted text in `%s`; %s", template, hint)
}
