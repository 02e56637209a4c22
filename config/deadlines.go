package config

import (
	"cmp"
	"time"

	"hookmux/internal/rule"
	"hookmux/internal/wire"
)

// checkDeadlines refuses a set that could keep the hook past its registered
// timeout, since the host then discards the whole answer.
func (c *compiler) checkDeadlines() {
	for i := range wire.Kinds {
		kind := &wire.Kinds[i]
		var inTurn, scripts, wait, longest time.Duration
		var culprit entry
		for _, e := range c.entries {
			d := e.deadline(kind)
			if e.rule != nil && e.rule.Class == rule.Script {
				scripts = max(scripts, d)
			} else {
				inTurn += d
			}
			if e.drain != nil && d > 0 {
				wait = capped(c.set.DrainWait)
			}
			if d > longest {
				longest, culprit = d, e
			}
		}
		total := max(inTurn+wait, scripts)
		if kind.Is(wire.CanAllow | wire.EndsTurn) { // here checks, or the drain, wait for the scripts
			total = inTurn + wait + scripts
		}
		if limit := kind.Ceiling() - rule.Margin; total > limit {
			c.Add(culprit.at, "the deadlines on %s add up to %s, and the hook has %s; lower \"timeout\" here (%s) or elsewhere%s",
				kind.Name, total, limit, longest, waitHint(wait))
			return
		}
	}
}

func waitHint(wait time.Duration) string {
	if wait == 0 {
		return ""
	}
	return `, or "drain_wait"`
}

// deadline is the longest that an entry can keep the hook on an event.
func (e entry) deadline(kind *wire.Kind) time.Duration {
	if e.drain != nil {
		if e.drain.Mode == rule.Off || !kind.Is(wire.EndsTurn) {
			return 0
		}
		return capped(e.drain.Timeout)
	}
	var total time.Duration
	for _, a := range e.rule.Actions {
		if a.Exec != nil && e.rule.Mode != rule.Off && e.rule.On.Has(kind) {
			total += capped(cmp.Or(a.Exec.Timeout, kind.HostTimeout()))
		}
	}
	return total
}

// capped keeps sums of deadlines from overflowing.
func capped(d time.Duration) time.Duration { return min(d, 24*time.Hour) }
