package python

import (
	"slices"
	"strings"
	"testing"
)

// clean lists the versions for which a program has neither an error nor a caveat.
func clean(source string) (minors []int) {
	module, err := Parse(source)
	for minor := 9; minor <= 14 && err == nil; minor++ {
		if _, found := module.Caveat(minor); !found {
			minors = append(minors, minor)
		}
	}
	return minors
}

func TestVersions(t *testing.T) {
	for _, c := range []struct {
		from, to int
		sources  []string
	}{
		{9, 14, []string{
			"", "# only\n  ", "\ufeffx = 1\r\n", "# -*- coding: utf-8 -*-", "if a:\n\tb\n\n  # c\n\td\ne",
			"x = 1 + \\\n 2", "a, *b = c = yield_, *d", "x[1:, ::2] @= -y ** -z", "0x_f + 1_0.e-3j + 00",
			`f"{a!r:>{w}} {{b}} {c=}" 'd' rf'\{e}'`, "f'''{\na['b']}'''", "print(*a, b=1, *c, **d)",
			"@a.b(c)\nasync def f(a, /, b: int = 1, *, c, **d) -> None:\n async with a as b: await b",
			"def f():\n x = 1\n def g():\n  nonlocal x\n  yield x", "lambda *a, b=1: (yield)",
			"[y for x in z if (y := x)]", "{**a, 1: 2}, {*a}, {a: b for a, b in c}", "match(x).y",
			"with (a as b, c): pass", "with (a).b as c, d: pass", "from . import (a as b, c,)",
			"'doc'\nfrom __future__ import annotations", "x is None", "'ab'[0]", "for x in a,: del x, y",
		}},
		{10, 14, []string{"match a, b:\n case [1, *c] | {'k': c} if c: pass\n case A(b, c=-1) | [b]: pass"}},
		{12, 14, []string{`f"{a["b"]}"`, `f"{'\n'}"`}},
		{9, 11, []string{`"\d"`, `f"\{a}"`}},
		{9, 13, []string{"def f():\n try: pass\n finally: return"}},
		{1, 0, []string{
			"break", "return", "yield", "await a", " a", "if a:\n\tb\n        c", "if a:\n  b\n c", "a\\",
			"x is 1", "x is not -1", "x is ()", "assert (a, b)", "[(1, 2) (3, 4)]", "[[1] ['a']]", "1[0]",
			"1if a else b", "012", "1__0", "a = *b", "f() = 1", "*a, *b = c", "a, b += 1", "del *a",
			"f(a=1, a=2)", "f(a=1, b)", "f(a, b for b in c)", "f(**a, *b)", "def f(a, a): pass",
			"def f(a=1, b): pass", "def f(*): pass", "def f():\n a\n global a", "nonlocal a",
			"def f():\n from a import *", "a\nfrom __future__ import annotations", "a := 1",
			"[a := 1 for a in b]", "[(yield) for a in b]", "try: a\nexcept: b\nexcept A: c",
			"for a in b:\n def f(): continue", "match a:\n case b: pass\n case 1: pass", `f"{}"`, `f"}"`,
			`f"{a!x}"`, `b"é"`, `"a" b"b"`, `"\x1"`, "# coding: latin-1", "print 'a'", "(a", "a)", "a $ b",
			strings.Repeat("(", 300), "a" + strings.Repeat("+a", 5000),
		}},
	} {
		var want []int
		for minor := c.from; minor <= c.to; minor++ {
			want = append(want, minor)
		}
		for _, source := range c.sources {
			if got := clean(source); !slices.Equal(got, want) {
				t.Errorf("%.80q is clean for %v, want %v", source, got, want)
			}
		}
	}
}

func TestWalk(t *testing.T) {
	module, err := Parse("import os\ndef f(a=b):\n  os.system(f'rm {c}' '\\x21')\n")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	Walk(module, func(n Node) bool {
		switch n := n.(type) {
		case *Name:
			found = append(found, n.ID)
		case *Constant:
			found = append(found, n.Text)
		}
		return true
	})
	if want := []string{"b", "os", "rm ", "c", "!"}; !slices.Equal(found, want) {
		t.Errorf("found %q, want %q", found, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("def f(a, *b):\n\tmatch a:\n\t\tcase [c]: return f'{c!r:{b}}\\n'\n")
	f.Fuzz(func(_ *testing.T, source string) {
		if module, err := Parse(source); err == nil {
			Walk(module, func(Node) bool { return true })
		}
	})
}
