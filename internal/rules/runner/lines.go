package runner

import "strings"

// phrase is a line by which a runner reports: one that has this start, and holds this text.
type phrase struct {
	start, holds string
	says         Said
}

// phrases are tried in order, and the first that fits counts.
var phrases = [...]phrase{
	// Go
	{"ok  \t", "[no tests to run]", NoTests},
	{"ok  \t", "", TestsPassed},
	{"--- PASS: ", "", TestsPassed},
	{"--- FAIL: ", "", TestsFailed},
	{"FAIL\t", " [build failed]", TestsFailed | Errors},
	{"FAIL\t", "", TestsFailed},
	{"?   \t", "[no test files]", NoTests},
	{"testing: warning: no tests to run", "", NoTests},
	// Python
	{"FAILED ", "", TestsFailed},
	{"ERROR ", ".py", TestsFailed},
	{"", "no tests ran in ", NoTests},
	{"collected 0 items", "", NoTests},
	{"NO TESTS RAN", "", NoTests},
	{"", ": No module named ", Errors},
	// JavaScript
	{"FAIL ", "", TestsFailed},
	{"PASS ", "", TestsPassed},
	{"(fail) ", "", TestsFailed},
	{"No tests found", "", NoTests},
	{"No test files found", "", NoTests},
	{"", "error TS", Errors},
	{"error: script ", "exited with code", Errors},
	{"npm ERR! ", "", Errors},
	{"npm error ", "", Errors},
	{"ELIFECYCLE ", "", Errors},
	{"error Command failed", "", Errors},
	{"ERROR  run failed", "", Errors},
	{"Failed to compile", "", Errors},
	{"error during build", "", Errors},
	{"ERROR in ", "", Errors},
	// Rust
	{"test result: FAILED", "", TestsFailed},
	{"error: test failed", "", TestsFailed},
	{"error[E", "", Errors},
	{"error: could not compile", "", Errors},
	// Others
	{"not ok ", "", TestsFailed},
	{"FAILURES!", "", TestsFailed},
	{"Failed!  - ", "", TestsFailed},
	{"Result: FAIL", "", TestsFailed},
	{"Some tests failed", "", TestsFailed},
	{"The following tests FAILED", "", TestsFailed},
	{"** TEST FAILED", "", TestsFailed},
	{"No tests executed", "", NoTests},
	{"No tests were found", "", NoTests},
	{"No tests to run", "", NoTests},
	{"No test is available", "", NoTests},
	{"No examples found", "", NoTests},
	{"BUILD FAIL", "", Errors},
	{"** BUILD FAILED", "", Errors},
	{"Build FAILED", "", Errors},
	{"Build failed", "", Errors},
	{"make", ": *** ", Errors},
	{"ERROR task failed", "", Errors},
	{"", ": command not found", Errors},
}

func readPhrases(line string) Said {
	if line == "FAIL" {
		return TestsFailed
	}
	for i := range phrases {
		if p := &phrases[i]; strings.HasPrefix(line, p.start) && strings.Contains(line, p.holds) {
			return p.says
		}
	}
	return 0
}

// readDiagnostic reads "file.c:12:7: what is wrong", as compilers and linters print it.
func readDiagnostic(line string) Said {
	place, message, _ := strings.Cut(line, " ")
	parts := strings.Split(strings.TrimSuffix(place, ":"), ":")
	isNumber := func(s string) bool { return s != "" && strings.TrimFunc(s, isDigit) == "" }
	switch {
	case len(parts) < 2 || !strings.Contains(parts[0], ".") || !isNumber(parts[1]) || !strings.HasSuffix(place, ":"):
		return 0
	case strings.HasPrefix(message, "error"), strings.HasPrefix(message, "fatal error"):
		// With no column it may be a test's own log.
		if strings.Contains(parts[0], "_test.") && len(parts) == 2 {
			return 0
		}
		return Errors
	case len(parts) == 3 && isNumber(parts[2]) && !strings.Contains(strings.ToLower(message), "warning") &&
		!strings.HasPrefix(message, "note"):
		return Errors
	}
	return 0
}
