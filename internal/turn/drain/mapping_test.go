package drain_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestMap(t *testing.T) {
	const usual = `"src/{name}.py": "tests/test_{name}.py"`
	for _, c := range []struct{ mapping, edited, files, want string }{
		{usual, "src/a.py", "tests/test_a.py", "tests/test_a.py"},
		{usual, "src/p/q/a.py", "tests/p/q/test_a.py tests/test_a.py", "tests/p/q/test_a.py"},
		{usual, "src/p/a.py", "tests/test_p/a.py", "tests/test_p/a.py"},
		{usual, "src/p/a.py", "tests/test_a.py", "tests/test_a.py"},
		{usual, "src/[é]*.py", "tests/test_[é]*.py tests/test_é1.py", "tests/test_[é]*.py"},
		{usual, "lib/src/a.py", "tests/test_a.py", ""},
		{usual, "src/a.pyc", "tests/test_a.py", ""},
		{`"tests/test_{name}.py": "tests/test_{name}.py"`, "tests/p/test_a.py", "tests/test_a.py", "tests/p/test_a.py"},
		{`"src/{name}.ts": "test/{name}.test.ts"`, "src/p/a.ts", "test/p/a.test.ts", "test/p/a.test.ts"},
		{`"src/{dir}/{base}.py": "tests/{dir}/test_{base}.py"`, "src/a.py", "tests/test_a.py", "tests/test_a.py"},
		{`"src/{dir}/{base}.py": "tests/{dir}/test_{base}.py"`, "src/p/q/a.py",
			"tests/p/q/test_a.py", "tests/p/q/test_a.py"},
		{`"{dir}/conftest.py": "{dir}"`, "conftest.py", "", "."},
		{`"src/{base}.py": "t/{base}.py"`, "src/p/a.py", "t/a.py t/p/a.py", ""},
		{`"pkg/{base}/**": "pkg/{base}/test"`, "pkg/a/x/y.js", "pkg/a/test/t.js pkg/b/test/t.js", "pkg/a/test"},
		{`"{base}/{base}.c": "t/{base}"`, "a/b.c", "t/a t/b", ""},
		{`"**/{base}.{ts,tsx}": "**/{base}.test.*"`, "ui/a.tsx",
			"t/a.test.ts node_modules/a.test.ts .cache/a.test.ts", "t/a.test.ts"},
		{`"*.py": "**/test_*.py"`, "p/a.py", "t/test_a.py env/pyvenv.cfg env/test_b.py", "t/test_a.py"},
		{`"données/[!x]?.csv": [tests/a, tests, missing]`, "données/ab.csv", "tests/a", "tests"},
		{`"./a.py": tests`, "p/a.py", "tests/a", ""},
		{`"fixtures/": tests`, "fixtures/p/a.json", "tests/a", "tests"},
	} {
		t.Run(fmt.Sprint(c.edited, " by ", c.mapping), func(t *testing.T) {
			f := start(t, entry(record, "map: {"+c.mapping+"}"), append(strings.Fields(c.files), c.edited)...)
			f.edit(c.edited)
			f.stopUntil(t.Context())
			f.ran(c.want)
		})
	}
}
