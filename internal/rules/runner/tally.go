package runner

import (
	"slices"
	"strings"
)

// noun is what a tally counts.
type noun uint8

const (
	unknown noun = iota
	filler
	passes
	failures
	tests
	skips
	faults   // errors, which are a test's where tests are counted too
	problems // a linter's
	warnings
	nouns
)

func nounOf(word string) noun {
	switch word {
	case "passed", "passing", "pass", "successes", "success", "succeeded":
		return passes
	case "failed", "failing", "fail", "failures", "failure":
		return failures
	case "tests", "test", "examples", "example", "specs", "spec", "runs", "scenarios":
		return tests
	case "skipped", "skip", "skips", "pending", "ignored", "deselected", "todo":
		return skips
	case "errors", "error":
		return faults
	case "problems", "problem", "issues", "issue", "offenses", "offense":
		return problems
	case "warnings", "warning", "warn":
		return warnings
	case "total", "in", "of", "out", "with", "and", "s", "ms", "seconds", "ran", "run",
		"running", "found", "ok", "result", "suites", "files", "file", "assertions",
		"assertion", "measured", "filtered", "finished", "xfailed", "xpassed", "executed",
		"completed", "inspected", "detected", "checked", "source", "across", "duration",
		"fixed", "remaining", "unexpected", "flaky", "doctests", "doctest", "the", "same",
		"time", "elapsed":
		return filler
	}
	return unknown
}

// tally is the counts of a line such as "1 failed, 41 passed in 0.9s" or "Tests run: 5,
// Failures: 0".
type tally struct {
	counted, nonzero [nouns]bool
	counts, strange  int // numbers that count something; words that no tally has
}

func readTally(line string) Said {
	const longest = 200
	if len(line) > longest || !strings.ContainsFunc(line, isDigit) {
		return 0
	}
	t := newTally(strings.ToLower(line))
	// A line of a log may count failures too, but it has other words.
	if t.strange >= t.counts {
		return 0
	}
	ofTests := t.counted[passes] || t.counted[failures] || t.counted[tests] || t.counted[skips]
	switch {
	case t.nonzero[failures], t.nonzero[faults] && (ofTests || endsInSeconds(line)):
		return TestsFailed
	case strings.HasSuffix(line, " 0 remaining)."):
		return 0
	case t.nonzero[faults], t.nonzero[problems] && !t.counted[faults]:
		return Errors
	case t.nonzero[passes], t.nonzero[tests] && t.counted[failures] && !t.counted[passes]:
		return TestsPassed
	case t.nonzero[tests]:
		if strings.HasPrefix(line, "Ran ") || strings.HasPrefix(line, "OK") {
			return TestsPassed // a failure has a line of its own
		}
	case t.counted[passes], t.counted[tests], t.nonzero[skips]:
		return NoTests
	}
	return 0
}

// countsStrayErrors reports whether a line of a test runner's summary counts errors outside
// any test: Bun's "1 error" below "0 fail", or Vitest's "Errors  1 error" below "Tests".
func countsStrayErrors(previous, line string) bool {
	inSummary := strings.HasSuffix(previous, " fail") || strings.HasPrefix(previous, "Tests  ")
	if !inSummary {
		return false
	}
	count, what, _ := strings.Cut(strings.TrimPrefix(line, "Errors  "), " ")
	return count != "0" && strings.TrimFunc(count, isDigit) == "" && nounOf(what) == faults
}

// endsInSeconds tells pytest's "1 error in 0.2s" from a compiler's "Found 1 error in 2 files".
func endsInSeconds(line string) bool {
	line, seconds := strings.CutSuffix(strings.Trim(line, "= "), "s")
	return seconds && line != "" && isDigit(rune(line[len(line)-1]))
}

func newTally(line string) (t tally) {
	// Either each number comes before its noun, or each comes after, as in "Failures: 1"
	// and "# fail 1".
	separates := func(r rune) bool { return !isLetter(r) && !isDigit(r) && r != '.' }
	words := strings.FieldsFunc(line, separates)
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, ".")
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	isCount := func(word string) bool { return strings.TrimFunc(word, isDigit) == "" }
	paired := len(words) > 0 && slices.Contains([]noun{passes, failures, tests}, nounOf(words[0])) &&
		isCount(words[len(words)-1])
	labels := []string{"failures: ", "failed: ", "passed: ", "errors: "}
	inLine := func(label string) bool { return strings.Contains(line, label) }
	labelled := slices.ContainsFunc(labels, inLine)
	after := labelled || (paired && !strings.Contains(line, ":"))
	for i, word := range words {
		if !isCount(word) {
			if !isDigit(rune(word[0])) && nounOf(word) == unknown {
				t.strange++
			}
			continue
		}
		var what noun
		switch {
		case after && i > 0:
			what = nounOf(words[i-1])
			if words[i-1] == "run" {
				what = tests
			}
		case !after && i+1 < len(words):
			what = nounOf(words[i+1])
			// "2 tests failed", but not "5 tests, 2 failed".
			if what == tests && i+2 < len(words) &&
				slices.Contains([]noun{passes, failures}, nounOf(words[i+2])) {
				what = nounOf(words[i+2])
			}
		}
		if what > filler {
			t.counts++
			t.counted[what] = true
			t.nonzero[what] = t.nonzero[what] || strings.Trim(word, "0") != ""
		}
	}
	return t
}
