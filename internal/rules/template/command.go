package template

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/sys/child"
)

// A command's values arrive as positional parameters, which a function, shift
// or set would replace. So the script first copies them into numbered variables.
const (
	variable = "_hm"
	prologue = `_hm=0; for _hmv do _hm=$((_hm+1)); eval "_hm$_hm=\$_hmv"; done; `
)

// Command returns the arguments that run a template in the shell. The shell
// never parses the values, and none can be taken for a flag.
func Command(template string, lookup Lookup) ([]string, error) {
	var script string
	var args []string
	var closing string // the quote that must follow a placeholder that was written in quotes
	where := standings(template)
	for i, p := range slices.Collect(pieces(template)) {
		literal, value, ok := p.resolve(lookup)
		literal, closed := strings.CutPrefix(literal, closing)
		if !closed {
			return nil, errQuoted(template)
		}
		script = script + literal
		closing = ""
		if !ok {
			continue
		}
		switch {
		case where[i] == inUnfillable:
			const hint = "pass it as an argument, or to a program that is no shell, after an unquoted <<END"
			return nil, fmt.Errorf("{%s} cannot stay literal in this here-document; %s", p.name, hint)
		case where[i] == inDocument && !value.List:
			args = append(args, strings.Join(value.Words, " "))
			script += "${" + variable + strconv.Itoa(len(args)) + "}"
			continue
		}
		if at := openQuote(script); at >= 0 {
			if at != len(script)-1 {
				return nil, errQuoted(template)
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
				return nil, fmt.Errorf("{%s} starts with a dash, and would be taken for a flag", p.name)
			}
			args = append(args, word)
			references[i] = `"$` + variable + strconv.Itoa(len(args)) + `"`
		}
		script += strings.Join(references, " ")
	}
	if len(args) == 0 {
		return child.Shell(script), nil
	}
	return child.Shell(prologue+script, args...), nil
}

func errQuoted(template string) error {
	const hint = "write it outside the quotes, where it arrives as whole arguments"
	return fmt.Errorf("a placeholder is inside quoted text in `%s`; %s", template, hint)
}
