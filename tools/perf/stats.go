//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/state/trace"
)

// stats repeats the lines of one real turn, over many sessions and days.
func stats(l *lab) []row {
	s := l.worked("use: ["+builtinStops+"]\n"+drainEntry+gates(12), 10)
	calls := l.hook("tool call", s.Project,
		s.bash(append([]string{guards[0].caught}, everyday...)...)...)
	for i := range calls.inputs {
		calls.run(i, os.DevNull)
	}
	turn := traced(s.Project)
	count := l.scaled(1_000_000)

	states := must(filepath.Glob(s.Home + "/.local/state/hookmux/projects/*"))
	file := must(os.Create(trace.Path(states[0])))
	buffer := bufio.NewWriter(file)
	lines := json.NewEncoder(buffer)
	for i, now := 0, time.Now(); i < count; i++ {
		line := turn[i%len(turn)]
		line.Time = now.Add(time.Duration(i-count) * 2 * time.Second).Truncate(time.Millisecond).UTC()
		line.Session = fmt.Sprintf("%036d", i/500)
		line.PromptID = fmt.Sprintf("%036d", i/len(turn))
		line.ToolUseID = fmt.Sprintf("toolu_%024d", i)
		line.Micros += int64(i % 997)
		check(lines.Encode(line))
	}
	check(buffer.Flush())
	size := must(file.Stat()).Size()
	check(file.Close())

	j := l.verb(fmt.Sprintf("stats of %d lines, %d MB", count, size/megabyte), s.Project, "stats",
		"--json")
	require(strings.Contains(l.output(j, 0), strconv.Itoa(count)), "%s: it did not count every line",
		j.name)
	l.race(3, j)
	l.weigh(j)
	return []row{j.row(atMost("%.1f seconds", j.wall.Seconds(), 5), j.peakUnder(reportMemory))}
}
