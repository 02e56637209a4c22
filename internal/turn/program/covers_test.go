package program_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hookmux/internal/turn/program"
)

func TestWhatARunHasSurelyCovered(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module m", "pkg/a.go": "", "nested/go.mod": "module n",
		"pytest.ini": "[pytest]\ntestpaths = tests\n", "tests/test_a.py": "",
		"Cargo.toml": "[workspace]\n", "core/Cargo.toml": "[package]\nname = \"the-core\"\n",
		"package.json":      `{"workspaces": ["web"], "scripts": {"test": "npm test -ws", "one": "vitest -t x"}}`,
		"web/package.json":  `{"name": "@a/web", "scripts": {"test": "vitest run", "types": "tsc --noEmit"}}`,
		"web/tsconfig.json": "{}", "site/vite.config.ts": "",
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		runner, cwd, dir, target string
		sure, unsure             []string
	}{
		{"pytest", ".", ".", "tests/test_a.py", []string{
			"pytest", "python3 -m pytest -q --tb=short tests 2>&1", "uv run pytest tests/test_a.py -n auto",
			"sed -i s/a/b/ a.py && CI=1 timeout 60 .venv/bin/pytest && echo ok",
			". .venv/bin/activate; pytest >log",
			"set -euo pipefail; pytest | tail -5", "cd " + root + " && time pytest", "(cd tests && pytest)",
			"uv run --frozen -- pytest", "pytest --cov src", "pytest --cov -q", "pytest --cov",
		}, []string{
			"pytest --cov . other", "pytest --cov --lf",
			"pytest | tail", "pytest || true", "pytest; echo $?", "! pytest", "pytest &", "true || pytest",
			"pytest -k add", "pytest -m fast", "pytest tests/test_a.py::test_x", "pytest --lf",
			"pytest --collect-only",
			"pytest --ignore tests", "pytest $FILES", "PYTEST_ADDOPTS=--lf pytest",
			"export PYTEST_ADDOPTS=--lf; pytest", "echo pytest", "cd .. && pytest",
			"pytest && sed -i s/a/b/ a.py", "pytest && echo >a.py", "exit 0; pytest", "cd $X && pytest",
			"if true; then pytest; fi", "set -o pipefail; set +o pipefail; pytest | tail", "pytest other",
			"pytest '",
		}},
		{"pytest", ".", ".", "examples/test_b.py", []string{"pytest ."}, []string{"pytest"}},
		{"go-test", ".", ".", "pkg", []string{
			"go test ./...", "go vet ./... && go test -race -count=1 ./pkg", "cd pkg && go test",
		}, []string{
			"go test", "go test .", "go test -run X ./...", "go test -short ./...", "go test -count=0 ./...",
			"go vet ./...",
		}},
		{"go-test", "pkg", ".", "pkg", []string{"cd pkg && go test ."}, nil},
		{"go-test", ".", "nested", "nested", nil, []string{"go test ./..."}},
		{"cargo-test", ".", "core", "core", []string{
			"cargo test", "cargo test -p the-core -- --nocapture",
		}, []string{"cargo test adds", "cargo test -p other", "cargo test --lib", "cargo test -- adds"}},
		{"vitest", ".", "web", "web/a.ts", []string{
			"npm test", "pnpm -r test", "pnpm --filter @a/web run test", "cd web && npx vitest run",
			"npm test -w web",
		}, []string{
			"npm run one", "cd web && npm test -- -t x", "cd web && pnpm test a", "npm test -w other",
			"npm test | tail",
		}},
		{"vitest", ".", "web", "web/a.ts", []string{"npx vitest run"}, nil},
		{"vitest", ".", "site", "site/a.ts", []string{"cd site && npx vitest run"}, []string{"npx vitest run"}},
		{"tsc", ".", "web", "web", []string{
			"npx tsc -p web --noEmit", "pnpm -r types",
		}, []string{"tsc", "tsc web/a.ts"}},
	} {
		for _, line := range slices.Concat(c.sure, c.unsure) {
			passed := program.Passed(line, filepath.Join(root, c.cwd))
			got := slices.ContainsFunc(passed, func(run program.Run) bool {
				return program.Named(c.runner).Covers(run, filepath.Join(root, c.dir), filepath.Join(root, c.target))
			})
			if got != slices.Contains(c.sure, line) {
				t.Errorf("%s covers %s for %s: %v", line, c.target, c.runner, got)
			}
		}
	}
}
