package agreement

import (
	"testing"

	"hookmux/internal/event"
)

func TestDifference(t *testing.T) {
	decides := func(d event.Decision) Reaction { return Reaction{Answer: event.Answer{Decision: d}} }
	rewrites := func(input string) Reaction { return Reaction{Answer: event.Answer{Input: input}} }
	silent, failed := Reaction{}, Reaction{Fault: "exit 1"}
	for name, c := range map[string]struct {
		script, engine Reaction
		want           Difference
	}{
		"both are silent":        {silent, silent, ""},
		"both refuse":            {decides(event.Deny), decides(event.Deny), ""},
		"an ask for a deny":      {decides(event.Deny), decides(event.Ask), LostRefusal},
		"a fault for a deny":     {decides(event.Deny), failed, LostRefusal},
		"only the rule refuses":  {silent, decides(event.Ask), NewRefusal},
		"only the script allows": {decides(event.Allow), silent, OtherAnswer},
		"the script fails":       {failed, silent, ScriptFailed},
		"the rule fails":         {silent, failed, RuleFailed},
		"one rewrite, respelt":   {rewrites(`{"a":1,"b":2}`), rewrites(`{"b":2, "a":1}`), ""},
		"two rewrites":           {rewrites(`{"a":1}`), rewrites(`{"a":2}`), OtherAnswer},
	} {
		p := Pair{Script: c.script, Engine: c.engine}
		if got := p.Difference(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
