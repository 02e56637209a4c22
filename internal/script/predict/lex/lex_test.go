package lex

import "testing"

func TestIntegerTakesOnlyWhatEveryProgramReadsAlike(t *testing.T) {
	for text, want := range map[string]int{"0": 0, "42": 42, "-7": -7} {
		if got, ok := Integer(text); !ok || got != want {
			t.Errorf("%q: got %d, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "-", "-0", "010", "+1", "1.0", " 1", "1234567890123456"} {
		if _, ok := Integer(text); ok {
			t.Errorf("%q was read as a number", text)
		}
	}
}

func TestListedTakesWholeWords(t *testing.T) {
	for word, want := range map[string]bool{
		"sh": true, "dash": true, "ash": false, "": false, "sh bash": false,
	} {
		if got := Listed(word, "sh bash\n\tdash"); got != want {
			t.Errorf("%q: got %v", word, got)
		}
	}
}
