package runner

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/child"
)

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		ran    child.Result
		output string
		want   event.Outcome
	}{
		{child.Result{}, "FAILED once, then passed\n", event.Green},
		{child.Result{}, "3 skipped in 0.1s\n", event.Green},
		{child.Result{}, "?   \tapp\t[no test files]\n", event.NoTests},
		{child.Result{Code: 1}, "  0 passing\n", event.Red},
		{child.Result{Code: 1}, "No tests found\nFAIL a.test.js\n", event.Red},
		{child.Result{Code: 2}, "2 deselected in 0.1s\nmake: *** [test] Error 5\n", event.NoTests},
		{child.Result{Code: 4}, "ERROR: usage: pytest (see -h)\n", event.NotStarted},
		{child.Result{Code: 127}, "sh: 1: jest: not found\n", event.NotStarted},
		{child.Result{Code: -1, Err: errors.New("no shell")}, "", event.NotStarted},
		{child.Result{Code: -1, TimedOut: true}, "FAIL a\n", event.Timeout},
	} {
		if got := (Patterns{}).Judge("make test", c.ran, c.output); got.Outcome != c.want {
			t.Errorf("status %d with %q: got %v, want %v", c.ran.Code, c.output, got, c.want)
		}
	}
}

func TestFailuresAreNamedOnce(t *testing.T) {
	failures := []string{
		"FAILED a.py::b - no", "ERROR a.py", "FAIL: test_a (A)", "ERROR: test_b (A)", "not ok 2 adds",
		"    --- FAIL: TestA/b (0.00s)", "FAIL\tapp\t0.1s", "panic: no", " FAIL  a.test.ts > adds",
		"  ● adds", "test a::b ... FAILED",
	}
	others := "FAIL\n    ERROR a test's log\ntest result: FAILED. 1 failed\nERROR: no such thing (x)\n"
	output := strings.Repeat(others+strings.Join(failures, "\n")+"\n", 2)
	for i, line := range failures {
		failures[i] = strings.TrimSpace(line)
	}
	failed := child.Result{Code: 1}
	if got := (Patterns{}).Judge("", failed, output).Failures; !reflect.DeepEqual(got, failures) {
		t.Errorf("got %q, want %q", got, failures)
	}
	own := Patterns{Failures: []pattern.Regex{{Source: "^not ok"}}}
	if got := own.Judge("", failed, output).Failures; !reflect.DeepEqual(got, failures[4:5]) {
		t.Errorf("with a pattern of its own: got %q", got)
	}
}

func TestPlain(t *testing.T) {
	for output, want := range map[string]string{
		"a\r\nb\n":                           "a\nb\n",
		"\x1b[1;31mFAIL\x1b[0m a\r\r\n":      "FAIL a\n",
		"10%\r90%\r\x1b[2K\x1b[?25hdone\n":   "done\n",
		"\x1b]8;;a.go\x1b\\a\x1b]8;;\a.go\n": "a.go\n",
		"a\x00b\xffc\x1b":                    "ab\uFFFDc",
	} {
		if got := Plain(output); got != want {
			t.Errorf("%q became %q, want %q", output, got, want)
		}
	}
}
