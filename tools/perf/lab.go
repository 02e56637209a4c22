//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"

	"hookmux/e2e/rig"
	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

// lab is a temporary directory with the programs and projects under measurement.
type lab struct {
	dir                  string
	scale                float64
	hookmux, empty, peak string
	// reread is a copy of hookmux that has been read back from the disk, as after a restart.
	reread string
}

// equip builds the small programs as hookmux is built. All are copied, since a
// file fresh from the linker starts more slowly than a copy of it.
func (l *lab) equip(hookmux string) {
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", l.dir+"/linked/",
		"hookmux/tools/perf/empty", "hookmux/tools/perf/peak")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	check(build.Run())
	clone := func(from, name string) string {
		check(os.WriteFile(l.dir+"/"+name, must(os.ReadFile(from)), 0o755))
		return l.dir + "/" + name
	}
	l.hookmux = clone(hookmux, "hookmux")
	l.reread = clone(hookmux, "hookmux-reread")
	evict(l.reread)
	l.empty = clone(l.dir+"/linked/empty", "empty")
	l.peak = clone(l.dir+"/linked/peak", "peak")
}

func (l *lab) scaled(n int) int { return max(int(float64(n)*l.scale), 1) }

// project makes a project with hookmux on its PATH, and with rules unless they are empty.
func (l *lab) project(rules string) *rig.Project {
	p := must(rig.NewProject(must(os.MkdirTemp(l.dir, ""))))
	p.Env = append(p.Env, "CLAUDE_PROJECT_DIR="+p.Dir)
	check(p.Link(l.hookmux))
	if rules != "" {
		check(p.Write(".claude/hookmux.yaml", rules))
	}
	return p
}

// hook is the job of running the hook, with no shell before it.
func (l *lab) hook(name string, p *rig.Project, inputs ...string) *job {
	return &job{name: name, project: p, commands: [][]string{{l.hookmux, "hook"}}, inputs: inputs}
}

// verb is the job of running another verb.
func (l *lab) verb(name string, p *rig.Project, args ...string) *job {
	return &job{name: name, project: p, commands: [][]string{append([]string{l.hookmux}, args...)}}
}

// yardstick is the empty program, given what another job is given.
func (l *lab) yardstick(like *job) *job {
	return &job{name: "empty Go program", project: like.project, commands: [][]string{{l.empty}}, inputs: like.inputs}
}

// shells is the job of running command lines as the host runs them.
func shells(name string, p *rig.Project, lines []string, inputs []string) *job {
	j := &job{name: name, project: p, inputs: inputs}
	for _, line := range lines {
		j.commands = append(j.commands, []string{"/bin/sh", "-c", line})
	}
	return j
}

// registered installs hookmux and returns the command lines that the host would run before a
// tool call.
func registered(p *rig.Project) (lines []string) {
	must(p.Run("hookmux", "install"))
	settings := must(os.ReadFile(p.Path(".claude/settings.json")))
	for _, line := range gjson.GetBytes(settings, "hooks.PreToolUse.0.hooks.#.command").Array() {
		lines = append(lines, line.Str)
	}
	require(len(lines) == 1, "install registered %q", lines)
	return lines
}

// traced returns a project's trace, once it has made sure that every run took the ordinary path.
func traced(p *rig.Project) (lines []trace.Line) {
	for text := range strings.Lines(must(p.Run("hookmux", "trace", "--json"))) {
		var line trace.Line
		check(json.Unmarshal([]byte(text), &line))
		ordinary := line.Exit == trace.OK && line.Error == ""
		for _, rule := range line.Rules {
			ordinary = ordinary && rule.Outcome != event.Error
		}
		require(ordinary, "the hook did not run as it should: %s", text)
		lines = append(lines, line)
	}
	require(len(lines) > 0, "the hook left no trace")
	return lines
}

// lastRun is the newest line of traced.
func lastRun(p *rig.Project) trace.Line {
	lines := traced(p)
	return lines[len(lines)-1]
}
