//go:build unix

package main

import (
	"fmt"
	"os"
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

const drainEntry = `drain:
  - id: tests
    map: {"src/{name}.py": "tests/test_{name}.py"}
    run: "true {targets}"
`

// endOfTurn has the built-in Stop rules on, so that the session's history is kept and consulted.
func endOfTurn(l *lab) []row {
	rules := "use: [" + builtinStops + "]\n" + drainEntry + gates(12)
	calls := l.scaled(10_000)
	young, old := l.worked(rules, 10), l.worked(rules, calls)
	later := fmt.Sprintf(", after %d tool calls", calls)

	var rows []row
	pair := func(name string, payload func(session) string, happened func(trace.Line) bool) {
		jobs := []*job{
			l.hook(name, young.Project, payload(young)),
			l.hook(name+later, old.Project, payload(old)),
		}
		empty := l.yardstick(jobs[0])
		l.race(500, empty, jobs[0], jobs[1])
		l.weigh(empty, jobs[0], jobs[1])
		rows = append(rows, empty.row())
		for _, j := range jobs {
			run := lastRun(j.project)
			require(happened(run), "%s: the trace has %+v", j.name, run)
			rows = append(rows, j.row(atMost(timesEmpty, ratio(j.wall, empty.wall), 1.83)))
		}
	}
	pair("idle Stop", session.stop, func(run trace.Line) bool {
		return run.Decision == "" && !drained(run)
	})
	pair("queueing an edit", session.edit, func(run trace.Line) bool { return run.Edits == 1 })
	return append(rows, longHistory(l)...)
}

// worked returns a session that has made that many tool calls, and has tested its edits.
func (l *lab) worked(rules string, calls int) session {
	s := firstSession(l.project(rules))
	check(s.Write("src/parser.py", "limit = 20\n"))
	check(s.Write("tests/test_parser.py", ""))
	work := []string{s.edit()}
	for _, command := range everyday {
		result := object{"stdout": "ok\n", "stderr": "", "interrupted": false}
		work = append(work, s.after("Bash", object{"command": command}, result))
	}
	l.hook("prompt", s.Project,
		s.event("UserPromptSubmit", object{"prompt": "Raise the limit."})).run(0, os.DevNull)
	working := l.hook("tool call", s.Project, work...)
	for i := range calls {
		working.run(i, os.DevNull)
	}
	l.hook("first Stop", s.Project, s.stop()).run(0, os.DevNull)
	require(drained(lastRun(s.Project)), "the edits were not tested")
	return s
}

func drained(run trace.Line) bool {
	return slices.ContainsFunc(run.Rules, func(r trace.Rule) bool { return r.Outcome == event.Green })
}

func (s session) edit() string {
	file := s.Path("src/parser.py")
	return s.after("Edit",
		object{"file_path": file, "old_string": "10", "new_string": "20", "replace_all": false},
		object{"filePath": file, "oldString": "10", "newString": "20", "originalFile": "limit = 10\n", "userModified": false})
}

func (s session) stop() string {
	return s.event("Stop", object{
		"stop_hook_active": false, "background_tasks": []object{}, "session_crons": []object{},
		"last_assistant_message": "I raised the limit in src/parser.py from 10 to 20. " +
			"The two callers read it from there, so nothing else had to change.",
	})
}
