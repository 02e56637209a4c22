package verify

import (
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/report/agreement"
)

func TestAWrongSkipIsReported(t *testing.T) {
	refusal := agreement.Reaction{Answer: event.Answer{Decision: event.Deny, Reason: "No."}}
	skips := &Skips{Script: "guard"}
	for _, x := range []comparison{
		{predicted: true},
		{predicted: false, Pair: agreement.Pair{Script: refusal}},
		{predicted: true, Pair: agreement.Pair{Script: refusal, Event: event.PreToolUse, Subject: "Bash terraform"}},
		{predicted: true, Pair: agreement.Pair{Script: agreement.Reaction{Fault: "exit 1"}}},
	} {
		x.trial = &trial{}
		skips.add(&x)
	}
	if skips.Events != 3 || len(skips.Wrong) != 2 {
		t.Fatalf("got %+v", skips)
	}
	var out strings.Builder
	if err := (Report{Skips: []*Skips{skips}}).Print(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"wrong skip: guard against its prediction", "Bash terraform", "predict: false"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &out)
		}
	}
}
