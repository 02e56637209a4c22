//go:build e2e

package drain_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hookmux/internal/event"
)

// These tests run the ready-made entries against their real programs. `make e2e`
// installs them, and names in HOOKMUX_TEST_RUNNERS the folder with their bin and node_modules.

func installed(name string) string { return filepath.Join(os.Getenv("HOOKMUX_TEST_RUNNERS"), name) }

func startWith(t *testing.T, id, program string) *fixture {
	t.Helper()
	t.Setenv("PATH", installed("bin")+":"+os.Getenv("PATH"))
	if _, err := exec.LookPath(program); err != nil {
		t.Fatal(err)
	}
	return start(t, "use: "+id)
}

// startNode is a workspace in which app depends on lib. The programs are the project's own, and not on the PATH.
func startNode(t *testing.T, id string) *fixture {
	t.Helper()
	f := startWith(t, id, "node")
	f.write("package.json", `{"name": "root", "packageManager": "npm@10.0.0", "workspaces": ["lib", "app"]}`)
	f.write("lib/package.json", `{"name": "lib", "version": "1.0.0"}`)
	f.write("app/package.json", `{"name": "app", "dependencies": {"lib": "*"}}`)
	f.must(os.Symlink(installed("node_modules"), f.path("node_modules")))
	return f
}

func (f *fixture) contains(name, want string) {
	f.Helper()
	text, err := os.ReadFile(f.path(name))
	f.must(err)
	f.holds(string(text), want)
}

// change edits a file and ends the turn. It returns what the model or the user is told.
func (f *fixture) change(name, text string, want event.Outcome) string {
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
	f.remove("node_modules")
	f.holds(f.change(name, "", event.NotStarted), "could not start")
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
			f.leads(f.change(c.module, wrong, event.Red), "::test_add")
			f.change(c.module, right, event.Green)
		})
	}
	t.Run("faults", func(t *testing.T) {
		f := startWith(t, "pytest", "pytest")
		f.change("tests/test_a.py", "", event.NoTests)
		f.leads(f.change("tests/test_a.py", "import missing\n", event.Red), "ERROR tests/test_a.py")
		f.change("tests/test_a.py", "def test_a(): pass\n", event.Green)
		f.holds(f.change("tests/conftest.py", "def (", event.Red), "SyntaxError")
		f.withoutRunner("tests/conftest.py")
	})
	t.Run("dependent", func(t *testing.T) {
		f := startWith(t, "pytest", "pytest")
		f.write("api.py", "from calc import add\n")
		f.write("tests/test_api.py", strings.Replace(test, "%s", "api", 1))
		f.leads(f.change("calc.py", wrong, event.Red), "test_api.py::test_add")
		f.change("calc.py", right, event.Green)
		f.holds(f.change("lone.py", "", event.Skipped), "no tests to run for lone.py")
	})
	t.Run("venv", func(t *testing.T) {
		f := startWith(t, "pytest", "pytest")
		f.write(".venv/bin/pytest", "#!/bin/sh\necho venv >>\"$RUNS\"\n")
		f.change("test_a.py", "", event.Green)
		f.ran("venv")
	})
}

func TestGoTest(t *testing.T) {
	f := startWith(t, "go-test", "go")
	f.change("loose.go", "package loose\n", event.NotStarted)
	f.remove("loose.go")
	f.session = "s2"
	f.write("svc/go.mod", "module svc\n")
	f.change("svc/calc/calc.go", "package calc\nconst N = 1\n", event.NoTests)
	f.change("svc/e2e/a.go", "//go:build e2e\npackage e2e\n", event.NoTests)
	f.change("svc/calc/testdata/bad.go", "not Go", event.NoTests)
	test := "package calc\nimport \"testing\"\nfunc TestN(t *testing.T) { if N != 2 { t.Error(N) } }\n"
	f.leads(f.change("svc/calc/calc_test.go", test, event.Red), "--- FAIL: TestN")
	f.leads(f.change("svc/calc/calc.go", "package calc\nconst N = M\n", event.Red), "undefined: M")
	f.change("svc/calc/calc.go", "no package clause\n", event.Red)
	f.remove("svc/e2e")
	f.edit("svc/deleted.go")
	f.change("svc/calc/calc.go", "package calc\nconst N = 2\n", event.Green)
	f.write("svc/main.go", "package main\nimport \"svc/calc\"\nfunc main() { _ = calc.Gone }\n")
	f.leads(f.change("svc/calc/calc.go", "package calc\nconst N = 2\n", event.Red), "undefined: calc.Gone")
	f.remove("svc/main.go")
	f.write("go.work", "go 1.22\nuse ./other\n")
	f.write("other/go.mod", "module other\n")
	f.change("svc/calc/calc.go", "package calc\nconst N = 3\n", event.Red)
	f.change("svc/calc/calc.go", "package calc\nconst N = 2\n", event.Green)
	f.holds(f.change("svc/a[x]/a.go", "package a\n", event.Red), "malformed import path")
	f.withoutRunner("svc/calc/calc.go")
}

func TestCargoTest(t *testing.T) {
	f := startWith(t, "cargo-test", "cargo")
	f.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"calc\", \"app\"]\n")
	f.write("calc/Cargo.toml", "[package]\nname = \"calc\"\nversion = \"0.1.0\"\nedition = \"2021\"\n")
	f.write("app/Cargo.toml",
		"[package]\nname = \"app\"\nversion = \"0.1.0\"\n[dependencies]\ncalc.path = \"../calc\"\n")
	f.write("app/src/lib.rs", "")
	f.change("calc/src/lib.rs", "fn unused() {}\n", event.NoTests)
	f.leads(f.change("calc/src/lib.rs", "#[test] fn adds() { assert_eq!(1 + 1, 3); }\n", event.Red), "adds")
	f.leads(f.change("calc/src/lib.rs", "#[test] fn adds() { missing(); }\n", event.Red), "cannot find function")
	f.change("calc/src/lib.rs", "#[test] fn adds() { assert_eq!(1 + 1, 2); }\n", event.Green)
	f.write("app/src/lib.rs", "extern crate calc; pub use calc::gone;\n")
	f.holds(f.change("calc/src/lib.rs", "", event.Red), "cargo-test (in app) failed")
	f.change("README.md", "", event.Red) // what was red joins the next edit
	f.withoutRunner("calc/src/lib.rs")
}

func TestScriptTestRunners(t *testing.T) {
	for id, c := range map[string]struct{ imports, exports string }{
		"vitest":   {"import {test, expect} from 'vitest'; import n from '../lib/n.js';", "export default "},
		"jest":     {"const n = require('../lib/n.js');", "module.exports = "},
		"bun-test": {"import {test, expect} from 'bun:test'; import n from '../lib/n.js';", "export default "},
	} {
		t.Run(id, func(t *testing.T) {
			f := startNode(t, id)
			f.change("lib/n.js", c.exports+"1", event.NoTests)
			f.write("lib/two.test.js", c.imports+"test('is two', () => expect(n).toBe(2));")
			named, _, _ := strings.Cut(f.change("lib/n.js", c.exports+"1", event.Red), "\n\n")
			f.holds(named, "is two")
			f.change("lib/n.js", c.exports+"2", event.Green)
			f.write("app/app.test.js", c.imports+"test('is three', () => expect(n).toBe(3));")
			f.holds(f.change("lib/n.js", c.exports+"2", event.Red), id+" (in app) failed", "is three")
			f.write(id+".config.cjs", "module.exports = {}") // now the packages share one run
			f.holds(f.change("lib/n.js", c.exports+"2", event.Red), "is three")
			f.withoutRunner("lib/n.js")
		})
	}
}

func TestTurbo(t *testing.T) {
	f := startNode(t, "turbo")
	f.write("package-lock.json", `{"lockfileVersion": 3, "packages": {}}`)
	f.change("lib/n.js", "", event.NotStarted)
	f.write("turbo.json", `{"tasks": {"test": {"cache": false}}}`)
	f.change("lib/n.js", "", event.NoTests)
	f.write("app/package.json",
		`{"name": "app", "dependencies": {"lib": "*"}, "scripts": {"test": "node ../lib/n.js"}}`)
	f.holds(f.change("lib/n.js", "throw Error('broken')", event.Red), "app#test", "broken")
	f.change("lib/n.js", "", event.Green)
	f.withoutRunner("lib/n.js")
}

func TestTsc(t *testing.T) {
	f := startNode(t, "tsc")
	const settings = `{"compilerOptions": {"types": [], "lib": ["es5"], "composite": true}}`
	f.write("lib/tsconfig.json", settings)
	f.write("app/tsconfig.json", `{"compilerOptions": {"types": [], "lib": ["es5"]}}`)
	f.write("app/a.ts", "import {n} from '../lib/n'; export const m: number = n;")
	f.leads(f.change("lib/n.ts", "export const n = 'one';", event.Red), "a.ts(1,")
	f.change("lib/n.ts", "export const n = 1;", event.Green)
	f.remove("lib/tsconfig.json")
	f.write("lib/tsconfig.app.json", settings)
	f.write("lib/tsconfig.json", `{"files": [], "references": [{"path": "./tsconfig.app.json"}]}`)
	f.leads(f.change("lib/other.ts", "export const s: string = 1;", event.Red), "other.ts(1,")
	f.withoutRunner("lib/n.ts")
}

func TestEslint(t *testing.T) {
	f := startNode(t, "eslint")
	f.change("lib/n.js", "", event.NotStarted)
	f.write("eslint.config.js", "module.exports = [{rules: {'no-debugger': 'error'}}, {ignores: ['app/']}]")
	f.holds(f.change("lib/n.js", "debugger", event.Red), "no-debugger")
	f.write("lib/n.js", "")
	f.change("app/n.js", "debugger", event.Green)
	f.withoutRunner("lib/n.js")
}

func TestFormatters(t *testing.T) {
	for _, c := range []struct{ id, settings, text, file, untidy, tidy, faulty, fault string }{
		{"gofmt", "go.mod", "", "a.go", "package  a", "package a\n", "package", "a.go:1"},
		{
			"ruff", "ruff.toml", "format.quote-style = 'single'\nlint.select = ['F']",
			"a.py", `x="a"`, "x = 'a'\n", "print(y)", "F821",
		},
		{"prettier", ".prettierrc", `{"semi": false}`, "lib/a.ts", "f( 1 );", "f(1)\n", "f(", "SyntaxError"},
		{
			"biome", "biome.json", `{"javascript": {"formatter": {"semicolons": "asNeeded"}}}`,
			"lib/a.ts", "f( 1 );", "f(1)\n", "debugger", "noDebugger",
		},
	} {
		t.Run(c.id, func(t *testing.T) {
			f := startNode(t, c.id)
			f.write(c.settings, c.text)
			f.change(c.file, c.untidy, event.Green)
			f.contains(c.file, c.tidy)
			f.leads(f.change(c.file, c.faulty, event.Red), c.fault)
			f.withoutRunner(c.file)
		})
	}
}

func TestGoVet(t *testing.T) {
	f := startWith(t, "go-vet", "go")
	f.write("go.mod", "module m\n")
	f.write("b/b.go", "package b\nimport \"m/a\"\nvar _ int = a.N\n")
	f.change("a/a.go", "package a\nconst N = 1\n", event.Green)
	f.leads(f.change("a/a.go", "package a\nconst N = 1\nfunc f(x int) { x = x }\n", event.Red), "self-assignment")
	f.leads(f.change("a/a.go", "package a\nconst N = true\n", event.Red), "b.go:3")
	f.withoutRunner("a/a.go")
}

func TestMypy(t *testing.T) {
	f := startWith(t, "mypy", "mypy")
	f.write("api.py", "from calc import n\nm: int = n\n")
	f.write("unrelated.py", "x: int = ''\n")
	f.leads(f.change("calc.py", "n = 'one'\n", event.Red), "api.py:2")
	f.change("calc.py", "n = 1\n", event.Green)
	f.write("mypy.ini", "[mypy]\nfiles = unrelated.py\n")
	f.leads(f.change("calc.py", "n = 1\n", event.Red), "unrelated.py:1")
	f.withoutRunner("calc.py")
}
