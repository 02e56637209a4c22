// Package transcript finds Claude Code's records of past sessions and rebuilds from them the
// events that hooks would have seen. Format is its side of package past.
//
// Follow a file through it: find.go lists the sessions, chunks.go reads one in runs of lines,
// entry.go decodes a line, file.go sorts lines into threads, and thread.go makes the moments.
package transcript

import (
	"iter"
	"runtime"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
	"hookmux/internal/host/past"
)

// Format implements past.Format.
type Format struct{}

// Rebuild implements past.Format.
func (Format) Rebuild(s *event.Sketch, root, home string) *event.Event {
	return claude.Rebuild(s, root, home)
}

// Outline implements past.Format.
func (Format) Outline(s *event.Sketch, root, home string) *event.Event {
	return claude.Outline(s, root, home)
}

// Shows implements past.Format.
func (Format) Shows(eventName string) bool {
	switch eventName {
	case event.SessionStart, event.UserPromptSubmit, past.Expansion,
		event.PreToolUse, event.PostToolUse, event.PostToolUseFailure,
		event.Stop, event.StopFailure, past.SubagentStart, event.SubagentStop,
		past.PreCompact, past.PostCompact:
		return true
	}
	return false
}

// ShowsField implements past.Format.
func (Format) ShowsField(name string) bool {
	switch name {
	case "effort", "mcp_server", "is_interrupt", "background_tasks", "session_crons",
		"session_title", "model", "seconds_since_last_response", "context_tokens",
		"error_details", "custom_instructions", "command_source":
		return false
	}
	return true
}

// read yields the moments of each session. The next few are decoded meanwhile.
func (sessions sessionList) read(s *past.Stream) iter.Seq[iter.Seq[*past.Moment]] {
	return func(yield func(iter.Seq[*past.Moment]) bool) {
		var ahead []*reader
		defer func() {
			for _, r := range ahead {
				r.close()
			}
		}()
		window := min(runtime.GOMAXPROCS(0)+1, 8)
		for i, session := range sessions {
			for _, next := range sessions[i+len(ahead) : min(i+window, len(sessions))] {
				shared := &conversation{transcript: next.Path, agentTypes: map[uint64]string{}}
				shared.filed = map[string]bool{}
				for _, file := range next.Subagents {
					shared.filed[file.agentID()] = true
				}
				r := &reader{Stream: s, File: next.File, session: shared}
				r.open()
				ahead = append(ahead, r)
			}
			if !yield(merge(ahead[0], session.Subagents)) {
				return
			}
			ahead = slices.Delete(ahead, 0, 1)
		}
	}
}

// merge yields the moments of a session's files by time. It opens a subagent's
// file only when its turn has come.
func merge(main *reader, waiting []File) iter.Seq[*past.Moment] {
	return func(yield func(*past.Moment) bool) {
		open := []*reader{main}
		defer func() {
			for _, r := range open {
				r.close()
			}
		}()
		for {
			open = slices.DeleteFunc(open, func(r *reader) bool { return r.peek() == nil })
			var first *reader
			if len(open) > 0 {
				first = slices.MinFunc(open, func(a, b *reader) int {
					return a.peek().Time.Compare(b.peek().Time)
				})
			}
			switch {
			case len(waiting) > 0 && (first == nil || waiting[0].Began.Before(first.peek().Time)):
				open = append(open, &reader{Stream: main.Stream, File: waiting[0], session: main.session})
				waiting = waiting[1:]
			case first == nil:
				return
			default:
				m := first.peek()
				first.pop()
				if !yield(&m.Moment) {
					return
				}
			}
		}
	}
}
