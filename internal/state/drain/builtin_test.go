//go:build e2e

package drain_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"hookmux/internal/state/trace"
)

// These tests run the ready-made entries against their real runners.

func startWith(t *testing.T, id, program string) *fixture {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	return start(t, "use: "+id)
}

// change edits a file and ends the turn. It returns what the model or the user is told.
func (f *fixture) change(name, text string, want trace.Outcome) string {
	f.Helper()
	f.write(name, text)
	f.edit(name)
	result := f.stop(want)
	f.Log(result.Report + result.Message)
	return result.Report + result.Message
}

// leads checks the first line of a report after its heading.
func (f *fixture) leads(report, want string) {
	f.Helper()
	f.holds(strings.Split(report, "\n")[1], want)
}

func (f *fixture) withoutRunner(name string) {
	f.Helper()
	f.Setenv("PATH", f.TempDir())
	f.holds(f.change(name, "", trace.NotStarted), "could not start")
}

func TestPytest(t *testing.T) {
	const test = "from %s import add\ndef test_add(): assert add(1, 2) == 3\n"
	const right, wrong = "def add(a, b): return a + b\n", "def add(a, b): return a - b - 0\n"
	for name, c := range map[string]struct{ module, imported, test, settings string }{
		"flat":     {"calc.py", "calc", "tests/test_calc.py", ""},
		"beside":   {"app/calc.py", "app.calc", "app/calc_test.py", ""},
		"package":  {"calc/__init__.py", "calc", "tests/test_calc.py", ""},
		"src":      {"src/app/calc.py", "app.calc", "tests/unit/test_calc_add.py", "pyproject.toml"},
		"brackets": {"calc.py", "calc", "tests/a[x]/test_calc.py", ""},
		"monorepo": {"services/api/calc.py", "calc", "services/api/tests/test_calc.py", "services/api/setup.cfg"},
	} {
		t.Run(name, func(t *testing.T) {
			f := startWith(t, "pytest", "pytest")
			if c.settings != "" {
				f.write(c.settings, "")
			}
			f.write(c.test, strings.Replace(test, "%s", c.imported, 1))
			f.leads(f.change(c.module, wrong, trace.Red), "::test_add")
			f.change(c.module, right, trace.Green)
		})
	}
	t.Run("faults", func(t *testing.T) {
		f := startWith(t, "pytest", "pytest")
		f.change("tests/test_a.py", "", trace.NoTests)
		f.leads(f.change("tests/test_a.py", "import missing\n", trace.Red), "ERROR tests/test_a.py")
		f.change("tests/test_a.py", "def test_a(): pass\n", trace.Green)
		f.holds(f.change("tests/conftest.py", "def (", trace.Red), "SyntaxError")
		f.withoutRunner("tests/conftest.py")
	})
	t.Run("venv", func(t *testing.T) {
		f := startWith(t, "pytest", "pytest")
		f.write(".venv/bin/pytest", "#!/bin/sh\necho venv >>\"$RUNS\"\n")
		f.change("test_a.py", "", trace.Green)
		f.ran("venv")
	})
}

func TestGoTest(t *testing.T) {
	f := startWith(t, "go-test", "go")
	f.change("loose.go", "package loose\n", trace.NotStarted)
	f.remove("loose.go")
	f.session = "s2"
	f.write("svc/go.mod", "module svc\n")
	f.change("svc/calc/calc.go", "package calc\nconst N = 1\n", trace.NoTests)
	f.change("svc/e2e/a.go", "//go:build e2e\npackage e2e\n", trace.NoTests)
	f.change("svc/calc/testdata/bad.go", "not Go", trace.NoMatch)
	test := "package calc\nimport \"testing\"\nfunc TestN(t *testing.T) { if N != 2 { t.Error(N) } }\n"
	f.leads(f.change("svc/calc/calc_test.go", test, trace.Red), "--- FAIL: TestN")
	f.leads(f.change("svc/calc/calc.go", "package calc\nconst N = M\n", trace.Red), "undefined: M")
	f.change("svc/calc/calc.go", "no package clause\n", trace.Red)
	f.edit("svc/e2e/a.go", "svc/deleted.go")
	f.change("svc/calc/calc.go", "package calc\nconst N = 2\n", trace.Green)
	f.write("go.work", "go 1.22\nuse ./other\n")
	f.write("other/go.mod", "module other\n")
	f.change("svc/calc/calc.go", "package calc\nconst N = 3\n", trace.Red)
	f.change("svc/calc/calc.go", "package calc\nconst N = 2\n", trace.Green)
	f.holds(f.change("svc/a[x]/a.go", "package a\n", trace.Red), "malformed import path")
	f.withoutRunner("svc/calc/calc.go")
}

func TestCargoTest(t *testing.T) {
	f := startWith(t, "cargo-test", "cargo")
	f.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"calc\"]\n")
	f.write("calc/Cargo.toml", "[package]\nname = \"calc\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
	f.change("calc/src/lib.rs", "fn unused() {}\n", trace.NoTests)
	f.leads(f.change("calc/src/lib.rs", "#[test] fn adds() { assert_eq!(1 + 1, 3); }\n", trace.Red), "adds")
	f.leads(f.change("calc/src/lib.rs", "#[test] fn adds() { missing(); }\n", trace.Red), "cannot find function")
	f.change("calc/src/lib.rs", "#[test] fn adds() { assert_eq!(1 + 1, 2); }\n", trace.Green)
	f.withoutRunner("calc/src/lib.rs")
}

// TestNodeRunners needs HOOKMUX_TEST_NODE_MODULES to name a node_modules folder
// that holds vitest and jest. They are hoisted above the package, as in a monorepo.
func TestNodeRunners(t *testing.T) {
	for id, c := range map[string]struct{ imports, exports string }{
		"vitest": {"import {test, expect} from 'vitest'; import n from '../src/n.js';", "export default "},
		"jest":   {"const n = require('../src/n.js');", "module.exports = "},
	} {
		t.Run(id, func(t *testing.T) {
			f := startWith(t, id, "node")
			f.write("package.json", `{"workspaces": ["web"]}`)
			f.write("web/package.json", `{"name": "web"}`)
			f.change("web/src/n.js", c.exports+"1", trace.NotStarted)
			modules := os.Getenv("HOOKMUX_TEST_NODE_MODULES")
			if modules == "" {
				t.Skip("HOOKMUX_TEST_NODE_MODULES is not set")
			}
			f.must(os.Symlink(modules, f.path("node_modules")))
			f.change("web/src/n.js", c.exports+"1", trace.NoTests)
			f.write("web/test/two.test.js", c.imports+"test('is two', () => expect(n).toBe(2));")
			report := f.change("web/src/n.js", c.exports+"1", trace.Red)
			f.leads(report, "two.test.js")
			named, _, _ := strings.Cut(report, "\n\n")
			f.holds(named, "is two")
			f.change("web/src/n.js", c.exports+"(", trace.Red)
			f.change("web/src/n.js", c.exports+"2", trace.Green)
			f.withoutRunner("web/src/n.js")
		})
	}
}
