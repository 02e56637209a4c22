//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

// approvals approves any touch, and one of them outside the sandbox too.
const approvals = `
-- .claude/hookmux.yaml --
gates:
  - {id: touches, on: PermissionRequest, when: {shell: {program: touch}}, allow: true}
  - {id: leaves, on: PermissionRequest, when: {command: ^touch meant$, unsandboxed: true}, allow: true}
`

func TestClaudeLeavesTheSandboxOnlyByARuleThatAsksForIt(t *testing.T) {
	t.Parallel()
	p := installed(t, approvals+`-- .claude/settings.json --
{"permissions": {"ask": ["Bash(touch:*)"]}}
`)
	outside := func(command string) rig.Reply {
		return rig.Call("Bash", rig.Input{"command": command, "dangerouslyDisableSandbox": true})
	}
	p.playSteps(rig.Claude, []step{
		{name: "inside", prompt: "Begin.", reply: rig.Bash("touch inside"), makes: "inside"},
		{name: "outside", reply: outside("touch unmeant"), spares: "unmeant"},
		{name: "outside, as a rule asks", reply: outside("touch meant"), makes: "meant"},
		{name: "the end", reply: rig.Say("Done.")},
	})
}

func TestCodexLeavesTheSandboxOnlyByARuleThatAsksForIt(t *testing.T) {
	t.Parallel()
	p := newProject(t, approvals)
	p.wire("install", rig.Codex)
	outside := func(command string) rig.Reply {
		return rig.Call("exec_command", rig.Input{
			"cmd": command, "login": false,
			"sandbox_permissions": "require_escalated", "justification": "Create a file?",
		})
	}
	s := p.play(rig.Scenario{
		Host: rig.Codex, Prompts: []string{"Begin."},
		// In this order, since the reviewer takes replies too.
		Replies: []rig.Reply{outside("touch meant"), outside("touch unmeant")},
		// Without a reviewer, exec asks for no permission at all. This one never approves.
		Args: []string{
			"--sandbox", "read-only", "--config", `approval_policy="on-request"`,
			"--config", `approvals_reviewer="auto_review"`,
		},
	})
	if p.exists("unmeant") || !p.exists("meant") {
		t.Errorf("unmeant was made: %v; meant was: %v; the model last heard:\n%s",
			p.exists("unmeant"), p.exists("meant"), s.Requests[len(s.Requests)-1].News())
	}
}
