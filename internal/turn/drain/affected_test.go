package drain_test

import (
	"strings"
	"testing"

	"hookmux/internal/turn/drain"
)

// affects checks, for each edited file, the targets that a ready-made entry gets. "-" is none: it is not concerned.
func affects(t *testing.T, id string, files, cases map[string]string) {
	t.Helper()
	f := start(t, "use: "+id)
	for name, text := range files {
		f.write(name, text)
	}
	for edited, want := range cases {
		targets, concerned := drain.Preview(&f.set.Drains[0], f.scope.Root, []string{f.path(edited)})
		got := strings.Join(targets, " ")
		if !concerned {
			got = "-"
		}
		if got != want {
			t.Errorf("%s for %s: got %q, want %q", id, edited, got, want)
		}
	}
}

func TestGoTestFollowsImports(t *testing.T) {
	affects(t, "go-test", map[string]string{
		"go.work":            "go 1.22\nuse (\n./lib\n./app\n)\n",
		"lib/go.mod":         "module lib\ngo 1.22\n",
		"lib/a/a.go":         "package a\nimport _ \"embed\"\n//go:embed page/*.html\nvar s string\n",
		"lib/a/page/x.html":  "",
		"lib/b/b.go":         "package b\nimport (_ \"lib/a\"; _ \"lib/gone\")\n",
		"lib/c/c_test.go":    "package c_test\nimport _ \"lib/b\"\nvar _ = \"../golden.txt\"\n",
		"lib/d/d_test.go":    "package d\nvar _ = []string{\"fixtures/*\", Join(\"..\", \"testdata\", name)}\n",
		"lib/tagged/t.go":    "//go:build never\npackage tagged\n",
		"app/go.mod":         "module app\ngo 1.22\n",
		"app/main.go":        "package main\nimport _ \"lib/b\"\n",
		"gen/go.mod":         "module gen\ngo 1.22\nrequire lib v0.0.0\nreplace lib => ../lib\n",
		"gen/main.go":        "package main\nimport _ \"lib/a\"\n",
		"gen/other/other.go": "package other\n",
	}, map[string]string{
		"lib/a/a.go":              "app gen lib/a lib/b lib/c",
		"lib/a/page/deleted.html": "app gen lib/a lib/b lib/c",
		"lib/gone/gone.go":        "app lib/b lib/c",
		"lib/b/b_test.go":         "lib/b",
		"lib/b/testdata/bad.go":   "lib/b",
		"lib/golden.txt":          "lib/c",
		"gen/go.sum":              "gen gen/other",
		"go.work":                 "app gen gen/other lib/a lib/b lib/c lib/d",
		"lib/d/fixtures/x.json":   "lib/d",
		"lib/testdata/deep/y":     "lib/d",
		"lib/a/fixtures/x.json":   "-",
		"lib/tagged/t.go":         "",
		"lib/README.md":           "-",
	})
}

func TestAGoModuleThatIsSetAsideIsLeftOutUnlessEdited(t *testing.T) {
	affects(t, "go-test", map[string]string{
		"go.mod": "module lib\ngo 1.22\n", "a.go": "package lib\n",
		"_bench/go.mod":  "module bench\ngo 1.22\nrequire lib v0.0.0\nreplace lib => ../\n",
		"_bench/main.go": "package main\nimport _ \"lib\"\n",
	}, map[string]string{"a.go": ".", "_bench/main.go": "_bench"})
}

func TestPytestFollowsImports(t *testing.T) {
	const all = "tests/test_api.py tests/test_cli.py tests/test_patch.py tests/unit/test_plain.py"
	affects(t, "pytest", map[string]string{
		"pyproject.toml":           "[tool.pytest.ini_options]\r\ntestpaths = [\r\n  'tests',\r\n]\r\n",
		"src/app/__init__.py":      "",
		"src/app/calc.py":          "\uFEFFimport app.gone as g\r\n",
		"src/app/util.py":          "open('rates.csv')\n",
		"src/app/lone.py":          "",
		"src/app/web/__init__.py":  "",
		"src/app/web/api.py":       "from .. import (  # two\n    calc,\n    util as u,\n)\n",
		"cli.py":                   "",
		"tests/test_api.py":        "def test():\n    try: from app.web.api import x\n",
		"tests/test_patch.py":      "mock.patch('app.util.open')\n",
		"tests/test_cli.py":        "",
		"tests/unit/conftest.py":   "from helpers import *\n",
		"tests/unit/helpers.py":    "",
		"tests/unit/test_plain.py": "import os\n",
		"scripts/load_test.py":     "import app.calc\n",
	}, map[string]string{
		"src/app/calc.py":        "tests/test_api.py",
		"src/app/gone.py":        "tests/test_api.py",
		"src/app/util.py":        "tests/test_api.py tests/test_patch.py",
		"src/app/__init__.py":    "tests/test_api.py tests/test_patch.py",
		"rates.csv":              "tests/test_api.py tests/test_patch.py",
		"cli.py":                 "tests/test_cli.py",
		"tests/unit/helpers.py":  "tests/unit/test_plain.py",
		"tests/unit/data/a.json": "tests/unit/test_plain.py",
		"tests/conftest.py":      all,
		"uv.lock":                all,
		"src/app/lone.py":        "",
		"README.md":              "-",
	})
}

func TestPytestKeepsProjectsWithLikeNamesApart(t *testing.T) {
	affects(t, "pytest", map[string]string{
		"a/setup.cfg": "[tool:pytest]\npython_files = check_*.py\n", "a/app.py": "", "a/check_x.py": "import app",
		"b/setup.cfg": "", "b/app.py": "import shared", "b/test_x.py": "import app",
		"c/setup.cfg": "", "c/shared.py": "",
	}, map[string]string{"a/app.py": "a/check_x.py", "b/app.py": "b/test_x.py", "c/shared.py": "b/test_x.py"})
}

func TestPytestLooksPastAStrayInit(t *testing.T) {
	affects(t, "pytest", map[string]string{
		"src/__init__.py": "", "src/app/__init__.py": "", "src/app/calc.py": "", "src/app/json.py": "",
		"tests/__init__.py": "", "tests/helpers.py": "", "tests/test_a.py": "import app.calc, helpers, json",
	}, map[string]string{
		"src/app/calc.py": "tests/test_a.py", "tests/helpers.py": "tests/test_a.py", "src/app/json.py": "",
	})
}

func TestSamplesAreLeftOutUnlessEdited(t *testing.T) {
	affects(t, "pytest", map[string]string{
		"lib.py": "", "test_a.py": "import lib", "examples/a/setup.cfg": "", "examples/a/test_b.py": "import lib",
	}, map[string]string{"lib.py": "test_a.py", "examples/a/test_b.py": "examples/a/test_b.py"})
}

func TestMypyKeepsToWhatItsSettingsName(t *testing.T) {
	affects(t, "mypy", map[string]string{
		"pyproject.toml": "[tool.mypy]\nfiles = ['lib.py']\n", "lib.py": "",
		"plain/pyproject.toml": "", "plain/a.py": "import lib",
		"typed/mypy.ini": "[mypy]\n", "typed/b.py": "import lib",
	}, map[string]string{"lib.py": ". typed/b.py", "plain/a.py": "."})
}

func TestScriptRunnersFollowPackages(t *testing.T) {
	files := map[string]string{
		"package.json":      `{"devDependencies": {"vitest": "4"}}`,
		"core/package.json": `{"name": "core"}`, "core/a.ts": "import './a.json'", "core/a.test.ts": "",
		"ui/package.json": `{"name": "ui", "dependencies": {"core": "*"}}`, "ui/a.ts": "", "ui/tsconfig.json": "",
		"web/package.json": `{"name": "web", "devDependencies": {"ui": "*"}}`, "web/a.spec.ts": "",
		"old/package.json": `{"dependencies": {"core": "*", "jest": "30"}}`, "old/a.test.js": "",
	}
	affects(t, "vitest", files, map[string]string{
		"core/a.ts": "core/a.ts web", "core/a.test.ts": "core/a.test.ts", "core/gone.ts": "core web",
		"core/a.json": "core web", "core/test/x.txt": "core", "pnpm-lock.yaml": "core web",
		"old/a.test.js": "-", "core/README.md": "-",
	})
	affects(t, "jest", files, map[string]string{"core/a.ts": "old", "web/a.spec.ts": "-"})
	affects(t, "tsc", files, map[string]string{"core/a.ts": "ui", "web/a.spec.ts": "-"})
	affects(t, "turbo", files, map[string]string{"ui/a.ts": "ui web", "turbo.json": "."})
}

func TestADependentThatSharesARunLeavesTheOtherTestsOut(t *testing.T) {
	affects(t, "vitest", map[string]string{
		"package.json": "{}", "vitest.config.ts": "setupFiles: ['./kit/setup.ts']",
		"core/package.json": `{"name": "core"}`, "core/a.ts": "", "core/a.test.ts": "",
		"ui/package.json": `{"name": "ui", "dependencies": {"core": "*"}}`, "ui/a.ts": "", "ui/a.test.ts": "",
		"base/package.json": `{"name": "base"}`, "base/a.ts": "",
		"kit/package.json": `{"dependencies": {"base": "*"}}`, "kit/setup.ts": "", "kit/a.test.ts": "",
	}, map[string]string{"core/a.ts": "core/a.ts ui/a.test.ts ui/a.ts", "core/gone.ts": ".", "base/a.ts": "."})
}

func TestAMemberMayBeNamedAfterTests(t *testing.T) {
	affects(t, "vitest", map[string]string{
		"pnpm-workspace.yaml":      "packages:\n  - 'lib/*' # ours\n  - tests/**\n",
		"lib/testing/package.json": `{"name": "kit"}`, "lib/testing/a.ts": "",
		"tests/package.json": `{"dependencies": {"kit": "*"}}`, "tests/a.test.ts": "",
		"tests/fixtures/package.json": `{"dependencies": {"kit": "*"}}`, "tests/fixtures/a.test.ts": "",
	}, map[string]string{
		"lib/testing/a.ts": "lib/testing/a.ts tests", "lib/testing/src/testing/gone.ts": "tests",
	})
}

func TestScriptRunnersFollowPathsAndAliases(t *testing.T) {
	files := map[string]string{
		"package.json": "{}",
		"tsconfig.base.json": `{
			// "compilerOptions": {},
			"compilerOptions": {"paths": {"@a/core": ["core/index.ts"], "@ui/*": ["ui/*"]}}
		}`,
		"core/tsconfig.json": "", "core/index.ts": "export * from './sum.js'", "core/sum.ts": "", "core/lone.ts": "",
		"ui/tsconfig.json": "", "ui/button.tsx": "import {\n  sum,\n} from \"@a/core\"",
		"web/tsconfig.json": "", "web/package.json": "{}", "web/a.test.ts": "await import('@ui/button')",
		"cli/tsconfig.json": "", "cli/main.ts": "require('../core/gone')",
	}
	affects(t, "tsc", files, map[string]string{
		"core/sum.ts": "core ui web", "core/lone.ts": "core", "core/gone.ts": "cli core",
	})
	affects(t, "vitest", files, map[string]string{"core/sum.ts": "core/sum.ts web", "core/lone.ts": "core/lone.ts"})
}
