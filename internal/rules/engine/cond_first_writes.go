package engine

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
)

// This file has what the session's history says of one file.

var _ = register(&firstWritesCondition)

var firstWritesCondition = condition{
	op:     rule.FirstWrites,
	doc:    "Globs for a file that is removed, or written for the first time in this turn.",
	levels: onEvent | onCommand, shape: textsShape,
	needs: event.HasTool, tools: []event.Class{event.Write, event.Shell},
	cost: costAnalysis + 4, globs: true, compile: compilePaths,
	judge: func(ev *evaluation, c *rule.Cond, cmd *command.Command) Truth {
		writes := func(file command.File) bool { return file.Write }
		return ev.touchesSo(c, cmd, writes, (*evaluation).writesFirst)
	},
}

// writesFirst reports whether no finished call of this turn has written the file. If the
// rule asks, such a call is one that the user has approved.
func (ev *evaluation) writesFirst(
	globs pattern.Globs, cmd *command.Command, file command.File,
) bool {
	if cmd != nil && ev.clearsScratch(globs, cmd, file) {
		return false
	}
	began := ev.turnBegan()
	if file.Remove || file.Pattern || began.IsZero() {
		return true
	}
	for entry := range ev.world.Memory.History(ev.Event.Agent) {
		if entry.Tool == "" || entry.Time.Before(began) {
			break
		}
		if !entry.Failed && slices.Contains(ev.pastCall(entry).Written(), file.Path) {
			return false
		}
	}
	return true
}

// clearsScratch reports whether a file is a pattern that is removed in a temporary folder, and
// the disk shows that the globs take none of its matches.
func (ev *evaluation) clearsScratch(
	globs pattern.Globs, cmd *command.Command, file command.File,
) bool {
	isFlat := file.Pattern && !file.Unknown && !strings.Contains(file.Path, "**")
	if !file.Remove || !isFlat || ev.world.Machine == nil || !ev.isTemp(file) {
		return false
	}
	if ev.strandedIn(cmd) != "" || !ev.staysUntil(cmd, file, "mkdir") {
		return false
	}
	return !slices.ContainsFunc(ev.glob(file), func(path string) bool {
		return ev.takes(globs, command.File{Path: path}, false)
	})
}

// turnBegan returns the time of the last prompt, or zero if the history has none.
func (s *Situation) turnBegan() time.Time {
	for entry := range s.world.Memory.History("") {
		if entry.Tool == "" {
			return entry.Time
		}
	}
	return time.Time{}
}

// madeBySession reports whether the last change to a file was this agent's, and wrote all of
// it. It then holds nothing that the model has not seen. A later edit ends that, since
// somebody else may have come between the two.
func (s *Situation) madeBySession(path string) bool {
	for entry := range s.world.Memory.History(s.Event.Agent) {
		if entry.Path != path || entry.Failed {
			continue
		}
		tool := s.world.Hosts.Tool(entry.Tool)
		if tool.Class != event.Write {
			continue
		}
		names := append([]string{entry.Tool}, tool.Aliases...)
		whole := slices.Contains(names, event.WriteTool) && !slices.Contains(names, event.EditTool)
		changed, exists := s.world.Machine.Touched(path)
		return whole && exists && !changed.After(entry.Time)
	}
	return false
}
