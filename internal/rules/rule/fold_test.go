package rule

import (
	"strings"
	"testing"
)

func TestProgramsOf(t *testing.T) {
	program := func(names ...string) Cond { return Cond{Op: Program, Words: names} }
	of := func(op Op, conds ...Cond) Cond { return Cond{Op: op, Sub: conds} }
	flags := Cond{Op: Flags, Words: []string{"-f"}}
	for name, c := range map[string]struct {
		cond Cond
		want string
	}{
		"a program":           {program("git", "hg"), "git hg"},
		"no program":          {flags, ""},
		"one part of all":     {of(All, flags, program("rm")), "rm"},
		"each part of any":    {of(Any, program("rm"), of(All, flags, program("git", "rm"))), "git rm"},
		"one part of any":     {of(Any, program("rm"), flags), ""},
		"all but one program": {of(Not, program("rm")), ""},
	} {
		if got := strings.Join(programsOf(c.cond), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
