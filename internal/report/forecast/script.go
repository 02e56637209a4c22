package forecast

import (
	"fmt"

	"hookmux/internal/event"
	"hookmux/internal/text"
)

// Script says whether hookmux will have to start a moved script, judged on ordinary calls.
type Script struct {
	ID    string `json:"id"`
	Calls int    `json:"calls"` // the ordinary calls that were tried
	// Skipped counts those on which it is proved silent, or which its "if" leaves out.
	Skipped int    `json:"skipped"`
	Because string `json:"because,omitempty"`
	Advice  string `json:"advice,omitempty"`
}

// NewScript reports the tally of a script on an event, with advice if it is never skipped.
// observes says that it provably cannot answer the host (see [Observes]).
func NewScript(id string, t Tally, kind *event.Kind, observes bool) Script {
	s := Script{ID: id, Calls: t.Tried, Skipped: t.Skipped, Because: t.Started}
	if t.Skipped == 0 {
		s.Advice = advice(t, kind, observes)
	}
	return s
}

func advice(t Tally, kind *event.Kind, observes bool) string {
	switch {
	case t.Tried == 0:
		return "hookmux stats will show how often it is skipped"
	case kind.Name == event.SessionStart || kind.Name == event.SessionEnd:
		return "leave it, since no tool call waits for it"
	case !observes || kind.Is(event.BeforeCall):
		return "turn it into a rule, or give it a when"
	case kind.Is(event.HasTool):
		return "give it a when, or background: true, since it cannot answer"
	}
	return "set background: true, since it cannot answer"
}

// Rows sorts scripts into the rows of three tables, with tabs between the columns.
func Rows(scripts []Script) (skipped, started, untried []string) {
	for _, s := range scripts {
		because := text.Head(text.Line(s.Because), 100)
		switch {
		case s.Calls == 0:
			untried = append(untried, "  "+s.ID+"\t"+s.Advice)
		case s.Skipped == 0:
			started = append(started, "  "+s.ID+"\t"+because, "  \t"+s.Advice)
		case s.Skipped == s.Calls:
			skipped = append(skipped, fmt.Sprintf("  %s\t%d of %d tried", s.ID, s.Skipped, s.Calls))
		default:
			skipped = append(skipped,
				fmt.Sprintf("  %s\t%d of %d tried; otherwise %s", s.ID, s.Skipped, s.Calls, because))
		}
	}
	return skipped, started, untried
}
