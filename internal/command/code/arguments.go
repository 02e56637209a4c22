package code

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// parseArguments follows Python's argparse, whose result chooses a script's branches.
func (m *machine) parseArguments(c call) (result value, known bool) {
	switch c.name[strings.LastIndexByte(c.name, '.')+1:] {
	case "add_argument":
		m.options = append(m.options, c)
	case "add_subparsers":
		m.options = append(m.options, call{args: []value{c.option("dest")}})
		return value{text: "subparsers"}, true
	case "parse_args":
		return m.arguments(), true
	default:
		return unknown(), false
	}
	return unknown(), true
}

func (m *machine) arguments() value {
	m.Spend(len(m.options) * len(m.argv) * command.WordCost)
	parsed := object()
	words := slices.Clone(slice(list(m.argv...), number(1)).items)
	if contains(list(words...), text("--help")) == command.Succeeds ||
		contains(list(words...), text("-h")) == command.Succeeds {
		m.left = leavesProgram
	}
	var positional []call
	for _, o := range m.options {
		if !strings.HasPrefix(o.arg(0).text, "-") {
			positional = append(positional, o)
			continue
		}
		name := o.option("dest").text
		if name == "" {
			name = strings.ReplaceAll(strings.TrimLeft(o.args[len(o.args)-1].text, "-"), "-", "_")
		}
		parsed.fields[name], words = takeOption(o, words)
	}
	for i, o := range positional {
		v := call{args: words, named: o.named}.arg(i, "default")
		if command.Listed("+ *", o.option("nargs").text) {
			v = slice(list(words...), number(i))
		}
		parsed.fields[o.arg(0).text] = v
	}
	return parsed
}

// takeOption returns an option's value, and the words without it.
func takeOption(o call, words []value) (v value, rest []value) {
	action := o.option("action").String()
	at := slices.IndexFunc(words, func(word value) bool {
		flag, _, _ := strings.Cut(word.text, "=")
		return contains(list(o.args...), text(flag)) == command.Succeeds
	})
	switch {
	case at < 0 && action == "store_false":
		return truth(command.Succeeds), words
	case at < 0:
		return o.option("default"), words
	case strings.HasPrefix(action, "store_"):
		return truth(command.OutcomeOf(action != "store_false")), slices.Delete(words, at, at+1)
	}
	if _, attached, ok := strings.Cut(words[at].text, "="); ok {
		return text(attached), slices.Delete(words, at, at+1)
	}
	v = call{args: words}.arg(at + 1)
	return v, slices.Delete(words, at, min(at+2, len(words)))
}
