package baseline

import (
	"strings"
	"testing"
)

func TestWhichFailuresAreNew(t *testing.T) {
	const (
		goFailure = "--- FAIL: TestA (0.00s)\n    a_test.go:7: got 1\n"
		goEnd     = "FAIL\nFAIL\tm/a\t0.01s\n"
		pytestEnd = "1 failed in 0.1s\n"
		jestEnd   = "Test Suites: 1 failed, 1 total\n"
		jestSuite = "FAIL a.js\n  ● Test suite failed to run\n\n    "
		unknown   = "?"
	)
	for _, c := range []struct{ name, runner, before, now, want string }{
		{"moved", "go-test", goFailure + goEnd, "--- FAIL: TestA (0.3s)\n    a_test.go:9: got 1\n" + goEnd, ""},
		{"another case", "go-test", goFailure + goEnd, goFailure + "    a_test.go:7: got 2\n" + goEnd, "got 2"},
		{
			"a case moves to another test", "go-test",
			goFailure + "    a_test.go:7: got 2\n--- FAIL: TestB (0s)\n    a_test.go:9: got 3\n" + goEnd,
			goFailure + "--- FAIL: TestB (0s)\n    a_test.go:9: got 3\n    a_test.go:9: got 4\n" + goEnd, "got 4",
		},
		{"another package", "go-test", goFailure + goEnd, goFailure + "FAIL\nFAIL\tm/b\t0.01s\n", goFailure + "FAIL\tm/b"},
		{
			"two in a file", "jest", "", "FAIL a.js\n  ● one\n  ● two\n" + jestEnd,
			"FAIL a.js\n  ● one\n  ● two",
		},
		{"a package names no test", "go-test", goFailure + goEnd, goFailure + goEnd + "FAIL\nFAIL\tm/b\t0.01s\n", unknown},
		{
			"the compiler prints at any time", "go-test",
			goFailure + goEnd + "b/b.go:1:2: no\nFAIL\tm/b [build failed]\n",
			"b/b.go:1:2: no\n" + goFailure + goEnd + "FAIL\tm/b [build failed]\n", "",
		},
		{"teardown", "jest", "", "FAIL a.js\n  ● one\n" + jestEnd + "Time: 1 s\nError: Jest: Got error\n", unknown},
		{
			"brackets in a parameter", "pytest",
			"FAILED a.py::t[x[0] - 1] - no\n" + pytestEnd, "FAILED a.py::t[x[0] - 2] - no\n" + pytestEnd, "x[0] - 2",
		},
		{"panic", "go-test", "", goFailure + "panic: no\n" + goEnd, unknown},
		{"exit", "go-test", "", goFailure + "FAIL\tm/a\t0.01s\n", unknown},
		{"other message", "pytest", "FAILED a.py::t[x - y] - 1\n" + pytestEnd, "FAILED a.py::t[x - y] - 2\n" + pytestEnd, ""},
		{"other parameter", "pytest", "FAILED a.py::t[x - y]\n" + pytestEnd, "FAILED a.py::t[x - z]\n" + pytestEnd, "x - z"},
		{"stopped", "pytest", "", "FAILED a.py::t\n!!!! stopping after 1 failures !!!!\n" + pytestEnd, unknown},
		{"no end", "pytest", "", "FAILED a.py::t\n", unknown},
		{"other cause", "jest", jestSuite + "No x\n" + jestEnd, jestSuite + "No y\n" + jestEnd, "No y"},
		{"twice", "ruff", "a.py:1:1: F821 x\n", "a.py:1:1: F821 x\na.py:5:1: F821 x\n", "a.py:5"},
		{"line in the message", "ruff", "a.py:2:1: F811 from line 1\n", "a.py:3:1: F811 from line 2\n", ""},
		{"syntax", "tsc", "", "a.ts(1,1): error TS1005: ';' expected.\n", unknown},
		{"syntax", "mypy", "", "a.py:1: error: x\nFound 1 error in 1 file (errors prevented further checking)\n", unknown},
		{"a task of another program", "turbo", "", "a:test: oops\nFailed:    a#test\n", unknown},
		{"custom", "", "", goFailure + goEnd, unknown},
	} {
		now := Read(c.runner, c.now)
		got := strings.Join(Describe(Count(Read(c.runner, c.before)).Beyond(now)), "\n")
		if now == nil {
			got = unknown
		}
		if !strings.Contains(got, c.want) || (c.want == "" && got != "") {
			t.Errorf("%s, %s: new is %q, want %q", c.runner, c.name, got, c.want)
		}
	}
}

func TestRelocateMovesOnlyWholePaths(t *testing.T) {
	c := Copy{from: "/app", to: "/old/app"}
	const text, want = "A=/app:/app/src:/apple:./app/x:/srv/app", "A=/old/app:/old/app/src:/apple:./app/x:/srv/app"
	if got := c.Relocate(text); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
