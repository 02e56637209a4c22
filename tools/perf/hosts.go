//go:build unix

package main

import (
	"hookmux/internal/event"
	"hookmux/internal/host"
)

// underEachHost gives the same commands to the same rules, in each host's own payloads.
func underEachHost(l *lab) []row {
	var jobs []*job
	for _, h := range host.All {
		p := l.project(gates(12))
		if variable := h.Settings().ProjectVariable; variable != "" {
			p.Env = append(p.Env, variable+"="+p.Dir)
		}
		j := l.verb(h.Settings().Title, p, "hook", "--host", h.Name())
		for _, command := range everyday {
			j.inputs = append(j.inputs, h.Payload(&event.Sketch{
				Event: event.PreToolUse, Session: firstSession(p).id,
				PromptID: "a41e07c9", Transcript: p.Home + "/t.jsonl",
				Tool: event.Bash, ToolUseID: "call_1", Command: command,
			}, p.Dir))
		}
		jobs = append(jobs, j)
	}
	empty := l.yardstick(jobs[0])
	l.race(1000, append([]*job{empty}, jobs...)...)

	rows := []row{empty.row()}
	for _, j := range jobs {
		run := lastRun(j.project)
		require(len(run.Rules) == 12 && run.Decision == "", "%s: the trace has %+v", j.name, run)
		rows = append(rows, j.row(atMost(timesEmpty, ratio(j.wall, empty.wall), 1.6)))
	}
	return rows
}
