package bourne

import (
	"cmp"
	"strings"
	"testing"

	"hookmux/internal/command"
)

var here = command.Place{Dir: "/p", Home: "/home/dev", Project: "/p", Vars: []command.Var{{Name: "PROJECT_DIR", Value: "/p"}}}

func analyze(t testing.TB, line string) *command.Line {
	t.Helper()
	script, err := command.Analyze(line, command.Bash, here, readers)
	if err != nil {
		t.Fatalf("%.80q: %v", line, err)
	}
	return script
}

// describe writes each command of a line with one function, and joins those that say something.
func describe(t testing.TB, line string, one func(*command.Command) string) string {
	t.Helper()
	var all []string
	for _, c := range analyze(t, line).Commands {
		if text := one(c); text != "" {
			all = append(all, text)
		}
	}
	return strings.Join(all, "; ")
}

// words gives wrappers, program, [flags] and operands, with ? after what is unknown.
func words(c *command.Command) string {
	text := strings.Join(append(c.Via[:len(c.Via):len(c.Via)], c.Program), ">")
	if len(c.Flags) > 0 {
		text += " [" + strings.Join(c.Flags, " ") + "]"
	}
	for _, arg := range c.Args {
		text += " " + arg.Text
		if arg.Unknown {
			text += "?"
		}
	}
	return text
}

// files gives <path for a read and >path for a write, with ? after what is unknown.
func files(c *command.Command) string {
	var all []string
	for _, f := range c.Files {
		text := "<" + f.Path
		if f.Write {
			text = ">" + f.Path
		}
		if f.Unknown {
			text += "?"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func programs(list []*command.Command) string {
	var names []string
	for _, c := range list {
		names = append(names, c.Program)
	}
	return strings.Join(names, ",")
}

func check(t *testing.T, one func(*command.Command) string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := describe(t, c[0], one); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func readers(_ command.Language, a *command.Analysis) command.Reader { return New(a) }

// readOnce returns the reading of a line in one dialect, and whether a second one followed.
func readOnce(t *testing.T, line string, at command.Place, zsh bool) (*command.Line, bool) {
	t.Helper()
	language := command.Bash
	if zsh {
		language = command.Zsh
	}
	var first *command.Analysis
	var alone *command.Line
	whole, err := command.Analyze(line, language, at,
		func(_ command.Language, a *command.Analysis) command.Reader {
			if first == nil {
				first = a
			} else if a != first && alone == nil {
				alone = &command.Line{Commands: first.Commands, Unparsed: first.Unparsed}
			}
			return New(a)
		})
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return cmp.Or(alone, whole), alone != nil
}
