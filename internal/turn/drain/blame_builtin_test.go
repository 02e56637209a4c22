//go:build e2e

package drain_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"hookmux/internal/event"
)

// oldAndNew plays a session in a project in which something named "stale" already fails.
// A harmless edit moves every line of a file, and a harmful one makes "fresh" fail too.
func (f *fixture) oldAndNew(file, comment, sound, harmful string) {
	f.Helper()
	f.write(file, sound)
	f.write(".gitignore", "node_modules\n.venv\n__pycache__\ntarget\nCargo.lock\n.turbo\n")
	f.commit()
	f.prompt()
	f.holds(f.change(file, comment+"\n"+sound, event.RedBefore), "as it did before")
	report := f.change(file, comment+"\n"+harmful, event.Red)
	f.holds(strings.ToLower(report), "fresh", "not your doing")
	if strings.Contains(strings.ToLower(report), "stale") {
		f.Errorf("the report names an old failure:\n%s", report)
	}
	// Code that does not compile hides the old failure, and has not mended it.
	f.change(file, sound+"\n)(\n", event.Red)
	f.change(file, comment+"\n"+sound, event.RedBefore)
}

func TestOldFailuresOfEachRunner(t *testing.T) {
	const scriptTests = "test('stale', () => expect(n).toBe(0));\ntest('fresh', () => expect(n).toBe(1));\n"
	const goTests = "package m\nimport \"testing\"\n" +
		"func TestStale(t *testing.T) { t.Error(N) }\nfunc TestFresh(t *testing.T) { if N != 1 { t.Error(N) } }\n"
	const vetted = "package m\nfunc f(stale int) { stale = stale }\n"
	const rustTests = "#[test] fn stale() { assert_eq!(N, 0); }\n#[test] fn fresh() { assert_eq!(N, 1); }\n"
	type files map[string]string
	for id, c := range map[string]struct {
		files                         files
		file, comment, sound, harmful string
	}{
		"go-test": {
			files{"go.mod": "module m\n", "m_test.go": goTests},
			"m.go", "// a", "package m\nconst N = 1\n", "package m\nconst N = 2\n",
		},
		"go-vet": {
			files{"go.mod": "module m\n"}, "m.go", "// a", vetted, vetted + "func g(fresh int) { fresh = fresh }\n",
		},
		"pytest": {
			files{
				"pytest.ini":      "[pytest]\naddopts = -x\n",
				"test_a_stale.py": "import m, stale\n",
				"test_m.py":       "from m import n\ndef test_stale(): assert n == 0\ndef test_fresh(): assert n == 1\n",
			},
			"m.py", "# a", "n = 1\n", "n = 2\n",
		},
		"mypy": {nil, "m.py", "# a", "print(stale)\n", "print(stale)\nprint(fresh)\n"},
		"ruff": {nil, "m.py", "# a", "print(stale)\n", "print(stale)\nprint(fresh)\n"},
		"cargo-test": {
			files{"Cargo.toml": "[package]\nname = \"m\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"},
			"src/lib.rs", "// a", "pub const N: u8 = 1;\n" + rustTests, "pub const N: u8 = 2;\n" + rustTests,
		},
		"vitest": {
			files{"lib/n.test.js": "import {test, expect} from 'vitest'; import n from './n.js';\n" + scriptTests},
			"lib/n.js", "// a", "export default 1", "export default 2",
		},
		"jest": {
			files{"lib/n.test.js": "const n = require('./n.js');\n" + scriptTests},
			"lib/n.js", "// a", "module.exports = 1", "module.exports = 2",
		},
		"bun-test": {
			files{"lib/n.test.js": "import {test, expect} from 'bun:test'; import n from './n.js';\n" + scriptTests},
			"lib/n.js", "// a", "export default 1", "export default 2",
		},
		"turbo": {
			files{
				"package-lock.json": `{"lockfileVersion": 3, "packages": {}}`,
				"turbo.json":        `{"tasks": {"test": {"cache": false}}}`,
				"lib/package.json":  `{"name": "lib", "scripts": {"test": "jest"}}`,
				"lib/n.test.js":     "const n = require('./n.js');\n" + scriptTests,
			},
			"lib/n.js", "// a", "module.exports = 1", "module.exports = 2",
		},
		"tsc": {
			files{"lib/tsconfig.json": `{"compilerOptions": {"types": [], "lib": ["es5"]}}`},
			"lib/n.ts", "// a", "stale;\n", "stale;\nfresh;\n",
		},
		"eslint": {
			files{"eslint.config.js": "module.exports = [{rules: {'no-undef': 'error'}}]"},
			"lib/n.js", "// a", "stale;\n", "stale;\nfresh;\n",
		},
		"biome": {
			files{"biome.json": `{"linter": {"rules": {"correctness": {"noUndeclaredVariables": "error"}}}}`},
			"lib/n.js", "// a", "stale();\n", "stale();\n\n\nconsole.log(1);\nconsole.log(2);\nfresh();\n",
		},
	} {
		t.Run(id, func(t *testing.T) {
			f := startNode(t, id)
			t.Setenv("GOFLAGS", "-trimpath") // with which checkouts share a cache
			for name, text := range c.files {
				f.write(name, text)
			}
			f.oldAndNew(c.file, c.comment, c.sound, c.harmful)
		})
	}
}

// A run on the old files that imported the new code would take the new failure for an old one.
func TestOldCodeIsImportedThroughAnEditableInstall(t *testing.T) {
	const finder = `import importlib.util, sys
class Finder:
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, "ROOT/libs/calc.py") if name == "calc" else None
sys.meta_path.append(Finder)
`
	for name, line := range map[string]string{"folder": "ROOT/libs", "finder": "import __editable___calc_finder"} {
		t.Run(name, func(t *testing.T) {
			f := startWith(t, "pytest", "pytest")
			f.shell("python3 -m venv --without-pip --system-site-packages .venv; ln -s .venv/lib/*/site-packages site")
			place := strings.NewReplacer("ROOT", f.scope.Root)
			f.write("site/calc.pth", place.Replace(line)+"\n")
			f.write("site/__editable___calc_finder.py", place.Replace(finder))
			f.remove("site")
			f.write(".venv/bin/pytest", "#!/bin/sh\nexec python3 -m pytest \"$@\"\n")
			f.write("tests/test_calc.py",
				"from calc import n\ndef test_stale(): assert n == 0\ndef test_fresh(): assert n == 1\n")
			f.Setenv("LANG", "C.UTF-8")
			f.oldAndNew("libs/calc.py", "# a", "n = 1\n", "n = 2\n")
		})
	}
}

func TestOldCodeIsImportedThroughAWorkspaceLink(t *testing.T) {
	f := startNode(t, "jest")
	f.must(os.Mkdir(f.path("app/node_modules"), 0o700))
	f.must(os.Symlink(f.path("lib"), f.path("app/node_modules/lib")))
	f.write("app/app.test.js",
		"const n = require('lib');\ntest('stale', () => expect(n).toBe(0));\ntest('fresh', () => expect(n).toBe(1));\n")
	f.oldAndNew("lib/index.js", "// a", "module.exports = 1", "module.exports = 2")
}

// Each test notes that it has run. The one that passes must not run again on the old files.
func TestOnlyWhatFailedRunsOnTheOldFiles(t *testing.T) {
	const goTest = `package %s
import ("m"; "os"; "testing")
func Test(t *testing.T) {
	runs, _ := os.OpenFile(os.Getenv("RUNS"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	runs.WriteString("%[1]s\n")
	if m.N != %d { t.Fail() }
}`
	const scriptTest = "test('t', () => { fs.appendFileSync(process.env.RUNS, '%s\\n'); expect(n).toBe(%d) })"
	const required = "const fs = require('fs'), n = require('./n.js');\n"
	const imported = "import {test, expect} from 'vitest'; import fs from 'fs'; import n from './n.js';\n"
	for id, c := range map[string]struct{ file, code, testFile, test string }{
		"go-test": {"m.go", "package m\nconst N = 1\n", "%s/a_test.go", goTest},
		"jest":    {"lib/n.js", "module.exports = 1", "lib/%s.test.js", required + scriptTest},
		"vitest":  {"lib/n.js", "export default 1", "lib/%s.test.js", imported + scriptTest},
	} {
		t.Run(id, func(t *testing.T) {
			f := startNode(t, id)
			f.write("go.mod", "module m\n")
			f.write(".gitignore", "node_modules\n")
			f.write(c.file, c.code)
			f.write(fmt.Sprintf(c.testFile, "stale"), fmt.Sprintf(c.test, "stale", 0))
			f.write(fmt.Sprintf(c.testFile, "sound"), fmt.Sprintf(c.test, "sound", 1))
			f.commit()
			f.prompt()
			f.change(c.file, "// a\n"+c.code, event.RedBefore)
			runs, _ := os.ReadFile(os.Getenv("RUNS"))
			if got := strings.Fields(string(runs)); len(got) != 3 || got[2] != "stale" {
				t.Errorf("ran %q, want both and then only the stale one", got)
			}
			f.holds(f.change(c.file, strings.Replace(c.code, "1", "2", 1), event.Red), "sound")
		})
	}
}

func TestABuildFailureMendsNoOldFailure(t *testing.T) {
	f := startWith(t, "go-test", "go")
	f.write("go.mod", "module m\n")
	f.write("m_test.go", "package m\nimport \"testing\"\nfunc TestStale(t *testing.T) { t.Fail() }\n")
	f.commit()
	f.prompt()
	f.change("m.go", "package m\nvar N int = true\n", event.Red)
	f.change("m.go", "package m\nvar N int = 1\n", event.RedBefore)
}

func TestRemovingTheFileThatMendedATestIsNew(t *testing.T) {
	for id, test := range map[string]string{
		"jest":   "require('./n.js'); test('t', () => {})",
		"vitest": "import {test} from 'vitest'; import './n.js'; test('t', () => {})",
	} {
		t.Run(id, func(t *testing.T) {
			f := startNode(t, id)
			f.write(".gitignore", "node_modules\n")
			f.write("lib/a.test.js", test)
			f.commit()
			f.prompt()
			f.change("lib/n.js", "// a", event.Green)
			f.remove("lib/n.js")
			f.edit("lib/n.js")
			f.stop(event.Red)
		})
	}
}

// The second file fails alone on the old files too, but it passed after the first.
func TestFilesThatRunInOrderAreNotRunAlone(t *testing.T) {
	const imports = "import {test, expect} from 'vitest'; import n from './n.js';\n"
	f := startNode(t, "vitest")
	f.write(".gitignore", "node_modules\n")
	f.write("lib/vitest.config.mjs", "export default {test: {isolate: false, fileParallelism: false}}")
	f.write("lib/n.js", "export default 1")
	largerGoesFirst := strings.Repeat("\n", 100)
	f.write("lib/a.test.js", imports+"test('save', () => { globalThis.saved = n })"+largerGoesFirst)
	f.write("lib/b.test.js", imports+"test('load', () => expect(globalThis.saved).toBe(1))")
	f.commit()
	f.prompt()
	f.holds(f.change("lib/n.js", "export default 2", event.Red), "load")
}

func TestATestFileThatVitestCannotParseIsAnOldFailure(t *testing.T) {
	f := startNode(t, "vitest")
	f.write("lib/stale.test.js", "test(((")
	f.write("lib/n.test.js", "import {test, expect} from 'vitest'; import n from './n.js';\n"+
		"test('fresh', () => expect(n).toBe(1));\n")
	f.oldAndNew("lib/n.js", "// a", "export default 1", "export default 2")
}
