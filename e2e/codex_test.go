//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"hookmux/e2e/rig"
)

// frozen guards a folder, and tests what is edited in another.
const frozen = `
-- .claude/hookmux.yaml --
use: [count-skills]
gates:
  - {id: frozen, when: {writes: frozen/}, deny: "{name} is frozen."}
  - {id: objects, on: PostToolUse, when: {command: echo result}, deny: A gate objects afterwards.}
  - {id: objects-to-edit, on: PostToolUse, when: {path: late.txt}, deny: A gate objects afterwards.}
  - {id: explained, when: {command: touch explained}, deny: A reason., context: Words beside it.}
  - {id: allows, when: {command: touch allowed}, allow: true, context: Words beside it.}
  - {id: unfinished, on: Stop, when: {reply: as an exercise}, deny: Finish the forbidden part.}
  - {id: prompts, on: UserPromptSubmit, when: {prompt: forbidden}, deny: Not that prompt.}
nudges:
  - {id: greets, on: UserPromptSubmit, context: Words on a prompt.}
  - {id: failed, on: PostToolUseFailure, matcher: Edit, context: Words on a failure.}
  - {id: edited, on: PostToolUse, matcher: Edit|Write, when: {path: src/}, context: An edit landed.}
drain:
  - {id: checks, map: {"src/{name}.txt": "tests/{name}.test"}, run: "sh runner.sh {targets}"}
-- .gemini/skills/greet/SKILL.md --
---
name: greet
description: Greets.
---
Say hello.
-- runner.sh --
echo "$@" >>runs.log
-- frozen/deep.txt --
cold
-- free.txt --
warm
-- src/a.txt --
a
-- src/b.txt --
b
-- tests/a.test --
-- tests/b.test --
-- tests/half.test --
-- tests/moved.test --
-- tests/slow.test --
`

func patchCommand(added string) string {
	return "apply_patch <<E\n*** Begin Patch\n*** Add File: " + added + "\n+x\n*** End Patch\nE"
}

func TestCodexLosesNoRefusalOrEdit(t *testing.T) {
	t.Parallel()
	p := newProject(t, frozen)
	p.wire("install", rig.Codex)
	exec := func(command string, input rig.Input) rig.Reply {
		input["cmd"], input["login"] = command, false
		return rig.Call("exec_command", input)
	}
	p.playSteps(rig.Codex, []step{
		{
			name: "a patch's last file", prompt: "Begin.", hears: "new.txt is frozen", spares: "first.txt",
			reply: rig.Patch("*** Add File: first.txt", "+x", "*** Add File: frozen/new.txt", "+x"),
		},
		{
			name: "a move's target", hears: "in.txt is frozen", spares: "frozen/in.txt",
			reply: rig.Patch("*** Update File: free.txt", "*** Move to: frozen/in.txt", "@@", "-warm", "+cold"),
		},
		{
			name: "a move's source", hears: "deep.txt is frozen", spares: "out.txt",
			reply: rig.Patch("*** Update File: frozen/deep.txt", "*** Move to: out.txt", "@@", "-cold", "+warm"),
		},
		{name: "a delete", reply: rig.Patch("*** Delete File: frozen/deep.txt"), hears: "deep.txt is frozen"},
		{
			name: "an indented header", hears: "far.txt is frozen", spares: "frozen/far.txt",
			reply: rig.Patch("  *** Add File: frozen/far.txt", "+x"),
		},
		{
			name: "a patch in a command", hears: "via.txt is frozen", spares: "frozen/via.txt",
			reply: rig.Bash("cd frozen && " + patchCommand("via.txt")),
		},
		{
			name: "a patch in a longer command", hears: "long.txt is frozen", spares: "frozen/long.txt",
			reply: rig.Bash("ls; " + patchCommand("frozen/long.txt")),
		},
		{
			name: "workdir", hears: "here is frozen", spares: "frozen/here",
			reply: exec("touch here", rig.Input{"workdir": p.Path("frozen")}),
		},
		{
			name: "workdir outside the project", hears: "back is frozen", spares: "frozen/back",
			reply: exec("touch ../project/frozen/back", rig.Input{"workdir": p.Home}),
		},
		{name: "a shell to type into", reply: exec("bash", rig.Input{"tty": true}), hears: "an open shell"},
		{name: "a refusal with context", reply: rig.Bash("touch explained"), hears: "beside it", spares: "explained"},
		{name: "allow with context", reply: rig.Bash("touch allowed"), hears: "beside it", makes: "allowed"},
		{name: "a late refusal", reply: rig.Bash("echo result"), hears: "A gate objects afterwards."},
		{name: "keeps the result", reply: rig.Bash("echo result-$((6*7))"), hears: "result-42"},
		{
			name: "a patch of several files", hears: "An edit landed.", makes: "src/moved.txt",
			reply: rig.Patch("*** Update File: src/a.txt", "*** Move to: src/moved.txt", "@@", "-a", "+m",
				"*** Update File: src/b.txt", "@@", "-b", "+c"),
		},
		{
			name: "half a patch", misses: "An edit landed.", makes: "src/half.txt",
			reply: rig.Patch("*** Add File: src/half.txt", "+x", "*** Add File: free.txt/below", "+x"),
		},
		{
			name: "a command that is never polled", hears: "running",
			reply: exec("echo x >src/slow.txt; sleep 600", rig.Input{"yield_time_ms": 250}),
		},
		{name: "it has written", reply: rig.Bash("until test -s src/slow.txt; do sleep 0.1; done")},
		{name: "the stop", reply: rig.Say("Done.")},
	})
	wantText(t, p.read("runs.log"), "tests/b.test", "tests/half.test", "tests/moved.test", "tests/slow.test")
	wantText(t, p.read("frozen/deep.txt"), "cold")
	p.wantOrdinaryRuns()
}

func TestDoctorFindsWhatCodexSkips(t *testing.T) {
	t.Parallel()
	p := newProject(t, frozen)
	wantSkipped := func(file string, skipped bool) {
		t.Helper()
		p.play(rig.Scenario{Host: rig.Codex, Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("touch " + file)}})
		p.wantFiles(map[string]bool{file: skipped})
		report, err := p.Run("hookmux", "doctor", "--host", "codex")
		if found := err != nil && strings.Contains(report, "untrusted"); found != skipped {
			t.Errorf("doctor found an untrusted entry: %t, want %t:\n%s", found, skipped, report)
		}
	}
	wantText(t, p.run("sh", "-c", "hookmux install --host codex 2>&1"), "/hooks")
	wantSkipped("frozen/untrusted", true)

	p.must(p.Trust(rig.Codex))
	p.run("hookmux", "install", "--host", "codex")
	wantSkipped("frozen/trusted", false)

	const list, earlier = `"PreToolUse": [`, `{"hooks": [{"type": "command", "command": "true"}]},`
	p.must(p.Write(".codex/hooks.json", strings.Replace(p.read(".codex/hooks.json"), list, list+earlier, 1)))
	wantSkipped("frozen/shifted", true)
}
