package command

import (
	"strings"
	"testing"
)

var here = Place{Dir: "/p", Home: "/home/dev", Project: "/p", Vars: []Var{{"PROJECT_DIR", "/p"}}}

func analyze(t testing.TB, line string) *Line {
	t.Helper()
	script, err := Analyze(line, here)
	if err != nil {
		t.Fatalf("%.80q: %v", line, err)
	}
	return script
}

// describe writes each command of a line with one function, and joins those that say something.
func describe(t testing.TB, line string, one func(*Command) string) string {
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
func words(c *Command) string {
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
func files(c *Command) string {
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

func programs(list []*Command) string {
	var names []string
	for _, c := range list {
		names = append(names, c.Program)
	}
	return strings.Join(names, ",")
}

func check(t *testing.T, one func(*Command) string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := describe(t, c[0], one); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}
