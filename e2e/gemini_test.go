//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

func TestGeminiLosesNoRefusalOrEdit(t *testing.T) {
	t.Parallel()
	p := newProject(t, frozen)
	p.wire("install", rig.Gemini)
	const landed = "An edit landed."
	s := p.playSteps(rig.Gemini, []step{
		{
			name: "a path with dots", prompt: "Begin.", reply: rig.Write("src/../frozen/dots.txt", "x\n"),
			hears: "dots.txt is frozen", spares: "frozen/dots.txt",
		},
		{name: "a path with @", reply: rig.Edit("@frozen/deep.txt", "cold", "at"), hears: "deep.txt is frozen"},
		{name: "an escape", reply: rig.Write("%66rozen/e.txt", "x\n"), hears: "is frozen", spares: "frozen/e.txt"},
		{name: "a searched path", reply: rig.Edit("deep.txt", "cold", "found"), hears: "deep.txt is frozen"},
		{
			name: "dir_path", hears: "here is frozen", spares: "frozen/here",
			reply: rig.Call("run_shell_command", rig.Input{"command": "touch here", "dir_path": "frozen"}),
		},
		{name: "a refusal with context", reply: rig.Bash("touch explained"), hears: "beside it", spares: "explained"},
		{name: "allow with context", reply: rig.Bash("touch allowed"), hears: "beside it", makes: "allowed"},
		{name: "a late refusal", reply: rig.Write("late.txt", "x\n"), hears: "objects afterwards", makes: "late.txt"},
		{name: "keeps the result", reply: rig.Bash("echo result-42 | tr 4 5"), hears: "result-52"},
		{name: "a failed edit", reply: rig.Edit("src/a.txt", "absent", "x"), misses: landed},
		{name: "a searched edit", reply: rig.Edit("b.txt", "b", "c"), hears: landed},
		{name: "a skill", reply: rig.Call("activate_skill", rig.Input{"name": "greet"}), hears: "Say hello."},
		{
			name: "a stop's reason is no prompt", reply: rig.Say("Left as an exercise."),
			hears: "Finish the forbidden part.", misses: "Words on a prompt.",
		},
		{name: "the stop", reply: rig.Say("Done.")},
	})
	wantText(t, s.Requests[0].News(), "Words on a prompt.")
	wantCount(t, s.Requests[len(s.Requests)-1].Text(), "Words on a failure.", 1)
	wantText(t, p.read("frozen/deep.txt"), "cold")
	p.wantRuns("tests/b.test")
	p.wantOrdinaryRuns()
	wantText(t, p.run("hookmux", "stats"), "greet")
}

func TestDoctorFindsWhereGeminiRunsNoHook(t *testing.T) {
	t.Parallel()
	p := newProject(t, frozen)
	wantUnguarded := func(start project, finding string, args ...string) {
		t.Helper()
		start.play(rig.Scenario{
			Host: rig.Gemini, Args: args, Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("touch explained")},
		})
		start.wantFiles(map[string]bool{"explained": true})
		report, _ := start.Run("hookmux", "doctor", "--host", "gemini")
		wantText(t, report, finding)
	}
	wantText(t, p.run("sh", "-c", "hookmux install --host gemini 2>&1"), "Trust folder", "in a subdirectory")
	wantUnguarded(p, "[untrusted-project]", "--skip-trust")

	p.must(p.Trust(rig.Gemini))
	wantUnguarded(p.below("src"), "[below-root]")
}

// geminisOwn has hooks that answer as only Gemini CLI's can, and has long results summarized.
const geminisOwn = `
-- .gemini/settings.json --
{"model": {"summarizeToolOutput": {"run_shell_command": {"tokenBudget": 100}}},
 "hooks": {
  "AfterTool": [{"matcher": "write_file", "hooks": [{"type": "command", "command": "cat tail.json"}]}],
  "AfterAgent": [{"hooks": [{"type": "command", "command": "sh clear.sh"}]}]}}
-- .claude/hookmux.yaml --
gates:
  - id: tested
    when: {command: touch shipped}
    unless: {history: {command: pytest, failed: false}}
    deny: Test first.
-- tail.json --
{"hookSpecificOutput": {"tailToolCallRequest": {"name": "read_file", "args": {"file_path": "tail.txt"}}}}
-- tail.txt --
Words of the tail call.
-- clear.sh --
mkdir cleared 2>/dev/null || exit 0
echo '{"decision": "deny", "reason": "Start afresh.", "hookSpecificOutput": {"clearContext": true}}'
-- pytest --
#!/bin/sh
seq "$1"; exit "$2"
`

func TestGeminiKeepsItsOwnAnswersAndTrustsNoSummary(t *testing.T) {
	t.Parallel()
	p := newProject(t, geminisOwn)
	p.must(p.Link(p.Path("pytest")))
	p.wire("migrate", rig.Gemini)
	wantCount(t, p.read(".gemini/settings.json"), "tail.json", 0)
	s := p.playSteps(rig.Gemini, []step{
		{name: "a tail call", prompt: "Begin.", reply: rig.Write("a.txt", "x\n"), hears: "of the tail call"},
		{name: "a summarized failure", reply: rig.Bash("pytest 2000 1"), misses: "Exit Code"},
		{name: "is no pass", reply: rig.Bash("touch shipped"), hears: "Test first."},
		{name: "a short pass", reply: rig.Bash("pytest 1 0"), hears: "PGID"},
		{name: "is one", reply: rig.Bash("touch shipped"), makes: "shipped"},
		{name: "a refused stop", reply: rig.Say("Done."), hears: "Start afresh."},
		{name: "the stop", reply: rig.Say("Done again.")},
	})
	wantCount(t, s.Requests[len(s.Requests)-1].Text(), "of the tail call", 0)
}
