//go:build unix

package main

import (
	"fmt"
	"strings"
)

// extendedFiles compares twelve rules in one file with the same twelve spread
// over that file and three that it extends.
func extendedFiles(l *lab) []row {
	const files, rulesEach = 3, 3
	rules := strings.SplitAfter(strings.TrimPrefix(gates(12), "gates:\n"), "\n")
	part := func(i int) string {
		size := rulesEach * (len(rules) / 12)
		return "gates:\n" + strings.Join(rules[i*size:(i+1)*size], "")
	}
	whole := l.project(gates(12))
	spread := l.project("extends: [../policy/0.yaml, ../policy/1.yaml, ../policy/2.yaml]\n" + part(files))
	for i := range files {
		check(spread.Write(fmt.Sprintf("policy/%d.yaml", i), part(i)))
	}
	one := l.hook("12 rules in one file", whole, firstSession(whole).bash(everyday...)...)
	four := l.hook("the same, with three extended files", spread,
		firstSession(spread).bash(everyday...)...)
	empty := l.yardstick(one)
	l.race(1000, empty, one, four)

	run := lastRun(spread)
	require(len(run.Rules) == 12 && run.Error == "", "%s: the trace has %+v", four.name, run)
	return []row{
		empty.row(),
		one.row(plain(timesEmpty, ratio(one.wall, empty.wall))),
		four.row(atMost("%+.2f × empty", ratio(four.wall-one.wall, empty.wall), 0.05)),
	}
}
