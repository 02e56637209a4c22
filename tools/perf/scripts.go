//go:build unix

package main

import (
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/e2e/rig"
)

func againstScripts(l *lab) []row {
	p := l.project(gates(12))
	payloads := firstSession(p).bash(everyday...)
	scripts := shells("twelve scripts in parallel, through `sh -c`", p, writeScripts(p), payloads)
	hookmux := shells("hookmux as installed, through `sh -c`", p, registered(p), payloads)
	for _, j := range []*job{scripts, hookmux} {
		l.confirmVerdicts(*j)
	}
	l.race(100, scripts, hookmux)
	return []row{
		scripts.row(),
		hookmux.row(
			atLeast("%.0f × less CPU", ratio(scripts.cpu, hookmux.cpu), 30),
			plain("%.0f × less wall time", ratio(scripts.wall, hookmux.wall)),
		),
	}
}

// confirmVerdicts makes sure that a job lets the everyday commands pass, and
// stops each guard's command with that guard's verdict and reason.
func (l *lab) confirmVerdicts(j job) {
	for i, command := range everyday {
		answer := l.output(&j, i)
		require(answer == "", "%s: answered %s to %s", j.name, answer, command)
	}
	for _, g := range guards {
		j.inputs = firstSession(j.project).bash(g.caught)
		answer := gjson.Get(l.output(&j, 0), "hookSpecificOutput")
		verdict := answer.Get("permissionDecision").Str
		reason := answer.Get("permissionDecisionReason").Str
		require(verdict == g.verdict && strings.Contains(reason, g.reason()),
			"%s: answered %q to %s", j.name, answer, g.caught)
	}
}

// wrappedScript uses a script that costs next to nothing, so that noise does not hide the
// difference.
func wrappedScript(l *lab) []row {
	const line = `"$CLAUDE_PROJECT_DIR"/hook.sh`
	p := l.project("scripts:\n  - {id: hook, on: PreToolUse, matcher: Bash, predict: false, command: '" + line + "'}\n")
	check(p.Write("hook.sh", "#!/bin/sh\nread -r payload\n"))
	payloads := firstSession(p).bash(everyday...)
	alone := shells("the script alone", p, []string{line}, payloads)
	wrapped := shells("the script through hookmux", p, registered(p), payloads)
	empty := l.yardstick(alone)
	l.race(500, empty, alone, wrapped)
	requireRan(p, "hook")
	return []row{
		empty.row(),
		alone.row(),
		wrapped.row(atMost("%.2f × empty more", ratio(wrapped.wall-alone.wall, empty.wall), 3)),
	}
}

func requireRan(p *rig.Project, script string) {
	run := lastRun(p)
	require(len(run.Rules) == 1 && run.Rules[0].ID == script && run.Rules[0].Micros > 0,
		"the script did not run: %+v", run)
}
