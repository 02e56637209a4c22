// Package jq models the part of jq on which versions 1.6 to 1.8 agree, and that hooks
// use to pick fields.
package jq

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/value"
	"hookmux/internal/sys/disk"
)

// command is jq's command line.
type command struct {
	flags     string // the short form of each
	variables value.Value
	operands  []string
}

func (c *command) has(flag string) bool { return strings.Contains(c.flags, flag) }

func parseCommand(args []string) (c command) {
	for ; len(args) > 0; args = args[1:] {
		arg := args[0]
		longFlags := []string{"--raw-output", "--exit-status", "--compact-output", "--null-input"}
		long := slices.Index(longFlags, arg)
		switch {
		case long >= 0:
			c.flags += "recn"[long : long+1]
		case arg == "--arg" && len(args) > 2:
			process.RequireText(args[2])
			c.variables = c.variables.With(args[1], value.Text(args[2]))
			args = args[2:]
		case !strings.HasPrefix(arg, "-"):
			c.operands = append(c.operands, arg)
		case len(arg) > 1 && strings.Trim(arg[1:], "recnjM") == "":
			c.flags += arg[1:]
		default:
			process.Unmodelled("jq", arg)
		}
	}
	if len(c.operands) == 0 {
		process.Unmodelled("jq without a filter")
	}
	return c
}

// Run models jq.
func Run(p *process.Process) int {
	if home, _ := p.Getenv("HOME"); home == "" || disk.Exists(p.Path(p.Dir, home+"/.jq")) {
		process.GiveUp("runs jq, which may load ~/.jq")
	}
	c := parseCommand(p.Args)
	program := compile(p.Budget, c.operands[0], c.variables)
	var input value.Value
	if !c.has("n") {
		text := p.ReadText(c.operands[1:])
		if strings.Trim(text, " \t\r\n") == "" && !c.has("e") {
			return 0
		}
		input = value.Parse(p.Budget, text)
	}
	results := program(input)
	for _, result := range results {
		c.print(p, result)
	}
	switch {
	case !c.has("e"):
		return 0
	case len(results) == 0:
		return 4
	}
	return process.Status(truthy(results[len(results)-1]))
}

func (c *command) print(p *process.Process, v value.Value) {
	switch {
	case v.Kind == value.String && (c.has("r") || c.has("j")):
		process.RequireText(v.Text)
		p.Print(v.Text)
	case p.Out.Sink == process.Discarded:
	case c.has("c"):
		p.Print(value.Format(p.Budget, v, value.Compact))
	default:
		p.Print(value.Format(p.Budget, v, value.Indented))
	}
	if !c.has("j") {
		p.Print("\n")
	}
}

func truthy(v value.Value) bool {
	return v.Kind != value.Null && (v.Kind != value.Bool || v.Text == "true")
}
