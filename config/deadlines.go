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
		if t := e.trigger(); t != nil {
			names = append(names, t.Matcher.Names()...)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	const most = 200 // keeps the check linear; the hook's own deadline holds in any case
	return names[:min(len(names), most)]
}

// meets reports whether an entry could run on an event with that subject.
func (e entry) meets(kind *event.Kind, subject string) bool {
	if e.drain != nil || kind.Subject == "" {
		return true
	}
	m := e.trigger().Matcher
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
		case e.script != nil:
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
	switch {
	case e.mode() == rule.Off:
		return 0
	case e.drain != nil && kind.Is(event.EndsTurn):
		return capped(e.drain.Timeout)
	case e.drain != nil || !e.trigger().On.Has(kind):
		return 0
	case e.script != nil:
		return capped(scriptDeadline(e.script, kind))
	}
	var total time.Duration
	for _, a := range e.rule.Actions {
		if a.Exec != nil {
			total += capped(a.Exec.Timeout)
		}
	}
	return total
}

func scriptDeadline(s *rule.Script, kind *event.Kind) (longest time.Duration) {
	if s.Background {
		return 0
	}
	for _, name := range s.Hosts {
		h, _ := host.Named(name)
		longest = max(longest, cmp.Or(s.Timeout, h.ScriptTimeout(kind)))
	}
	return longest
}

// capped keeps sums of deadlines from overflowing.
func capped(d time.Duration) time.Duration { return min(d, 24*time.Hour) }
