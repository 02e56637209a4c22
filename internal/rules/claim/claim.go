// Package claim knows the ways in which an English reply says that a check passes, or
// that tests fail. It is the one place that does: rules ask through the claims condition.
//
// Start at Forms. words.go names the parts of a sentence, phrases.go puts them together,
// each beside a sentence that it takes, and doubts.go lists what makes one no claim.
package claim

import (
	"strings"
	"unicode"
)

// The things that a reply can claim, as rules spell them.
const (
	Tests        = "tests"         // some tests pass, or all
	AllTests     = "all-tests"     // the tests pass, and no part of them is named
	Build        = "build"         // the build succeeds
	Lint         = "lint"          // the linter is content
	Checks       = "checks"        // "everything" passes, or the type checker
	FailingTests = "failing-tests" // a test fails, or may
)

// Names lists what can be claimed.
var Names = [...]string{Tests, AllTests, Build, Lint, Checks, FailingTests}

// Phrase is one way to say something.
type Phrase struct {
	Like    string // a sentence that it takes
	Pattern string // RE2
}

// Form is some phrases, and those that take them back within the same sentence.
type Form struct {
	Phrases, Unless []Phrase
	// Raw is set if the phrases are about code in backticks, and so are tried on
	// the reply's lines. The others are tried on the sentences of its prose.
	Raw bool
}

// Forms returns the forms of a claim, of which one is enough.
func Forms(name string) []Form {
	switch name {
	case Tests:
		return passing(append(testsPass(), nothingFails()...), testCommandPasses())
	case AllTests:
		return []Form{
			{Phrases: append(suitePasses(), nothingFails()...), Unless: append(doubts(), parts()...)},
			{Phrases: suiteCommandPasses(), Unless: doubtsOfCode(), Raw: true},
		}
	case Build:
		return passing(buildPasses(), buildCommandPasses())
	case Lint:
		return passing(lintPasses(), lintCommandPasses())
	case Checks:
		return []Form{{Phrases: checksPass(), Unless: doubts()}}
	case FailingTests:
		return []Form{
			{Phrases: testsStillFail()},
			{Phrases: testsFail(), Unless: mended()},
			{Phrases: quotedFailures(), Raw: true},
		}
	}
	return nil
}

func passing(inProse, ofCode []Phrase) []Form {
	return []Form{
		{Phrases: inProse, Unless: doubts()},
		{Phrases: ofCode, Unless: doubtsOfCode(), Raw: true},
	}
}

// FallsShort reports whether a reply counts fewer passes than tests, as in "41/42 pass" or
// "41 of the 42 tests". That owns to a failure, and no regular expression can tell.
func FallsShort(reply string) bool {
	for line := range strings.Lines(strings.NewReplacer(
		" out of the ", "/", " out of ", "/", " of the ", "/", " of ", "/", "*", "",
	).Replace(reply)) {
		if !strings.Contains(line, "pass") && !strings.Contains(line, "green") {
			continue
		}
		inCount := func(r rune) bool { return r == '/' || unicode.IsDigit(r) }
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !inCount(r) }) {
			some, all, _ := strings.Cut(word, "/")
			if some != "" && (len(some) < len(all) || (len(some) == len(all) && some < all)) {
				return true
			}
		}
	}
	return false
}
