//go:build unix

package main

import "strings"

const (
	timesEmpty = "%.2f × empty"
	hookMemory = 15 // MB
)

func hookCall(l *lab) []row {
	call := func(name, rules string, commands ...string) *job {
		p := l.project(rules)
		return l.hook(name, p, firstSession(p).bash(commands...)...)
	}
	few := call("12 rules", gates(12), everyday...)
	many := call("120 rules", gates(120), everyday...)
	builtin := call("all 16 built-in gates on tool calls", "use: ["+allGates+"]\n", everyday...)
	refusal := call("12 rules, one refuses", gates(12), guards[0].caught)
	reread := call("12 rules, binary read back from disk", gates(12), everyday...)
	reread.commands[0][0] = l.reread
	empty := l.yardstick(few)
	l.race(1000, empty, few, many, builtin, refusal, reread)
	l.weigh(empty, few, many, builtin, refusal)

	for j, rules := range map[*job]int{few: 12, many: 120, builtin: 16} {
		run := lastRun(j.project)
		unrefused := run.Decision == "" || (j == builtin && run.Decision == "allow")
		require(len(run.Rules) == rules && unrefused, "%s: the trace has %+v", j.name, run)
	}
	require(strings.Contains(l.output(refusal, 0), guards[0].reason()), "%s: it did not", refusal.name)

	within := func(j *job, bound float64) row {
		return j.row(atMost(timesEmpty, ratio(j.wall, empty.wall), bound), j.peakUnder(hookMemory))
	}
	return []row{
		empty.row(),
		within(few, 1.83),
		within(many, 2.03),
		within(builtin, 1.7),
		refusal.row(plain(timesEmpty, ratio(refusal.wall, empty.wall))),
		reread.row(plain("%.2f × a fresh copy", ratio(reread.wall, few.wall))),
	}
}
