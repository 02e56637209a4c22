package forecast

import (
	"testing"

	"hookmux/internal/script/predict"
)

var (
	quiet  = predict.Prediction{Silent: true}
	writes = predict.Prediction{File: "/p/hook.sh", Line: 3, Reason: "writes to /p/log"}
	prints = predict.Prediction{Reason: "prints"}
)

func TestFateOnOneCall(t *testing.T) {
	for want, start := range map[string]Start{
		"":                                     {},
		"skipped: it would be silent":          NewStart(quiet, "/p", true),
		"started: hook.sh:3: writes to /p/log": NewStart(writes, "/p", false),
		"started in the background: prints":    NewStart(prints, "/p", true),
	} {
		if got := start.Fate(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFateOnManyCalls(t *testing.T) {
	for _, c := range []struct {
		predictions []predict.Prediction
		moved       bool
		want        string
	}{
		{[]predict.Prediction{quiet, quiet}, true, "is skipped: it would be silent"},
		{[]predict.Prediction{prints}, false, "would still be started: prints"},
		{
			[]predict.Prediction{quiet, writes, prints}, true,
			"is skipped on 1 of 3 calls; otherwise hook.sh:3: writes to log",
		},
	} {
		var tally Tally
		for _, p := range c.predictions {
			tally.Add(p, "/p")
		}
		if got := tally.Fate(c.moved); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
