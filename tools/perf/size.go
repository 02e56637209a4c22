//go:build unix

package main

import (
	"fmt"
	"strings"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"
)

// linear is the most that ten times the input may cost. Quadratic work would cost a hundred times.
const linear = 15

func tenfoldInput(l *lab) []row {
	rules := "use: [" + builtinGates + "]\n" + gates(12) +
		"  - {id: no-conflict-marks, matcher: Write, when: {added: '(?m)^<{7} '}, deny: Resolve the conflict.}\n"
	payload := func(times int) *job {
		const line = "\tlog.Printf(\"read %d rows from %q\", count, name)\n"
		s := firstSession(l.project(rules))
		input := s.before("Write",
			object{"file_path": s.Path("big.go"), "content": strings.Repeat(line, times*100_000)})
		return l.hook(fmt.Sprintf("payload of %.0f MB", float64(len(input))/megabyte), s.Project, input)
	}
	command := func(times int) *job {
		s := firstSession(l.project(rules))
		text := strings.Repeat(strings.Join(everyday, "\n")+"\n", times*15)
		return l.hook(fmt.Sprintf("command of %d kB", len(text)/1000), s.Project, s.bash(text)...)
	}
	config := func(times int) *job {
		s := firstSession(l.project(""))
		edits := 0
		yaml := gates(times * 120)
		j := l.hook(fmt.Sprintf("%d rules, first call after an edit", times*120),
			s.Project, s.bash(everyday[0])...)
		j.prepare = func() {
			edits++
			check(s.Write(".claude/hookmux.yaml", fmt.Sprintf("%s# edit %d\n", yaml, edits)))
		}
		return j
	}

	var rows []row
	for _, sized := range []func(times int) *job{payload, command, config} {
		small, large := sized(1), sized(10)
		l.race(20, small, large)
		l.weigh(small, large)
		require(lastRun(large.project).Decision == "", "%s: it was not judged in full", large.name)
		rows = append(rows, small.row(), large.row(growth(small, large)...))
	}
	small, large := migration(l, 300), migration(l, 3000)
	l.race(10, small, large)
	l.weigh(small, large)
	return append(rows, small.row(), large.row(growth(small, large)...))
}

// migration plans the move of a settings file with that many hooks.
func migration(l *lab, hooks int) *job {
	groups := make([]object, hooks)
	for i := range groups {
		handler := object{"type": "command", "command": fmt.Sprintf("./guard.sh %d", i/2)}
		groups[i] = object{"matcher": fmt.Sprintf("mcp__server__tool%d", i), "hooks": []object{handler}}
	}
	p := l.project("")
	settings := must(json.MarshalIndent(object{"hooks": object{"PreToolUse": groups}}, "", "  "))
	check(p.Write(".claude/settings.json", string(settings)))
	moved := gjson.Get(must(p.Run("hookmux", "migrate", "--dry-run", "--json")), "moved.#").Int()
	require(moved == int64(hooks), "migrate moves %d hooks of %d", moved, hooks)
	return l.verb(fmt.Sprintf("migrate, %d hooks", hooks), p, "migrate", "--dry-run", "--json")
}

func growth(small, large *job) []figure {
	return []figure{
		atMost("%.1f × the time", ratio(large.wall, small.wall), linear),
		atMost("%.1f × the memory", ratio(large.peak, small.peak), linear),
	}
}
