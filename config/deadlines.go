package config

import (
	"cmp"
	"slices"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
)

// checkDeadlines refuses a set that could keep the hook past its registered
// timeout, since the host then discards the whole answer.
func (c *compiler) checkDeadlines() {
	for i := range event.Kinds {
		kind := &event.Kinds[i]
		slow := slices.DeleteFunc(slices.Clone(c.entries), func(e entry) bool { return e.deadline(kind) == 0 })
		for _, subject := range subjects(slow) {
			if !c.fits(kind, subject, slow) {
				return
			}
		}
	}
}

// subjects lists the names in the entries' matchers, and "" for any other.
func subjects(entries []entry) []string {
	names := []string{""}
	for _, e := range entries {
		if e.rule != nil {
			names = append(names, e.rule.Matcher.Names()...)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	const most = 200 // keeps the check linear; the hook's own deadline holds in any case
	return names[:min(len(names), most)]
}

// meets reports whether an entry could run on an event with that subject.
func (e entry) meets(kind *event.Kind, subject string) bool {
	if e.rule == nil || kind.Subject == "" {
		return true
	}
	m := e.rule.Matcher
	return m.Takes(subject, host.Aliases(subject)) || (subject == "" && m.Regex.Source != "")
}

func (c *compiler) fits(kind *event.Kind, subject string, entries []entry) bool {
	var inTurn, scripts, wait, longest time.Duration
	var culprit entry
	var beside time.Duration    // the longest of the parallel drain entries just before
	var readyMade time.Duration // the longest of those that have no timeout of the user's
	for _, e := range entries {
		if !e.meets(kind, subject) {
			continue
		}
		d := e.deadline(kind)
		switch {
		case e.rule != nil && e.rule.Class == rule.Script:
			scripts = max(scripts, d)
		case e.rule != nil:
			inTurn += d
		case e.source().Builtin && d == defaultDrainTimeout: // one stop seldom waits that long for several
			inTurn += max(d-readyMade, 0)
			readyMade = d
		case e.drain.Parallel:
			inTurn += max(d-beside, 0)
			beside = max(beside, d)
		default:
			inTurn += d
			beside = 0
		}
		if e.drain != nil {
			wait = capped(c.set.DrainWait)
		}
		if d > longest {
			longest, culprit = d, e
		}
	}
	total, limit := max(inTurn+wait, scripts), kind.Ceiling()-rule.Margin
	if kind.Is(event.CanAllow | event.EndsTurn) { // here checks, or the drain, wait for the scripts
		total = inTurn + wait + scripts
	}
	if total > limit {
		c.Add(culprit.at,
			"the deadlines on %s add up to %s, and the hook has %s; lower \"timeout\" here (%s) or elsewhere%s",
			kind.Name, total, limit, longest, waitHint(wait))
	}
	return total <= limit
}

func waitHint(wait time.Duration) string {
	if wait == 0 {
		return ""
	}
	return `, or "drain_wait"`
}

// deadline is the longest that an entry can keep the hook on an event.
func (e entry) deadline(kind *event.Kind) time.Duration {
	if e.drain != nil {
		if e.drain.Mode == rule.Off || !kind.Is(event.EndsTurn) {
			return 0
		}
		return capped(e.drain.Timeout)
	}
	var total time.Duration
	for _, a := range e.rule.Actions {
		if a.Exec != nil && !a.Exec.Background && e.rule.Mode != rule.Off && e.rule.On.Has(kind) {
			total += capped(cmp.Or(a.Exec.Timeout, host.Default().ScriptTimeout(kind)))
		}
	}
	return total
}

// capped keeps sums of deadlines from overflowing.
func capped(d time.Duration) time.Duration { return min(d, 24*time.Hour) }
