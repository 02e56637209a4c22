//go:build e2e

package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"

	"hookmux/e2e/rig"
	"hookmux/internal/command"
	"hookmux/internal/command/readers"
	"hookmux/internal/text"
)

// withPowerShell puts PowerShell on the project's PATH.
func (p project) withPowerShell() project {
	p.t.Helper()
	program := os.Getenv("HOOKMUX_POWERSHELL")
	if program == "" {
		p.t.Skip("HOOKMUX_POWERSHELL is not set; run make e2e")
	}
	// A link will not do, since the program looks for its files beside its own name.
	script := "#!/bin/sh\nexec " + text.Quote(program) + ` "$@"` + "\n"
	p.must(os.WriteFile(p.Bin+"/pwsh", []byte(script), 0o700))
	p.Env = append(p.Env, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	return p
}

// oracle parses each line of lines.json and runs none. For a line's first command, if
// that is a cmdlet, it gives the full names of the cmdlet and of the parameters that it spells.
const oracle = `
-- oracle.ps1 --
using namespace System.Management.Automation.Language
foreach ($line in Get-Content -Raw lines.json | ConvertFrom-Json) {
  $faults = $null
  $tree = [Parser]::ParseInput($line, [ref]$null, [ref]$faults)
  $answer = @{ parses = $faults.Count -eq 0; flags = @() }
  $first = $tree.EndBlock.Statements[0].PipelineElements
  if ($first -and $first[0] -is [CommandAst] -and $first[0].GetCommandName() -match '^[\w-]+$') {
    $found = Get-Command $first[0].GetCommandName() -Type Alias, Cmdlet -ListImported -ea Ignore
    if ($found.ResolvedCommand) { $found = $found.ResolvedCommand }
    if ($found.CommandType -eq 'Cmdlet') {
      $answer.cmdlet = $found.Name
      $bound = [StaticParameterBinder]::BindCommand($first[0], $true).BoundParameters
      $answer.flags = @($bound.Keys | Where-Object { $bound[$_].ConstantValue -is [bool] } |
        Where-Object { $bound[$_].ConstantValue } | ForEach-Object { "-$_" })
    }
  }
  ConvertTo-Json -Compress $answer
}
`

// powerShellLines returns the lines of the gates' tests.
func powerShellLines(p project) (lines []string) {
	cases, err := os.ReadFile("../testdata/powershell.jsonl")
	p.must(err)
	for line := range strings.Lines(string(cases)) {
		if gjson.Get(line, "tool").Str == "PowerShell" {
			lines = append(lines, gjson.Get(line, "input.command").Str)
		}
	}
	listed, err := os.ReadFile("../gates/testdata/powershell.txt")
	p.must(err)
	for line := range strings.SplitSeq(string(listed), "\n") {
		isHeading := strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]")
		if line != "" && line[0] != '#' && !isHeading {
			lines = append(lines, strings.ReplaceAll(line, "⏎", "\n"))
		}
	}
	return lines
}

func TestPowerShellReadsLinesAsHookmuxDoes(t *testing.T) {
	t.Parallel()
	p := bareProject(t, oracle).withPowerShell()
	lines := powerShellLines(p)
	data, err := json.Marshal(lines)
	p.must(err)
	p.must(p.Write("lines.json", string(data)))
	answers := strings.Split(strings.TrimSpace(p.run("pwsh", "-NoProfile", "-File", "oracle.ps1")), "\n")
	if len(answers) != len(lines) {
		t.Fatalf("%d answers for %d lines", len(answers), len(lines))
	}
	switches := 0
	for i, code := range lines {
		answer := gjson.Parse(answers[i])
		line, err := readers.Analyze(code, command.PowerShell, command.Place{Dir: "/p"})
		p.must(err)
		if parses := answer.Get("parses").Bool(); parses != (line.Unparsed == nil) {
			t.Errorf("PowerShell parses it: %t; hookmux does not agree: %s", parses, code)
		}
		cmdlet := answer.Get("cmdlet").Str
		if cmdlet == "" || line.Unparsed != nil {
			continue
		}
		at := slices.IndexFunc(line.Commands, func(c *command.Command) bool { return c.Program == cmdlet })
		if at < 0 {
			t.Errorf("hookmux finds no %s in: %s", cmdlet, code)
			continue
		}
		for _, flag := range answer.Get("flags").Array() {
			switches++
			if !slices.Contains(line.Commands[at].Flags, flag.Str) {
				t.Errorf("hookmux finds no %s in: %s", flag.Str, code)
			}
		}
	}
	if switches == 0 {
		t.Error("PowerShell has bound no switch")
	}
	t.Logf("%d lines, %d switches", len(lines), switches)
}

// The rule is written for bash. What it guards is a stand-in, inside the test's own project.
const standIn = `
-- .claude/hookmux.yaml --
gates:
  - id: keep-it
    matcher: Bash
    when: {shell: {program: rm, flags: -r, writes: kept/**}}
    deny: That folder stays.
-- kept/a.txt --
a
-- spare/a.txt --
a
`

func TestARuleForBashHoldsInThePowerShellTool(t *testing.T) {
	t.Parallel()
	p := installed(t, standIn).withPowerShell()
	p.Env = append(p.Env, "CLAUDE_CODE_USE_POWERSHELL_TOOL=1")
	empty := func(dir string) rig.Reply {
		return rig.Call("PowerShell", rig.Input{"command": `gci .\` + dir + " | ri -r -fo"})
	}
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."}, Args: []string{"--allowedTools=PowerShell"},
		Replies: []rig.Reply{empty("kept"), empty("spare"), rig.Say("Done.")},
	})
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[1].News(), "That folder stays.")
	if !p.exists("kept/a.txt") || p.exists("spare/a.txt") {
		t.Errorf("kept: %t; spare: %t; %s", p.exists("kept/a.txt"), p.exists("spare/a.txt"), s.Requests[2].News())
	}
	p.wantOrdinaryRuns()
}
