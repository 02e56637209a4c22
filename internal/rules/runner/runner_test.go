package runner

import (
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for want, outputs := range map[Said][]string{
		TestsPassed: {
			"....\n42 passed in 0.90s", "===== 3 passed, 1 xfailed, 2 warnings in 1.20s (0:00:01) =====",
			"Ran 4 tests in 0.001s\n\nOK", "Tests:       18 passed, 18 total", " Test Files  2 passed (2)",
			"\x1b[32m 27 passing\x1b[0m (2s)", " 12 pass\n 0 fail\nRan 12 tests across 2 files. [40.00ms]",
			"# tests 3\n# pass 3\n# fail 0", "web:test:  5 pass\nweb:test:  0 fail",
			"    a_test.go:40: error: 3 failed uploads\n--- PASS: TestUploadFailed (0.00s)\nok  \tapp\t0.012s",
			"?   \tapp/cmd\t[no test files]\nok  \tapp\t(cached)",
			"test result: ok. 3 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\nrunning 0 tests",
			"37 examples, 0 failures", "19 successes / 0 failures / 0 errors / 0 pending : 0.04 seconds",
			"Tests:    48 passed (131 assertions)", "OK (5 tests, 9 assertions)",
			"[INFO] Tests run: 5, Failures: 0, Errors: 0, Skipped: 0", "100% tests passed, 0 tests failed out of 4\n4 passed",
			"Passed!  - Failed:     0, Passed:    12, Skipped:     0, Total:    12",
			"  Passed: 52\n  Failed: 0", "✨ All install tests passed!",
			"[ FAIL 0 | WARN 0 | SKIP 0 | PASS 12 ]", "upload: 2 failed attempts so far\n1 passed in 0.1s",
		},
		TestsFailed: {
			"1 failed, 41 passed in 0.92s", "FAILED tests/test_a.py::test_b - assert 0", "=== 1 error in 0.12s ===",
			"40 passed, 2 errors in 3s", "Ran 4 tests in 0.001s\n\nFAILED (failures=1)",
			"ok  \ta\t0.1s\nFAIL\tb\t0.031s", "FAIL",
			"Tests:       6 failed, 114 passed, 120 total", " Tests  1 failed | 9 passed (10)", "  9 passing\n  1 failing",
			" 11 pass\n 1 fail", "ℹ pass 2\nℹ fail 1", "not ok 2 adds", "@acme/cli:test:  2 fail",
			"test result: FAILED. 2 passed; 1 failed", "12 examples, 1 failure", "5 tests, 2 failures",
			"10 runs, 20 assertions, 0 failures, 1 errors, 0 skips", "[ERROR] Tests run: 5, Failures: 1, Errors: 0",
			"5 tests completed, 1 failed", "Tests: 5, Assertions: 9, Failures: 1.", "Executed 4 tests, with 1 failure",
			strings.Repeat("noise\n", 50_000) + "1 failed in 9s",
		},
		NoTests: {
			"=== no tests ran in 0.01s ===", "5 deselected in 0.02s", "3 skipped in 0.1s", "Ran 0 tests in 0.000s\n\nOK",
			"testing: warning: no tests to run\nPASS\nok  \tapp\t0.002s [no tests to run]", "?   \tapp\t[no test files]",
			"No tests found, exiting with code 0", "  0 passing (1ms)", "0 examples, 0 failures",
			"running 0 tests\ntest result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 7 filtered out",
		},
		Errors: {
			"✖ 1 problem (1 error, 0 warnings)", "Found 3 errors.", "Found 2 errors in 2 files (checked 9 source files)",
			"src/a.ts(14,7): error TS2322: No.", "./a.go:3:2: undefined: x", "a.py:1:1: F401 unused", "2 issues:",
			"EXIT=1", "exit code: 2", "error[E0425]: no", "make: *** [all] Error 1", "sh: pytest: command not found",
			"3 files inspected, 2 offenses detected", "ruff.........Passed\nmypy.........Failed",
			"Checked 27 files in 14ms. No fixes applied.\nFound 1 error.",
		},
		LintPassed: {
			"0 issues.", "[lint:go] 0 issues.", "All checks passed!", "Checked 27 files in 14ms. No fixes applied.",
			"ruff.........Passed",
		},
		0: {
			"", "5 tests collected in 0.04s", "✖ 2 problems (0 errors, 2 warnings)", "Not all tests passed",
			"a.c:3:1: warning: unused", "src/a.go:12: return errors.New(x)", "Found 2 errors (2 fixed, 0 remaining).",
			"3f2a1c9 Fix 2 failing tests in the parser", "error 404", "exit 0", ":", "a:: b", "1 ...",
		},
	} {
		for _, output := range outputs {
			if got := Read(output); got != want {
				t.Errorf("%.200q says %q, want %q", output, got, want)
			}
		}
	}
}

func TestSuspected(t *testing.T) {
	for command, want := range map[string]bool{
		"cd api && python3 -m pytest | tail": true, "./gradlew": true, "busted": true, "vendor/bin/phpunit": true,
		"git status --short && ls -la": false, "git checkout main": false, "cat main.go": false, "git log": false,
	} {
		if got := Suspected(command); got != want {
			t.Errorf("%q: got %t", command, got)
		}
	}
}

func TestNamesRoundTrip(t *testing.T) {
	for said := range LintPassed << 1 {
		if got := Parse(strings.Fields(said.String())...); got != said {
			t.Errorf("%q became %q", said, got)
		}
	}
}
