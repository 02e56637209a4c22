package template

import (
	"fmt"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command/bourne/words"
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
	for p := range pieces(template) {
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
			case startsWord && strings.HasPrefix(word, "-"):
				return nil, fmt.Errorf("{%s} starts with a dash, and would be taken for a flag", p.name)
			}
			args = append(args, word)
			references[i] = `"$` + variable + strconv.Itoa(len(args)) + `"`
		}
		script += strings.Join(references, " ")
	}
	switch {
	case len(args) == 0:
		return child.Shell(script), nil
	case inQuotedDocument(script):
		return nil, errQuoted(template)
	}
	return child.Shell(prologue+script, args...), nil
}

// inQuotedDocument reports whether a value is wanted in a here-document that the shell does
// not expand.
func inQuotedDocument(script string) (found bool) {
	if !strings.Contains(script, "<<") {
		return false
	}
	file, err := words.Parse(script)
	if err != nil {
		return false // the shell will say what is wrong
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if literal, ok := node.(*syntax.Lit); ok && strings.Contains(literal.Value, "$"+variable) {
			found = true
		}
		return !found
	})
	return found
}

func errQuoted(template string) error {
	const hint = "write it outside the quotes, where it arrives as whole arguments"
	return fmt.Errorf("a placeholder is inside quoted text in `%s`; %s", template, hint)
}
