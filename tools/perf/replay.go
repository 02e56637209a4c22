//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"

	"github.com/tidwall/gjson"
)

const reportMemory = 200 // MB

func replay(l *lab) []row {
	p := l.project("use: [" + builtinGates + ", " + builtinStops + "]\n" + gates(12))
	megabytes := l.scaled(500)
	sized := func(megabytes int) (*job, corpus) {
		c := writeCorpus(must(os.MkdirTemp(l.dir, "transcripts")), p.Dir, megabytes*megabyte)
		j := l.verb(fmt.Sprintf("replay of %d MB, 20 rules", megabytes), p, "replay", "--json", c.dir)
		events := gjson.Get(l.output(j, 0), "events")
		require(events.Get("PreToolUse").Int() == c.calls && events.Get("Stop").Int() == c.turns,
			"%s: found %s in %d tool calls and %d turns", j.name, events, c.calls, c.turns)
		return j, c
	}

	small, c := sized(megabytes)
	defer os.RemoveAll(c.dir)
	jq := &job{name: fmt.Sprintf("`jq -c .type` on %d MB", megabytes), project: p}
	jq.commands = [][]string{append([]string{must(exec.LookPath("jq")), "-c", ".type"}, c.files...)}
	l.race(3, jq, small)

	large, c := sized(10 * megabytes)
	defer os.RemoveAll(c.dir)
	large.wall, large.cpu = large.run(0, os.DevNull)
	l.weigh(small, large)
	return []row{
		jq.row(),
		small.row(atMost("%.2f × jq", ratio(small.wall, jq.wall), 0.5), small.peakUnder(reportMemory)),
		large.row(growth(small, large)...),
	}
}
