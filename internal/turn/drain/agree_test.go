//go:build e2e

package drain_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hookmux/internal/event"
)

// In these tests, a ready-made entry must come to the verdict of the project's own command.

type files map[string]string

// agreement is a project, an edit of one of its files, and the outcome.
type agreement struct {
	project    files
	file, text string
	want       event.Outcome
	told       string
}

func (f *fixture) writeAll(project files) {
	for name, text := range project {
		f.write(name, text)
	}
}

func agree(t *testing.T, id string, cases map[string]agreement) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			f := startWith(t, id, "node")
			f.must(os.Symlink(installed("node_modules"), f.path("node_modules")))
			f.writeAll(c.project)
			f.holds(f.change(c.file, c.text, c.want), c.told)
		})
	}
}

func TestPytestAgrees(t *testing.T) {
	const passes, fails = "import calc\ndef test_a(): pass\n", "import calc\ndef test_a(): assert 0\n"
	const example = "'''\n>>> 1 + 1\n3\n'''\n"
	leavesOut := func(name, settings string) agreement {
		project := files{name: settings, "test_a.py": passes, "t/live/test_b.py": fails}
		return agreement{project, "calc.py", "", event.Green, ""}
	}
	agree(t, "pytest", map[string]agreement{
		"an import that only our path would allow": {
			files{"tests/__init__.py": "", "src/util.py": "", "tests/test_a.py": "import src.calc\n"},
			"src/calc.py", "import util\n", event.Red, "No module named 'util'",
		},
		"a new test that imports from the root": {
			files{"calc.py": ""}, "tests/test_a.py", passes, event.Red, "No module named 'calc'",
		},
		"a module with a standard name": {
			files{"src/types.py": "", "test_a.py": "import src.calc\ndef test_a(): pass\n"},
			"src/calc.py", "", event.Green, "",
		},
		"doctest-modules": {
			files{"pytest.ini": "[pytest]\naddopts =\n  --tb=line\n  --doctest-modules\n", "test_a.py": passes},
			"calc.py", example, event.Red, "calc.py::calc",
		},
		"doctests in the project's command": {
			files{"pytest.ini": "[pytest]\ntestpaths = app\n", "Makefile": "test:\n\tpytest --doctest-modules app/\n"},
			"app/calc.py", example, event.Red, "calc.py::calc",
		},
		"doctests of other paths": {
			files{"Makefile": "test:\n\tpytest --doctest-modules app/\n", "test_a.py": passes},
			"calc.py", example, event.Green, "",
		},
		"doctest-glob": {
			files{"pytest.ini": "[pytest]\naddopts = --doctest-glob='*.rst'\n"},
			"docs/use.rst", ">>> 1 + 1\n3\n", event.Red, "use.rst",
		},
		"ignore":         leavesOut("pytest.ini", "[pytest]\naddopts = --ignore=t/live\n"),
		"norecursedirs":  leavesOut("pyproject.toml", "[tool.pytest]\nnorecursedirs = ['live']\n"),
		"collect_ignore": leavesOut("t/conftest.py", "collect_ignore = ['live']\n"),
		"an edited test that is left out": {
			files{"pytest.ini": "[pytest]\nnorecursedirs = live\n"}, "live/test_a.py", fails, event.NoTests, "",
		},
		"cov-fail-under": {
			files{
				"pyproject.toml": "[tool.pytest]\naddopts = [\n  '--cov=.',\n  '--cov-fail-under=100',\n]\n",
				"test_a.py":      passes, "test_b.py": "def test_b(): pass\n",
			},
			"calc.py", "", event.Green, "",
		},
	})
	t.Run("installed from elsewhere", func(t *testing.T) {
		f := startWith(t, "pytest", "pytest")
		t.Setenv("PYTHONPATH", f.path(".old"))
		f.writeAll(files{".old/calc.py": "", "tests/test_a.py": passes})
		f.holds(f.change("src/calc.py", "raise Exception('new')\n", event.Red), "Exception: new")
	})
}

func TestMypyAgrees(t *testing.T) {
	const wrong = "n: int = ''\n"
	project := files{"mypy.ini": "[mypy]\nexclude = ^gen/\n", "gen/a.py": "import calc\n" + wrong}
	agree(t, "mypy", map[string]agreement{
		"an excluded importer": {project, "calc.py", "", event.Green, ""},
		"an excluded edit":     {project, "gen/a.py", wrong, event.NoTests, ""},
		"an included edit":     {project, "calc.py", wrong, event.Red, "calc.py:1"},
	})
}

func TestJestAgrees(t *testing.T) {
	const test = "test('a', () => {});"
	const module = "import n from './n.js'; test('a', () => expect(n).toBe(1));"
	setup := files{
		"package.json": `{"jest": {"setupFiles": ["<rootDir>/boot.js"]}}`,
		"boot.js":      "require('./env')", "env.js": "", "a.test.js": test,
	}
	script := func(line string) agreement {
		project := files{
			"package.json": `{"type": "module", "jest": {"transform": {}}, "scripts": ` + line + `}`,
			"a.test.js":    module,
		}
		return agreement{project, "n.js", "export default 1", event.Green, ""}
	}
	agree(t, "jest", map[string]agreement{
		"a setup file":    {setup, "boot.js", "throw Error('broken')", event.Red, "broken"},
		"what it imports": {setup, "env.js", "throw Error('broken')", event.Red, "broken"},
		"a lost setup file": {
			setup, "package.json", `{"jest": {"setupFiles": ["./gone.js"]}}`, event.Red, "gone.js",
		},
		"NODE_OPTIONS": script(`{"test": "NODE_OPTIONS=--experimental-vm-modules jest"}`),
		"node's flags": script(
			`{"test": "node --expose-gc --experimental-vm-modules node_modules/jest/bin/jest.js"}`),
		"a coverage threshold": {
			files{
				"package.json": `{"jest": {"collectCoverage": true, "coverageThreshold": {"global": {"lines": 100}}}}`,
				"a.test.js":    "require('./n');" + test,
			},
			"n.js", "exports.f = () => {\nreturn 1\n}", event.Green, "",
		},
	})
}

func TestVitestAgrees(t *testing.T) {
	project := files{
		"package.json":     `{"scripts": {"test": "N=1 vitest --globals"}}`,
		"vitest.config.js": "export default {test: {globalSetup: './boot.js'}}",
		"boot.js":          "export default () => {}",
		"a.test.js":        "test('a', () => expect(process.env.N).toBe('1'));",
	}
	agree(t, "vitest", map[string]agreement{
		"a broken setup": {project, "boot.js", "throw Error('broken')", event.Red, "broken"},
		"a sound setup":  {project, "boot.js", "export default () => {};", event.Green, ""},
	})
}

func TestAnOldBuildIsNoPass(t *testing.T) {
	f := startNode(t, "bun-test")
	f.writeAll(files{
		"lib/package.json": `{"name": "lib", "main": "dist/n.js", "scripts": {"build": "cp src/n.js dist"}}`,
		"lib/dist/n.js":    "", "app/a.test.js": "test('a', () => {});",
	})
	f.prompt()
	f.holds(f.change("lib/src/n.js", "", event.NoTests), "old build")
	f.write("lib/dist/n.js", "")
	f.edit("lib/src/n.js")
	f.stop(event.Green)
}

func TestTurboTakesNoPassFromItsCache(t *testing.T) {
	f := startNode(t, "turbo")
	f.writeAll(files{
		"package-lock.json": `{"lockfileVersion": 3, "packages": {}}`, "turbo.json": `{"tasks": {"test": {}}}`,
		"app/package.json": `{"name": "app", "dependencies": {"lib": "*"}, "scripts": {"test": "node ../lib/n.js"}}`,
		".gitignore":       ".turbo\nnode_modules\n",
	})
	f.git("init", "-q")
	f.change("lib/n.js", "", event.Green)
	f.holds(f.change("lib/n.js", "throw Error('broken')", event.Red), "app#test")
}

func TestCargoAgrees(t *testing.T) {
	const crate = "[package]\nname = \"top\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
	const passes = "#[test] fn a() {}\n"
	gated := files{
		"Cargo.toml": crate + "[features]\nx = []\n", "src/plain.rs": "", "src/x.rs": "",
		"src/lib.rs": "mod plain;\n#[cfg(feature = \"x\")] mod x;\n" + passes,
	}
	agree(t, "cargo-test", map[string]agreement{
		"default-members": {
			files{
				"Cargo.toml":       crate + "[workspace]\nmembers = [\"other\"]\ndefault-members = [\"other\"]\n",
				"other/Cargo.toml": "[package]\nname = \"other\"\nversion = \"0.1.0\"\n", "other/src/lib.rs": passes,
			},
			"src/lib.rs", "broken", event.Red, "could not compile `top`",
		},
		"a bench":            {gated, "benches/b.rs", "broken", event.NoTests, "benches/b.rs"},
		"a feature's module": {gated, "src/x.rs", "broken", event.NoTests, "src/x.rs"},
		"a feature's item": {
			gated, "src/plain.rs", "#[cfg(feature = \"x\")] fn f() { gone() }", event.NoTests, "src/plain.rs",
		},
		"a plain module": {gated, "src/plain.rs", "\n", event.Green, ""},
	})
}

func TestGoAgrees(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	project := files{
		"go.mod": "module m\ngo 1.22\n", "a_test.go": "package a\nimport \"testing\"\nfunc TestA(*testing.T) {}\n",
	}
	const sum = " h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=\n"
	cold := files{
		"go.mod": "module m\ngo 1.22\nrequire example.com/dep v1.0.0\n",
		"go.sum": "example.com/dep v1.0.0" + sum + "example.com/dep v1.0.0/go.mod" + sum,
	}
	for _, id := range []string{"go-test", "go-vet"} {
		agree(t, id, map[string]agreement{
			id + " behind a tag": {project, "b.go", "//go:build x\npackage a\nvar _ = gone\n", event.NoTests, "b.go"},
			id + " cold cache":   {cold, "a.go", "package a\nimport _ \"example.com/dep\"\n", event.NotStarted, "GOPROXY"},
			id + " wrong import": {project, "a.go", "package a\nimport _ \"m/gone\"\n", event.Red, "m/gone"},
		})
	}
}

const quickTypes = `"types": [], "lib": ["es5"]`

func TestTscAgrees(t *testing.T) {
	const wrong = "export const s: string = 1;"
	project := files{
		"tsconfig.json": `{"compilerOptions": {` + quickTypes + `}, "include": ["src"]}`,
		"src/a.ts":      "import '../lib/used';", "lib/used.ts": "",
	}
	agree(t, "tsc", map[string]agreement{
		"outside include": {project, "tools/b.ts", wrong, event.NoTests, "tools/b.ts"},
		"but imported":    {project, "lib/used.ts", "export {};", event.Green, ""},
		"vue":             {project, "src/A.vue", "<script lang=ts>" + wrong + "</script>", event.NoTests, "A.vue"},
	})
}

func (f *fixture) listing() (names []string) {
	f.must(filepath.WalkDir(f.scope.Root, func(path string, _ fs.DirEntry, err error) error {
		names = append(names, path)
		return err
	}))
	return names
}

func TestTscLeavesNoFile(t *testing.T) {
	const composite = `{"compilerOptions": {"composite": true, ` + quickTypes
	for name, project := range map[string]files{
		"vite": {
			"tsconfig.json": `{"compilerOptions": {"noEmit": true, ` + quickTypes + `}, "include": ["src"],
				"references": [{"path": "./tsconfig.node.json"}]}`,
			"tsconfig.node.json": composite + `}, "include": ["vite.config.ts"]}`,
			"vite.config.ts":     "export default {};",
		},
		"packages": {
			"tsconfig.json":     composite + `}, "include": ["src"], "references": [{"path": "lib"}]}`,
			"lib/tsconfig.json": composite + `, "outDir": "dist"}}`, "lib/n.ts": "export const n = 1;",
			"src/b.ts": "export {n} from '../lib/n';",
		},
		"incremental": {"tsconfig.json": composite + `}}`},
	} {
		t.Run(name, func(t *testing.T) {
			f := startWith(t, "tsc", "node")
			f.must(os.Symlink(installed("node_modules"), f.path("node_modules")))
			f.writeAll(project)
			f.write("src/a.ts", "")
			before := f.listing()
			f.change("src/a.ts", "export const s: string = 1;", event.Red)
			f.change("src/a.ts", "export const s = 1;", event.Green)
			if after := f.listing(); !slices.Equal(before, after) {
				t.Errorf("the project holds %q, want %q", after, before)
			}
		})
	}
}

func TestPrettierFollowsALink(t *testing.T) {
	f := startNode(t, "prettier")
	f.write("AGENTS.md", "")
	f.must(os.Symlink("AGENTS.md", f.path("CLAUDE.md")))
	f.change("CLAUDE.md", "*  a\n", event.Green)
	f.contains("AGENTS.md", "- a\n")
}
