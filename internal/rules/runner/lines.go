package runner

import (
	"strings"
	"unicode"
)

// phrase is a line by which a runner reports: one that has this start, and holds this text.
type phrase struct {
	start, holds string
	says         Said // 0 if other programs print the same
	names        naming
}

// naming says where a phrase must stand to name a failure, in a run that has failed.
type naming uint8

const (
	never    naming = iota
	atMargin        // an indented line is a test's own log
	anywhere
)

func (p *phrase) fits(line string) bool {
	return strings.HasPrefix(line, p.start) && strings.Contains(line, p.holds)
}

// phrases are tried in order, and the first that fits counts.
var phrases = [...]phrase{
	// Go
	{"ok  \t", "[no tests to run]", NoTests, never},
	{"ok  \t", "", TestsPassed, never},
	{"--- PASS: ", "", TestsPassed, never},
	{"--- FAIL: ", "", TestsFailed, anywhere},
	{"FAIL\t", " [build failed]", TestsFailed | Errors, never},
	{"FAIL\t", "", TestsFailed, atMargin},
	{"?   \t", "[no test files]", NoTests, never},
	{"testing: warning: no tests to run", "", NoTests, never},
	{"panic: ", "", Errors, atMargin},
	// Python
	{"ImportError while loading conftest", "", TestsFailed, never},
	{"FAILED ", "", TestsFailed, atMargin},
	{"ERROR ", ".py", TestsFailed, never},
	{"ERROR ", "", 0, atMargin},
	{"ERROR\t", "", 0, atMargin},
	{"FAIL:", "", 0, atMargin},
	{"", "no tests ran in ", NoTests, never},
	{"collected 0 items", "", NoTests, never},
	{"NO TESTS RAN", "", NoTests, never},
	{"", ": No module named ", Errors, never},
	// JavaScript
	{"FAIL ", "", TestsFailed, anywhere},
	{"PASS ", "", TestsPassed, never},
	{"● ", "", 0, anywhere},
	{"(fail) ", "", TestsFailed, never},
	{"Failed: ", "#test", TestsFailed, never},
	{"No tests found", "", NoTests, never},
	{"No test files found", "", NoTests, never},
	{"Error: no test specified", "", NoTests, never},
	{"", "error TS", Errors, never},
	{"error: script ", "exited with code", Errors, never},
	{"npm ERR! ", "", Errors, never},
	{"npm error ", "", Errors, never},
	{"ELIFECYCLE ", "", Errors, never},
	{"error Command failed", "", Errors, never},
	{"ERROR  run failed", "", Errors, never},
	{"Failed to compile", "", Errors, never},
	{"error during build", "", Errors, never},
	{"ERROR in ", "", Errors, never},
	{"Module not found: ", "", Errors, never},
	// Rust
	{"test ", " ... FAILED", 0, atMargin},
	{"test result: FAILED", "", TestsFailed, never},
	{"error: test failed", "", TestsFailed, never},
	{"error[E", "", Errors, never},
	{"error: could not compile", "", Errors, never},
	// Others
	{"not ok ", "", TestsFailed, atMargin},
	{"not ok\t", "", 0, atMargin},
	{"not ok:", "", 0, atMargin},
	{"FAILED:", "", 0, atMargin},
	{"FAILED\t", "", 0, atMargin},
	{"FAILURES!", "", TestsFailed, never},
	{"Failed!  - ", "", TestsFailed, never},
	{"Result: FAIL", "", TestsFailed, never},
	{"Some tests failed", "", TestsFailed, never},
	{"The following tests FAILED", "", TestsFailed, never},
	{"** TEST FAILED", "", TestsFailed, never},
	{"No tests executed", "", NoTests, never},
	{"No tests were found", "", NoTests, never},
	{"No tests to run", "", NoTests, never},
	{"No test is available", "", NoTests, never},
	{"No examples found", "", NoTests, never},
	{"BUILD FAIL", "", Errors, never},
	{"** BUILD FAILED", "", Errors, never},
	{"Build FAILED", "", Errors, never},
	{"Build failed", "", Errors, never},
	{"make", ": *** ", Errors, never},
	{"ERROR task failed", "", Errors, never},
	{"", ": command not found", Errors, never},
	// Linters and formatters
	{"0 issues.", "", LintPassed, never},
	{"All checks passed!", "", LintPassed, never},
	{"Success: no issues found", "", LintPassed, never},
	{"Checked ", ". No fixes applied.", LintPassed, never},
	{"All matched files use Prettier", "", LintPassed, never},
	{"Summary: 0 error(s)", "", LintPassed, never},
	{"", "No ESLint warnings or errors", LintPassed, never},
	{"", "....Passed", LintPassed, never},
	{"", "....Failed", Errors, never},
}

// phraseFilter spares most lines of an output the walk through phrases.
type phraseFilter struct {
	starts   [256]bool // the first bytes of the phrases' starts
	anywhere bool      // the output may hold a phrase that has no start
}

func possiblePhrases(output string) (f phraseFilter) {
	for i := range phrases {
		if p := &phrases[i]; p.start != "" {
			f.starts[p.start[0]] = true
		} else if !f.anywhere {
			// A search stops at each copy of its first byte, and capitals are rare.
			capital := max(strings.IndexFunc(p.holds, unicode.IsUpper), 0)
			f.anywhere = strings.Contains(output, p.holds[capital:])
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
			if p := &phrases[i]; p.says != 0 && p.fits(line) {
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

// namesFailure reports whether a plain line of a failed run names what has failed.
func namesFailure(line string) bool {
	unindented := strings.TrimLeft(line, " \t")
	for i := range phrases {
		p := &phrases[i]
		if (p.names == atMargin && p.fits(line)) || (p.names == anywhere && p.fits(unindented)) {
			return true
		}
	}
	// Python's unittest has "ERROR: test_a (tests.A)", but pytest "ERROR: usage: ...".
	rest, isError := strings.CutPrefix(line, "ERROR: ")
	name, rest, _ := strings.Cut(rest, " ")
	return isError && name != "" && strings.HasPrefix(rest, "(")
}

// echoesFailure reports whether a line is a status that was printed by `echo "exit $?"`
// or the like, and is not 0.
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
	return strings.HasPrefix(line, "All ") &&
		strings.HasSuffix(strings.TrimRight(line, ".!"), " tests passed")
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
	case len(parts) == 3 && isNumber(parts[2]) &&
		!strings.Contains(strings.ToLower(message), "warning") && !strings.HasPrefix(message, "note"):
		return Errors
	}
	return 0
}
