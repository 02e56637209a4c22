package runner

import (
	"strings"
	"unicode"
)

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
	{"panic: ", "", Errors},
	// Python
	{"ImportError while loading conftest", "", TestsFailed},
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
	{"Error: no test specified", "", NoTests},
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
	{"Module not found: ", "", Errors},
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
	// Linters and formatters
	{"0 issues.", "", LintPassed},
	{"All checks passed!", "", LintPassed},
	{"Success: no issues found", "", LintPassed},
	{"Checked ", ". No fixes applied.", LintPassed},
	{"All matched files use Prettier", "", LintPassed},
	{"Summary: 0 error(s)", "", LintPassed},
	{"", "No ESLint warnings or errors", LintPassed},
	{"", "....Passed", LintPassed},
	{"", "....Failed", Errors},
}

// phraseFilter spares most lines of an output the walk through phrases.
type phraseFilter struct {
	starts   [256]bool // the first bytes of the phrases' starts
	anywhere bool      // the output holds a phrase that has no start
}

func possiblePhrases(output string) (f phraseFilter) {
	for i := range phrases {
		if p := &phrases[i]; p.start != "" {
			f.starts[p.start[0]] = true
		} else if !f.anywhere {
			f.anywhere = strings.Contains(output, p.holds)
		}
	}
	return f
}

func (f *phraseFilter) read(line string) Said {
	switch line {
	case "":
		return 0
	case "FAIL":
		return TestsFailed
	}
	if f.anywhere || f.starts[line[0]] {
		for i := range phrases {
			p := &phrases[i]
			if strings.HasPrefix(line, p.start) && strings.Contains(line, p.holds) {
				return p.says
			}
		}
	}
	if echoesFailure(line) {
		return Errors
	}
	if announcesPass(line) {
		return TestsPassed
	}
	return 0
}

// echoesFailure reports whether a line is a status that was printed by `echo "exit $?"` or the like, and is not 0.
func echoesFailure(line string) bool {
	label := strings.TrimRightFunc(line, isDigit)
	if status := line[len(label):]; status == "" || status == "0" {
		return false
	}
	label = strings.ToLower(strings.TrimRight(label, ":= "))
	return label == "exit" || label == "exit code" || label == "exit_code" || label == "rc"
}

// announcesPass reports whether a line is a home-made runner's "✨ All install tests passed!".
func announcesPass(line string) bool {
	line = strings.TrimLeftFunc(line, func(r rune) bool { return r > unicode.MaxASCII || r == ' ' })
	return strings.HasPrefix(line, "All ") && strings.HasSuffix(strings.TrimRight(line, ".!"), " tests passed")
}

// readDiagnostic reads "file.c:12:7: what is wrong", as compilers and linters print it.
func readDiagnostic(line string) Said {
	place, message, _ := strings.Cut(line, " ")
	place, isPlace := strings.CutSuffix(place, ":")
	if !isPlace {
		return 0
	}
	parts := strings.Split(place, ":")
	isNumber := func(s string) bool { return s != "" && strings.TrimFunc(s, isDigit) == "" }
	switch {
	case len(parts) < 2 || !strings.Contains(parts[0], ".") || !isNumber(parts[1]):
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
