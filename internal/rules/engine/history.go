package engine

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
)

// history holds if enough of the agent's past tool calls satisfy the condition.
// Each is judged as the event that it was, by this same evaluator.
func (q *inquiry) history(c *rule.Cond) Truth {
	wanted, found, seen := max(c.AtLeast, 1), 0, 0
	var newest *verdict
	for entry := range q.world.Memory.History(q.Event.Agent) {
		if seen++; c.Last > 0 && seen > c.Last {
			break
		}
		v := q.verdict(c, entry, seen)
		if seen == 1 {
			newest = v
		}
		if v.summed {
			found += v.sum
			break
		}
		if v.matches {
			found++
		}
		if found == wanted || v.final {
			break
		}
	}
	if newest != nil && c.Last == 0 {
		newest.summed, newest.sum = true, found
	}
	return truth(found >= wanted)
}

// verdict is what a history condition makes of one entry. A Scratch keeps it,
// or replaying a session would take time by the square of its length.
type verdict struct {
	cond    *rule.Cond
	matches bool
	final   bool // the condition looks no further back
	summed  bool
	sum     int // of the matches from here back, as far as they were needed
}

func (q *inquiry) verdict(c *rule.Cond, entry Entry, age int) *verdict {
	if entry.verdicts == nil {
		entry.verdicts = new([]verdict)
	}
	known := *entry.verdicts
	for i := range known {
		if known[i].cond == c {
			return &known[i]
		}
	}
	v := verdict{cond: c, final: c.Since == rule.SincePrompt && entry.Tool == ""}
	if entry.Tool != "" {
		past := q.recall(entry, age)
		v.final = c.Since == rule.SinceEdit && (entry.Edited || past.editsProject())
		// A line that edits may also test, so it belongs to the time since itself.
		v.matches = (!v.final || past.Event.Class == event.Shell) && past.Probe(&c.Sub[0]) == Yes
	}
	*entry.verdicts = append(known, v)
	return &(*entry.verdicts)[len(known)]
}

// recall returns the call for an entry, the newest having age 1. Conditions
// share the recent ones, so that a shell line is analysed once for all of them.
func (c *Call) recall(entry Entry, age int) *Call {
	const shared = 32
	if age > shared {
		return c.revive(entry)
	}
	if c.past == nil {
		c.past = make([]*Call, shared)
	}
	// Another process may have added to the history since the last condition looked.
	if past := c.past[age-1]; past == nil || !entry.is(past) {
		c.past[age-1] = c.revive(entry)
	}
	return c.past[age-1]
}

func (entry *Entry) is(past *Call) bool {
	e := past.Event
	return e.Tool == entry.Tool && e.Command == entry.Command && e.Path == entry.Path && e.Cwd == entry.Cwd &&
		e.Failed() == entry.Failed && past.pending == entry.Pending
}

func (c *Call) revive(entry Entry) *Call {
	name := event.PostToolUse
	if entry.Failed {
		name = event.PostToolUseFailure
	}
	kind, _ := event.Lookup(name)
	e := &event.Event{Kind: kind, Cwd: entry.Cwd}
	e.Tool, e.ToolType, e.Command = entry.Tool, host.Tool(entry.Tool).ToolType, entry.Command
	if entry.Tool == DrainTool {
		e.Class = event.Shell
	}
	e.Touch(entry.Path, e.Class.Access())
	past := c.with(e)
	past.pending = entry.Pending
	return past
}

func (c *Call) editsProject() bool {
	return slices.ContainsFunc(c.Written(), func(path string) bool { return c.rootOf(path) != "" })
}
