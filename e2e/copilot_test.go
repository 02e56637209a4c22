//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"hookmux/e2e/rig"
	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

// claudesHook refuses a file by a member that Copilot CLI does not send.
const claudesHook = `
-- .claude/settings.json --
{"hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "sh locked.sh"}]}]}}
-- locked.sh --
grep -q '"file_path":"[^"]*/locked.txt"' || exit 0
echo 'The old script objects.' >&2
exit 2
-- .claude/hookmux.local.yaml --
gates:
  - {id: request, on: PermissionRequest, when: {command: touch requested}, deny: The request is refused.}
`

func TestCopilotLosesNoRefusalOrEditWhenItIsNotInvited(t *testing.T) {
	t.Parallel()
	p := newProject(t, frozen+claudesHook)
	p.must(p.Write("runner.sh", "echo \"$@\" >>runs.log\n! grep -H broken src/*.txt\n"))
	p.wire("migrate", rig.Claude)
	p.must(p.Trust(rig.Copilot))
	task := rig.Input{"description": "d", "prompt": "A subagent's job", "agent_type": "general-purpose", "name": "n"}
	s := p.playStepsOf(rig.Scenario{Host: rig.Copilot, Model: "gpt-5.4"}, []step{
		{name: "a patch", prompt: "Begin.", reply: rig.Patch("*** Add File: new.txt", "+x"), makes: "new.txt"},
		{
			name: "a second file", reply: rig.Patch("*** Add File: ok.txt", "+x", "*** Add File: frozen/f.txt", "+x"),
			hears: "f.txt is frozen", spares: "ok.txt",
		},
		{
			name: "a moved script", reply: rig.Patch("*** Add File: ok.txt", "+x", "*** Add File: locked.txt", "+x"),
			hears: "script objects", spares: "locked.txt",
		},
		{name: "a request", reply: rig.Bash("touch requested"), hears: "request is refused", spares: "requested"},
		{name: "a refusal with context", reply: rig.Bash("touch explained"), hears: "beside it", spares: "explained"},
		{name: "allow with context", reply: rig.Bash("touch allowed"), hears: "beside it", makes: "allowed"},
		{name: "keeps the result", reply: rig.Bash("echo result-42 | tr 4 5"), hears: "result-52"},
		{name: "a failed edit", reply: rig.Patch("*** Update File: src/a.txt", "@@", "-no", "+x"), hears: "on a failure"},

		{name: "a subagent", reply: rig.Call("task", task), misses: "Words on a prompt."},
		{name: "its edit", reply: rig.Patch("*** Update File: src/a.txt", "@@", "-a", "+broken"), hears: "edit landed"},
		{name: "its stop", reply: rig.Say("Done."), hears: "a.txt:broken"},
		{name: "its mend", reply: rig.Patch("*** Update File: src/a.txt", "@@", "-broken", "+whole")},
		{name: "its last stop", reply: rig.Say("Mended."), hears: "Mended."},

		{
			name: "a stop's reason is no prompt", reply: rig.Say("Left as an exercise."),
			hears: "Finish the forbidden part.", misses: "Words on a prompt.",
		},
		{name: "the stop", reply: rig.Say("Done.")},
	})
	wantText(t, s.Requests[0].News(), "Words on a prompt.")
	wantText(t, s.Shown, "to let this call through once, type: ! hookmux allow")
	p.wantRuns("tests/a.test", "tests/a.test")
	p.wantOrdinaryRuns()
	wantCount(t, p.run("hookmux", "trace", "--json"), `"host":"copilot"`, len(p.trace()))
}

func TestCopilotRunsEachScopesRulesOnce(t *testing.T) {
	t.Parallel()
	p := installed(t, frozen+`-- .claude/hookmux.local.yaml --
gates:
  - {id: longer, matcher: Write, when: {path: "draft*"}, rewrite: {file_path: {replace: draft, with: draft-2}}}
-- .github/skills/greet/SKILL.md --
---
name: greet
description: Greets.
---
Say hello.
`)
	home := rig.Project{Dir: p.Home}
	p.must(home.Write(".claude/hookmux.yaml", "gates: [{id: mine, when: {command: touch mine}, deny: My rule objects.}]"))
	p.run("hookmux", "install", "--host", "copilot", "--user")
	p.wire("install", rig.Copilot)
	s := p.playSteps(rig.Copilot, []step{
		{name: "the user's", prompt: "Begin.", reply: rig.Bash("touch mine"), hears: "My rule objects.", spares: "mine"},
		{name: "the project's", reply: rig.Bash("touch explained"), hears: "A reason.", spares: "explained"},
		{name: "an edit", reply: rig.Edit(p.Path("src/a.txt"), "a", "b"), hears: "An edit landed."},
		{name: "a rewrite", reply: rig.Write(p.Path("draft"), "x"), makes: "draft-2", spares: "draft-2-2"},
		{name: "a skill", reply: rig.Call("skill", rig.Input{"skill": "greet"}), hears: "Say hello."},
		{name: "the stop", reply: rig.Say("Done.")},
	})
	wantCount(t, s.Requests[3].Text(), "Words on a prompt.", 1)
	wantCount(t, s.Requests[3].Text(), "An edit landed.", 1)
	p.wantRuns("tests/a.test")
	wantText(t, p.run("hookmux", "stats"), "greet")
	// After the refusal by the user's hook the client starts no other.
	if runs := p.wantOrdinaryRuns(); runs["PreToolUse"] != 4 || runs["Stop"] != 1 {
		t.Errorf("the project's rules ran on %v", runs)
	}
}

func TestCopilotKeepsOneSessionAndCanBeSentBackInAutopilot(t *testing.T) {
	t.Parallel()
	p := installed(t, counted+"-- src/a.txt --\na\n")
	p.wire("install", rig.Copilot)
	task := rig.Call("task",
		rig.Input{"description": "d", "prompt": "A job", "agent_type": "general-purpose", "name": "n"})
	complete := rig.Call("task_complete", rig.Input{"summary": "Done."})
	source := p.Path("src/a.txt")
	p.playStepsOf(rig.Scenario{Host: rig.Copilot, Args: []string{"--autopilot"}}, []step{
		{name: "a subagent", prompt: "Begin.", reply: task},
		{name: "its subagent", reply: task},
		{name: "the inner edit", reply: rig.Edit(source, "a", "whole")},
		{name: "the inner stop", reply: rig.Say("Done.")},
		{name: "the outer stop", reply: rig.Say("Done.")},
		{name: "an edit", reply: rig.Edit(source, "whole", "broken")},
		{name: "the end is refused", reply: complete, hears: "a.txt:broken"},
		{name: "a mend", reply: rig.Edit(source, "broken", "whole")},
		{name: "the end", reply: complete},
	})
	p.wantDrains(event.Green, event.Red, event.Green)
	if runs := p.wantOrdinaryRuns(); runs["Stop"] != 2 {
		t.Errorf("the rules ran on %v", runs)
	}
	lines := p.trace()
	if slices.ContainsFunc(lines, func(l trace.Line) bool { return l.Session != lines[0].Session }) {
		t.Errorf("a subagent has a session of its own:\n%s", p.run("hookmux", "trace"))
	}
}

func TestCopilotAsksAndAllows(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
-- .claude/hookmux.yaml --
gates:
  - {id: asks, matcher: Bash, when: {command: touch asked}, ask: "Is this wanted?"}
  - {id: before, matcher: Bash, when: {command: touch early}, allow: Fine.}
  - {id: dialog, on: PermissionRequest, matcher: Bash, when: {command: touch (late|asked)}, allow: Fine.}
`)
	p.wire("install", rig.Copilot)
	scenario := rig.Scenario{Host: rig.Copilot, Args: []string{"--allow-tool=view"}}
	p.playStepsOf(scenario, []step{
		{name: "no rule", prompt: "Begin.", reply: rig.Bash("touch plain"), spares: "plain"},
		{name: "allow before the call", reply: rig.Bash("touch early"), makes: "early"},
		{name: "allow in the dialog", reply: rig.Bash("touch late"), makes: "late"},
		{name: "ask", reply: rig.Bash("touch asked"), hears: "Is this wanted?", spares: "asked"},
		{name: "the stop", reply: rig.Say("Done.")},
	})
	p.run("hookmux", "allow")
	p.playSteps(rig.Copilot, []step{
		{name: "the way past", prompt: "Again.", reply: rig.Bash("touch asked"), makes: "asked"},
		{name: "only once", reply: rig.Bash("touch asked"), hears: "Is this wanted?"},
		{name: "the stop", reply: rig.Say("Done.")},
	})
}
