//go:build unix

package main

import (
	"fmt"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	journal "hookmux/internal/state/session"
	"hookmux/internal/sys/scope"
)

const historyGate = "gates: [{id: after-dump, when: {history: {shell: {program: pg_dump}}}, deny: Not after a dump.}]\n"

// longHistory times a history condition that matches nothing, in a young session and in an old one.
// The calls are written straight into the journal, which takes a fraction of the time of
// making them.
func longHistory(l *lab) []row {
	after := func(calls int) *job {
		s := firstSession(l.project(historyGate))
		state := l.dir + "/history-state"
		s.Env = append([]string{"HOOKMUX_STATE_DIR=" + state}, s.Env...)
		past := journal.Open(scope.Scope{Base: state}.At(s.Dir).State, s.id)
		for i := range calls {
			entry := engine.Entry{
				Time: time.Now(), Tool: event.Bash, Command: everyday[i%len(everyday)], Cwd: s.Dir,
			}
			check(past.Record("", entry))
		}
		return l.hook(fmt.Sprintf("`history` after %d tool calls", calls),
			s.Project, s.bash(everyday[0])...)
	}
	young, old := after(50), after(l.scaled(50_000))
	l.race(300, young, old)
	require(lastRun(old.project).Rules[0].At == "history", "the history was not consulted")
	return []row{young.row(), old.row(atMost("%.2f × the time", ratio(old.wall, young.wall), 1.2))}
}
