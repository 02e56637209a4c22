package gates_test

import (
	"slices"
	"strings"
	"testing"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

// TestPowerShellLines judges each line in the PowerShell tool, and as bash hands it to pwsh.
func TestPowerShellLines(t *testing.T) {
	set := use(t, guards+", self-protect, broad-kill, print-secret, wreck-system")
	section := ""
	for _, line := range readLines(t, "testdata/powershell.txt") {
		if name, ok := strings.CutSuffix(line, "]"); ok && line[0] == '[' {
			section = name[1:]
			continue
		}
		if line == "" || line[0] == '#' {
			continue
		}
		line = strings.ReplaceAll(line, "⏎", "\n")
		for tool, typed := range map[string]string{"PowerShell": line, "Bash": "pwsh -c " + quote(line)} {
			got := stoppers(t, set, tool, commandInput(typed))
			right := slices.Contains(got, section) && !slices.Contains(got, "publish")
			switch section {
			case "pass":
				right = got == nil
			case "unreadable":
				right = slices.Contains(got, "publish") // every gate asks
			}
			if !right {
				t.Errorf("[%s] stopped by %v in %s: %s", section, got, tool, line)
			}
		}
	}
}

func TestPowerShellAndBatchFilesAreFollowed(t *testing.T) {
	set := use(t, guards)
	root := layOut(t, map[string]string{
		"tools/clean.ps1": "[CmdletBinding()]\r\nparam([string]$Dir = 'dist', [switch]$Hard)\r\n" +
			"Set-Location $PSScriptRoot\r\nRemove-Item -Recurse (Join-Path .. $Dir)\r\n" +
			"if ($Hard) { git reset --hard }\r\n",
		"clean.bat": "@echo off\r\nif exist %1 (\r\n  rd /s /q \"%~dp0%1\"\r\n)\r\n" +
			"exit /b\r\ngit reset --hard\r\n",
	})
	for _, c := range []struct{ tool, line, want string }{
		{"PowerShell", `.\tools\clean.ps1`, ""},
		{"PowerShell", `.\tools\clean.ps1 -Dir ..\sibling`, "rm-outside"},
		{"PowerShell", `& ./tools/clean.ps1 -Hard`, "discard-work"},
		{"PowerShell", `& ./tools/clean.ps1 -Hard:$false`, ""},
		{"PowerShell", `Get-Content tools\clean.ps1`, ""},
		{"PowerShell", `'git push -f' | Set-Content a.ps1; ./a.ps1`, "force-push"},
		{"Bash", `pwsh -NoProfile -File tools/clean.ps1 -ha`, "discard-work"},
		{"Bash", `pwsh tools/clean.ps1 build`, ""},
		{"PowerShell", `cmd /c clean.bat dist`, ""},
		{"PowerShell", `.\clean.bat ..\sibling`, "rm-outside"},
	} {
		var got []string
		for _, result := range judgeOnDisk(t, set, root, c.tool, commandInput(c.line)) {
			if result.Verb == rule.Ask || result.Verb == rule.Deny {
				got = append(got, result.Rule.ID)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: stopped by %q, want %q", c.line, got, c.want)
		}
	}
}

func TestPowerShellCannotActAsTheUser(t *testing.T) {
	for line, want := range map[string]bool{
		"hookm`ux al`low": true, "& ('hook' + 'mux') ('tr' + 'ust')": true, "hookmux test": false,
	} {
		call := event.Sketch{Event: event.PreToolUse, Tool: "PowerShell", Input: commandInput(line)}
		e, err := host.Stage(&call, project, home)
		if err != nil {
			t.Fatal(err)
		}
		s := engine.Begin(e, &engine.World{Root: project, Home: home, Hosts: host.Catalog{}})
		if got := gates.MayActAsUser(e) && gates.ActsAsUser(s) != ""; got != want {
			t.Errorf("%s: refused: %t", line, got)
		}
	}
}
