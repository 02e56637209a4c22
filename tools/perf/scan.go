//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"

	"hookmux/e2e/rig"
	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

// largeRepository times the Stop of a turn whose command may have changed files unseen.
func largeRepository(l *lab) []row {
	files := l.scaled(100_000)
	p := l.project("use: [" + builtinStops + "]\n" + drainEntry)
	commitFiles(p, files)

	s := firstSession(p)
	prompt := l.hook("prompt", p, s.event("UserPromptSubmit", object{"prompt": "Raise the limit."}))
	command := l.hook("command", p,
		s.after("Bash", object{"command": "./generate"}, object{"stdout": ""}))
	var limit int
	edit := func() {
		limit++
		check(p.Write("src/parser.py", fmt.Sprintf("limit = %d\n", limit)))
	}
	stopAfter := func(name string, work func()) *job {
		stop := l.hook("Stop after a command that "+name, p, s.stop())
		stop.prepare = func() {
			prompt.run(0, os.DevNull)
			work()
			command.run(0, os.DevNull)
		}
		return stop
	}
	idle := stopAfter("changed nothing", func() {})
	edited := stopAfter("edited a file", edit)
	committed := stopAfter("edited and committed a file", func() {
		edit()
		gitIn(p, "commit", "-qm", "Raise the limit", "src/parser.py")
	})
	status := &job{
		name:    fmt.Sprintf("`git status`, %d files", files),
		project: p, commands: [][]string{{must(exec.LookPath("git")), "status"}},
	}
	l.race(30, status, idle, edited, committed)

	rows := []row{status.row()}
	for _, stop := range []*job{idle, edited, committed} {
		stop.run(0, os.DevNull)
		run := lastRun(p)
		found := slices.ContainsFunc(run.Rules, func(r trace.Rule) bool {
			return r.Outcome == event.Green && slices.Equal(r.Files, []string{"src/parser.py"})
		})
		require(found == (stop != idle), "%s: the trace has %+v", stop.name, run)
		rows = append(rows, stop.row(atMost("%.2f× `git status`", ratio(stop.wall, status.wall), 1.5)))
	}
	return rows
}

// commitFiles makes a project a repository with that many files, a hundred to a folder.
func commitFiles(p *rig.Project, files int) {
	check(p.Write("src/parser.py", ""))
	check(p.Write("tests/test_parser.py", ""))
	for i := range files {
		check(p.Write(fmt.Sprintf("lib/%d/%d/%d.txt", i/10_000, i/100, i), "filler\n"))
	}
	gitIn(p, "init", "-q")
	gitIn(p, "add", ".")
	gitIn(p, "commit", "-qm", "Add the files")
}

func gitIn(p *rig.Project, args ...string) {
	git := []string{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"}
	must(p.Run(append(git, args...)...))
}
