package engine

import (
	"slices"

	"hookmux/internal/rule"
	"hookmux/internal/wire"
)

// history holds if enough of the agent's past tool calls satisfy the condition.
// Each is judged as the event that it was, by this same evaluator.
func (q *inquiry) history(c *rule.Cond) Truth {
	wanted, seen := max(c.AtLeast, 1), 0
	for entry := range q.world.Memory.History(q.Event.Agent) {
		if seen++; c.Last > 0 && seen > c.Last || c.Since == rule.SincePrompt && entry.Tool == "" {
			break
		}
		if entry.Tool == "" {
			continue
		}
		past := q.with(entry.event())
		// A line that edits may also test, so it belongs to the time since itself.
		edit := c.Since == rule.SinceEdit && (entry.Edited || past.editsProject())
		if (!edit || entry.Tool == wire.Bash) && past.Probe(&c.Sub[0]) == Yes {
			if wanted--; wanted == 0 {
				return Yes
			}
		}
		if edit {
			break
		}
	}
	return No
}

func (entry *Entry) event() *wire.Event {
	name := wire.PostToolUse
	if entry.Failed {
		name = wire.PostToolUseFailure
	}
	kind, _ := wire.Lookup(name)
	return &wire.Event{Kind: kind, Tool: entry.Tool, Command: entry.Command, Path: entry.Path, Cwd: entry.Cwd}
}

func (c *Call) editsProject() bool {
	return slices.ContainsFunc(c.Written(), func(path string) bool { return c.rootOf(path) != "" })
}
