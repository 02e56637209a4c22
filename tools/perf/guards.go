//go:build unix

package main

import (
	_ "embed"
	"os"
	"strings"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"
	"golang.org/x/tools/txtar"

	"hookmux/e2e/rig"
	"hookmux/internal/script"
	"hookmux/internal/state/trace"
)

//go:embed guards.txtar
var shellGuards []byte

//go:embed node_guards.txtar
var nodeGuards []byte

//go:embed python_guards.txtar
var pythonGuards []byte

func migratedShell(l *lab) []row  { return migratedGuards(l, shellGuards, 10) }
func migratedPython(l *lab) []row { return migratedGuards(l, pythonGuards, 30) }
func migratedNode(l *lab) []row   { return migratedGuards(l, nodeGuards, 30) }

// migratedGuards measures what `migrate` gives with nothing rewritten.
// The target is how many times less CPU the guards must cost.
func migratedGuards(l *lab, archive []byte, target float64) []row {
	p := l.project("")
	files := txtar.Parse(archive).Files
	lines := registerGuards(p, files)
	must(p.Run("hookmux", "migrate"))
	settings := must(os.ReadFile(p.Path(".claude/settings.json")))
	dispatcher := gjson.GetBytes(settings, "hooks.PreToolUse.0.hooks.0.command").Str

	payloads := firstSession(p).bash(everyday...)
	native := shells("twelve guards in parallel, through `sh -c`", p, lines, payloads)
	migrated := shells("the same after `migrate`, through `sh -c`", p, []string{dispatcher}, payloads)
	confirming := shells("the same, on a call that confirms every skip", p,
		[]string{"export " + script.ConfirmVariable + "=always; " + dispatcher}, payloads)
	l.race(30, native, migrated, confirming)
	// A median would leave the rare confirmations out.
	cpu := migrated.cpu + (confirming.cpu-migrated.cpu)/script.ConfirmOneIn
	for _, line := range traced(p) {
		require(len(line.Rules) == len(files), "the hook met %d scripts", len(line.Rules))
		for _, entry := range line.Rules {
			proved := entry.At == trace.Predicted || entry.At == trace.Confirmed
			require(proved, "%s was started on %s", entry.ID, line.Subject)
		}
	}
	for _, file := range files {
		refusing := *migrated
		_, refused, _ := strings.Cut(strings.Split(string(file.Data), "\n")[1], " ") // a comment
		refusing.inputs = firstSession(p).bash(refused)
		answer := gjson.Get(l.output(&refusing, 0), "hookSpecificOutput.permissionDecisionReason").Str
		require(strings.Contains(answer, file.Name), "%s did not refuse %s", file.Name, refused)
	}
	return []row{
		native.row(),
		confirming.row(),
		migrated.row(
			atLeast("%.0f × less CPU, with confirmations", ratio(native.cpu, cpu), target),
			atLeast("%.0f × less wall time", ratio(native.wall, migrated.wall), 5),
		),
	}
}

// registerGuards writes the scripts and the settings, and returns the command lines.
func registerGuards(p *rig.Project, files []txtar.File) (lines []string) {
	var handlers []map[string]string
	for _, file := range files {
		check(p.Write(".claude/hooks/"+file.Name, string(file.Data)))
		line := `"$CLAUDE_PROJECT_DIR"/.claude/hooks/` + file.Name
		lines = append(lines, line)
		handlers = append(handlers, map[string]string{"type": "command", "command": line})
	}
	hooks := string(must(json.Marshal(handlers)))
	check(p.Write(".claude/settings.json", `{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":`+hooks+`}]}}`))
	return lines
}
