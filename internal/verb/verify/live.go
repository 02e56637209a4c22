package verify

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
)

// ReadTrace observes every line of the scope's trace, and returns what was wrong with that.
func (c *Check) ReadTrace() (warnings []string, err error) {
	reader, err := trace.Open(c.sc.State)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	err = reader.Each(func(entry *trace.Entry) error {
		c.Observe(&entry.Line)
		return nil
	})
	return reader.Warnings(), err
}

// Observe compares scripts and their replacements on a real call that both have
// judged. It starts nothing. Lines must come oldest first.
func (c *Check) Observe(line *trace.Line) {
	continued := c.stops.follows(line)
	for _, s := range c.subjects {
		if p, ok := s.recorded(line, line.RuleSet == c.set.Hash); ok {
			p.continued = continued
			s.replaced.add(p)
		}
	}
}

// recorded returns the pair that a line of the trace holds. A side that is
// missing was not routed if the line is of today's rule files; in an older line
// it may not have existed. What an older revision did is no evidence.
func (s *subject) recorded(line *trace.Line, current bool) (p pair, ok bool) {
	var ran *trace.Rule
	var answers []event.Answer
	judged := 0
	for i := range line.Rules {
		entry := &line.Rules[i]
		at := slices.IndexFunc(s.rules, func(r rule.Rule) bool { return r.ID == entry.ID })
		switch {
		case entry.ID == s.script.ID && (current || entry.Rev == s.script.Rev):
			ran = entry
		case at < 0:
		case !current && entry.Rev != s.rules[at].Rev:
			return p, false
		default:
			judged++
			v := recordedVerdict(entry)
			answers = append(answers, v.Answer)
			p.engine.fault += v.fault
			p.engine.open = p.engine.open || entry.Outcome.Hit() && entry.Action == string(rule.Check)
		}
	}
	switch {
	case s.replaced == nil, ran == nil && judged == 0, ran != nil && ran.Outcome == event.Skipped:
		return p, false
	case ran == nil && (!current || s.script.Mode != rule.Enforce || s.routes(line)), !current && judged < len(s.rules):
		return p, false
	case ran != nil:
		p.script = recordedVerdict(ran)
	}
	p.engine.Answer = event.Merge(answers...)
	p.from, p.live = "the trace, "+line.Time.Format(time.RFC3339), true
	p.event, p.subject = line.Event, strings.TrimSpace(line.Tool+" "+line.Subject)
	return p, true
}

// routes reports whether the script may have been meant for the line's event.
func (s *subject) routes(line *trace.Line) bool {
	kind, _ := event.Lookup(line.Event)
	return s.script.On.Has(kind) && (line.Tool == "" || s.script.Matcher.Match(line.Tool))
}

// refusedStops holds, for each agent whose last stop was refused, the turn in
// which it was. It stands in for the host's flag, which scripts go by.
type refusedStops map[string]string

// follows notes a line, and reports whether it is a stop that follows a refused one.
func (r refusedStops) follows(line *trace.Line) bool {
	if kind, _ := event.Lookup(line.Event); !kind.Is(event.EndsTurn) {
		return false
	}
	agent := line.Session + " " + line.Agent
	turn, refused := r[agent]
	delete(r, agent)
	if line.Decision == event.Deny.String() {
		r[agent] = line.PromptID
	}
	return refused && turn == line.PromptID
}

func recordedVerdict(entry *trace.Rule) verdict {
	switch {
	case entry.Outcome == event.Error, entry.Outcome == event.Timeout:
		return verdict{fault: entry.Reason + " (" + entry.ID + ": " + string(entry.Outcome) + ")"}
	case entry.Outcome.Hit():
		return verdict{Answer: answer(entry.Action, entry.Reason)}
	}
	return verdict{}
}
