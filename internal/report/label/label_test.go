package label

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// traced writes n calls, of which rule r fires on every tenth.
func traced(t *testing.T, n int) (state string) {
	state = t.TempDir()
	for i := range n {
		r := trace.Rule{ID: "r", Outcome: event.NoMatch}
		if i%10 == 5 {
			r.Outcome = event.Fired
		}
		line := trace.Line{
			Time: time.Unix(int64(i), 0), Session: "s", Event: "PreToolUse", Tool: "Bash",
			Subject: fmt.Sprintf("%d \x1b[2J", i), Rules: []trace.Rule{r},
		}
		if err := trace.Append(state, "", &line); err != nil {
			t.Fatal(err)
		}
	}
	return state
}

func unlabelled(state string, q Query) []*Point {
	r := must(trace.Open(state))
	defer r.Close()
	return must(must(Load(state)).Unlabelled(Traced(r), q))
}

func ids(points []*Point) (ids []string) {
	for _, p := range points {
		ids = append(ids, p.ID)
	}
	return ids
}

func TestWalk(t *testing.T) {
	state := traced(t, 50)
	var screen strings.Builder
	// An arrow key and a verdict that does not fit are ignored; b corrects the first label.
	n := must(must(Load(state)).Walk(unlabelled(state, Query{}), strings.NewReader("\x1b[Fmtbfspq"), &screen))
	var verdicts []Verdict
	for _, p := range must(Load(state)).Labelled(Query{}) {
		verdicts = append(verdicts, p.Verdict)
	}
	if n != 2 || !slices.Equal(verdicts, []Verdict{FalsePositive, ParserFix}) || len(unlabelled(state, Query{})) != 3 {
		t.Errorf("%d labelled: %v", n, verdicts)
	}
	const context = `    PreToolUse Bash: 4 \x1b[2J
  > PreToolUse Bash: 5 \x1b[2J
    PreToolUse Bash: 6 \x1b[2J`
	if !strings.Contains(screen.String(), context) {
		t.Error(screen.String())
	}
}

func TestASampleIsSeededUniformAndCanBeResumed(t *testing.T) {
	state := traced(t, 1000)
	sample := unlabelled(state, Query{Sample: 200, Seed: 1})
	early := 0
	for _, p := range sample {
		if p.Outcome.Hit() {
			t.Fatal("a fire was drawn")
		} else if p.Time.Unix() < 500 {
			early++
		}
	}
	if len(sample) != 200 || early < 75 || early > 125 {
		t.Errorf("%d of %d are from the first half", early, len(sample))
	}
	if slices.Equal(ids(sample), ids(unlabelled(state, Query{Sample: 200, Seed: 2}))) {
		t.Error("the seed does nothing")
	}
	must(must(Load(state)).Walk(sample, strings.NewReader("mcc"), &strings.Builder{}))
	if !slices.Equal(ids(sample[3:]), ids(unlabelled(state, Query{Sample: 200, Seed: 1}))) {
		t.Error("labelling changed the sample")
	}
}

func TestATornLabelSparesTheNext(t *testing.T) {
	state := traced(t, 10)
	must(0, os.WriteFile(state+"/labels.jsonl", []byte(`{"v":1,"id":"ab`), 0o600))
	must(must(Load(state)).Walk(unlabelled(state, Query{}), strings.NewReader("t"), &strings.Builder{}))
	if s := must(Load(state)); len(s.Labelled(Query{})) != 1 || len(s.Warnings()) != 1 {
		t.Errorf("%+v", s)
	}
}

func TestOrdersAreAllOrNothing(t *testing.T) {
	state := traced(t, 10)
	r := must(trace.Open(state))
	defer r.Close()
	orders := must(ParseOrders([]string{unlabelled(state, Query{})[0].ID[:6], "0000", "TRUE_CATCH"}))
	if _, err := must(Load(state)).Apply(Traced(r), orders); err == nil || len(unlabelled(state, Query{})) != 1 {
		t.Errorf("error %v", err)
	}
}

func TestPointsAsJSON(t *testing.T) {
	for _, lines := range []int{0, 10, 50} {
		var out strings.Builder
		must(0, WriteJSON(&out, "points", unlabelled(traced(t, lines), Query{})))
		if got := out.String(); !gjson.Valid(got) || gjson.Get(got, "v").Int() != 1 ||
			len(gjson.Get(got, "points.#.before.2.ts").Array()) != lines/10 {
			t.Errorf("of %d lines: %s", lines, got)
		}
	}
}

func TestWilson(t *testing.T) {
	for _, c := range []struct{ k, n, low, high float64 }{{81, 263, 0.2553, 0.3662}, {0, 20, 0, 0.1611},
		{1, 29, 0.0061, 0.1718}, {20, 20, 0.8389, 1}} {
		if e := wilson(c.k, c.n); math.Abs(e.Low-c.low)+math.Abs(e.High-c.high) > 0.0001 {
			t.Errorf("%v of %v: %+v", c.k, c.n, e)
		}
	}
}
