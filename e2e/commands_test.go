//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

const skill = `
-- .claude/skills/greet/SKILL.md --
---
description: Greets.
allowed-tools: Bash
---
One: !` + "`touch forbidden-in-skill`" + `
Two: !` + "`touch permitted-in-skill`" + `
`

const guardScript = `
-- guard.sh --
#!/bin/sh
payload=$(cat)
case $payload in *'"tool_name":"Bash"'*) ;; *) echo "not a Bash call" >&2; exit 2;; esac
case $payload in *timeout_ms*) echo "not Bash's input" >&2; exit 2;; esac
case $payload in *forbidden*) echo "The script objects." >&2; exit 2;; esac
-- .claude/settings.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "./guard.sh"}]}]}}
`

func monitor(command string) rig.Reply {
	return rig.Call("Monitor", rig.Input{"description": "Watch", "timeout_ms": 5000, "command": command})
}

func TestEveryWayOfRunningACommandIsGuarded(t *testing.T) {
	t.Parallel()
	for name, setUp := range map[string]func(*testing.T) project{
		"by a gate": func(t *testing.T) project {
			const rules = "gates: [{id: g, matcher: Bash, when: {shell: {args: forbidden*}}, ask: A gate objects.}]"
			return installed(t, skill+"-- .claude/hookmux.yaml --\n"+rules)
		},
		"by a moved script": func(t *testing.T) project {
			p := newProject(t, skill+guardScript)
			p.run("hookmux", "migrate")
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := setUp(t)
			s := p.play(rig.Scenario{
				Prompts: []string{"Go."},
				Args:    []string{"--allowedTools=Monitor,Skill"},
				Replies: []rig.Reply{
					monitor("touch forbidden"), monitor("touch permitted"),
					rig.Call("Skill", rig.Input{"skill": "greet"}), rig.Say("Done."),
				},
			})
			wantText(t, s.Requests[1].News(), "objects.")
			for file, want := range map[string]bool{
				"forbidden": false, "permitted": true, "forbidden-in-skill": false, "permitted-in-skill": true,
			} {
				if p.exists(file) != want {
					t.Errorf("%s exists: %t", file, !want)
				}
			}
		})
	}
}

// With a permission tool the client shows its dialog to that, which here refuses.
func TestAnAskIsNotAnsweredByOurOwnAllow(t *testing.T) {
	t.Parallel()
	p := installed(t, `
-- .claude/hookmux.yaml --
gates:
  - {id: asks, when: {command: touch asked}, once: session, ask: "Is this wanted?"}
  - {id: approves, on: PermissionRequest, allow: true}
-- .claude/settings.json --
{"permissions": {"ask": ["Bash(touch approved)"]}}
`)
	p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Args:    []string{"--permission-prompt-tool=stdio"},
		Replies: []rig.Reply{rig.Bash("touch asked"), rig.Bash("touch approved")},
	})
	if dialogs := p.wantOrdinaryRuns()["PermissionRequest"]; dialogs != 2 || p.exists("asked") || !p.exists("approved") {
		t.Errorf("%d dialogs; asked exists: %t; approved exists: %t", dialogs, p.exists("asked"), p.exists("approved"))
	}
}
