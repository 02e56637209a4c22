package affected

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestReach(t *testing.T) {
	g := graph{}
	for _, link := range []string{"app lib", "lib core", "core lib", "tool core"} {
		user, used, _ := strings.Cut(link, " ")
		g.link(user, used)
	}
	for start, want := range map[string]string{
		"app": "app", "lib": "app core lib tool", "unknown": "unknown",
	} {
		got := slices.Sorted(maps.Keys(g.reach([]string{start})))
		if strings.Join(got, " ") != want {
			t.Errorf("%s reaches %q, want %s", start, got, want)
		}
	}
}

func TestImports(t *testing.T) {
	for _, c := range []struct {
		read         func(string) []string
		source, want string
	}{
		{pythonImports, "import a.b as c, d  # import e\n", "a.b d"},
		{pythonImports, "from . import a\n", ". .a"},
		{pythonImports, "from a import (\n  b,\n  c as d,\n)\n", "a a.b a.c"},
		{pythonImports, "if x: import a; import b\n", "a b"},
		{pythonImports, "patch('a.b')\nprint('word')\n", "a.b"},
		{scriptImports, "import a from './a'\nconst b = require(\"@/b\")\nlog('c')\n", "./a @/b"},
		{scriptImports, "export {\n  a,\n} from '../a.js'\n", "../a.js"},
	} {
		if got := strings.Join(c.read(c.source), " "); got != c.want {
			t.Errorf("%q imports %q, want %q", c.source, got, c.want)
		}
	}
}

func TestResolveImport(t *testing.T) {
	aliases := []alias{
		{dir: "/p/web", name: "@/*", target: "/p/web/src/*"},
		{dir: "/p", name: "core", target: "/p/core/index.ts"},
	}
	for _, c := range []struct{ file, name, want string }{
		{"/p/web/a.ts", "../b.js", "/p/b"},
		{"/p/web/a.ts", "@/b.d.ts", "/p/web/src/b"},
		{"/p/web2/a.ts", "@/b", ""},
		{"/p/web/a.ts", "core", "/p/core"},
		{"/p/web/a.ts", "core-js", ""},
	} {
		got := scriptModule(strings.Join(resolveImport(c.file, c.name, aliases), " "))
		if got != c.want {
			t.Errorf("%s in %s is %q, want %q", c.name, c.file, got, c.want)
		}
	}
}

func TestFoldersOfTestData(t *testing.T) {
	for file, want := range map[string]string{
		"/tests/p/a.json":              "",
		"/tests/p/a/fixtures/b/c.json": "a/fixtures",
		"/tests/p/contests/a.json":     "",
	} {
		if got := dataFolder("/tests/p", file); got != want {
			t.Errorf("the data folder of %s is %q, want %q", file, got, want)
		}
		if got := amongTests("/tests/p", file); got != (want != "") {
			t.Errorf("amongTests(%s) is %t", file, got)
		}
	}
}
