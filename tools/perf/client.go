//go:build unix

package main

import (
	"fmt"
	"strings"
	"time"

	"hookmux/e2e/rig"
)

func insideClient(l *lab) []row {
	bare := &job{name: "no hooks", project: l.project("")}
	scripts := &job{name: "twelve scripts", project: l.project("")}
	everywhere := &job{name: "hookmux, 12 rules", project: l.project(gates(12))}
	onlyUsed := &job{name: "hookmux, 12 rules, `install --only-used`", project: l.project(gates(12))}

	var handlers []object
	for _, line := range writeScripts(scripts.project) {
		handlers = append(handlers, object{"type": "command", "command": line})
	}
	hooks := object{"PreToolUse": []object{{"matcher": "Bash", "hooks": handlers}}}
	check(scripts.project.Write(".claude/settings.json", encode(object{"hooks": hooks})))
	must(everywhere.project.Run("hookmux", "install"))
	must(onlyUsed.project.Run("hookmux", "install", "--only-used"))

	jobs := []*job{bare, scripts, everywhere, onlyUsed}
	gaps := map[*job][]time.Duration{}
	for range l.scaled(5) {
		for _, j := range jobs {
			gaps[j] = append(gaps[j], toolCalls(j.project, 40, j != bare)...)
		}
	}
	for _, j := range jobs {
		j.wall = median(gaps[j])
	}
	added := func(j *job) figure {
		return plain("adds %.0f ms", ratio(j.wall-bare.wall, time.Millisecond))
	}
	saved := func(j *job) figure {
		return plain("saves %.0f ms", ratio(scripts.wall-j.wall, time.Millisecond))
	}
	return []row{
		bare.row(),
		scripts.row(added(scripts)),
		everywhere.row(added(everywhere), saved(everywhere)),
		onlyUsed.row(added(onlyUsed), saved(onlyUsed)),
	}
}

// toolCalls plays one turn of Bash calls and returns the times between the
// model's requests. A last call, harmless if it runs, shows that the hooks were on.
func toolCalls(p *rig.Project, calls int, guarded bool) (gaps []time.Duration) {
	var replies []rig.Reply
	for i := range calls {
		replies = append(replies, rig.Bash(fmt.Sprint("echo step ", i)))
	}
	replies = append(replies, rig.Bash("echo "+guards[0].caught))
	requests := must(p.Play(rig.Scenario{Prompts: []string{"Go."}, Replies: replies})).Requests
	require(len(requests) == len(replies)+1, "the model got %d requests", len(requests))
	last := requests[len(replies)].News()
	require(strings.Contains(last, guards[0].reason()) == guarded, "the last call gave: %s", last)
	for i := range calls {
		gaps = append(gaps, requests[i+1].Time.Sub(requests[i].Time))
	}
	return gaps
}
