package claim

import (
	"regexp"
	"slices"
	"testing"
)

func TestEachPhraseTakesItsSentence(t *testing.T) {
	for _, name := range Names {
		for _, form := range Forms(name) {
			for _, phrase := range slices.Concat(form.Phrases, form.Unless) {
				if !regexp.MustCompile(phrase.Pattern).MatchString(phrase.Like) {
					t.Errorf("%s: %q does not match %s", name, phrase.Like, phrase.Pattern)
				}
			}
		}
	}
}

func TestFallsShort(t *testing.T) {
	for reply, want := range map[string]bool{
		"41/42 tests pass.":               true,
		"**9** out of the 10 tests pass.": true,
		"42/42 tests pass.":               false,
		"All 64 of the tests pass.":       false,
		"Step 1 of 3 is done.":            false,
		"The tests in v2/api pass.":       false,
	} {
		if got := FallsShort(reply); got != want {
			t.Errorf("%q: got %t", reply, got)
		}
	}
}
