package agreement

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
)

// Claim is that some rules, taken together, do what a script does.
type Claim struct {
	Script *rule.Script
	Rules  []rule.Rule
}

// Replacements returns the rules of a set that replace a script, each switched on.
func Replacements(set *rule.Set, script string) (rules []rule.Rule) {
	for _, r := range set.Rules {
		if r.Replaces == script && r.Mode != rule.Off {
			r.Mode = rule.Enforce
			rules = append(rules, r)
		}
	}
	return rules
}

// Recorded returns the pair that a line of the trace holds. A side that is
// missing was not routed if the line is of today's rule files; in an older line
// it may not have existed. What an older revision did is no evidence.
func (c Claim) Recorded(line *trace.Line, current bool) (p Pair, ok bool) {
	if !c.Script.RunsUnder(line.Host) {
		return p, false
	}
	var ran *trace.Rule
	var answers []event.Answer
	judged := 0
	for i := range line.Rules {
		entry := &line.Rules[i]
		at := slices.IndexFunc(c.Rules, func(r rule.Rule) bool { return r.ID == entry.ID })
		switch {
		case entry.ID == c.Script.ID && (current || entry.Rev == c.Script.Rev):
			ran = entry
		case at < 0:
		case !current && entry.Rev != c.Rules[at].Rev:
			return p, false
		default:
			judged++
			r := recordedReaction(entry)
			answers = append(answers, r.Answer)
			p.Engine.Fault += r.Fault
			if entry.Outcome.Hit() && entry.Action == string(rule.Check) {
				p.Engine.Open = true
			}
		}
	}
	switch {
	case len(c.Rules) == 0,
		ran == nil && judged == 0,
		ran != nil && ran.Outcome == event.Skipped:
		return p, false
	case ran == nil && (!current || c.Script.Mode != rule.Enforce || c.routes(line)),
		!current && judged < len(c.Rules):
		return p, false
	case ran != nil:
		p.Script = recordedReaction(ran)
	}
	p.Engine.Answer = event.Merge(answers...)
	p.From = "the trace, " + line.Time.Format(time.RFC3339)
	p.Live = true
	p.Event = line.Event
	p.Subject = strings.TrimSpace(line.Tool + " " + line.Subject)
	return p, true
}

// routes reports whether the script may have been meant for the line's event.
func (c Claim) routes(line *trace.Line) bool {
	kind, _ := event.Lookup(line.Event)
	return c.Script.On.Has(kind) && (line.Tool == "" || c.Script.Matcher.Takes(line.Tool, host.Aliases(line.Tool)))
}

// RefusedStops holds, for each agent whose last stop was refused, the turn in
// which it was. It stands in for the host's flag, which scripts go by.
type RefusedStops map[string]string

// Follows notes a line, and reports whether it is a stop that follows a refused one.
func (r RefusedStops) Follows(line *trace.Line) bool {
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

func recordedReaction(entry *trace.Rule) Reaction {
	switch {
	case entry.Outcome == event.Error, entry.Outcome == event.Timeout:
		return Reaction{Fault: entry.Reason + " (" + entry.ID + ": " + string(entry.Outcome) + ")"}
	case entry.Outcome.Hit():
		return Reaction{Answer: answer(entry.Action, entry.Reason)}
	}
	return Reaction{}
}
