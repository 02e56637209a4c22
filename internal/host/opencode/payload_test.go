package opencode

import "testing"

func TestAPromptIsReadAsItWasTyped(t *testing.T) {
	for sent, want := range map[string]string{
		`go`:                 `go`,
		`"Fix the notes."`:   `Fix the notes.`,
		`"Say \"no\" twice"`: `Say "no" twice`,
		`"this" or "that"`:   `"this" or "that"`,
		`"`:                  `"`,
	} {
		if got := asTyped(sent); got != want {
			t.Errorf("%s: got %s, want %s", sent, got, want)
		}
	}
}
