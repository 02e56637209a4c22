//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"hookmux/e2e/rig"
)

const guardedProject = `
-- .claude/hookmux.yaml --
gates:
  - {id: no-gated, matcher: Bash, when: {command: gated}, deny: The gate refuses.}
-- .claude/settings.json --
{"permissions": {"deny": ["Bash(touch denied)"]}}
-- .claude/skills/inline/SKILL.md --
---
name: inline
description: Runs a command.
allowed-tools: Bash
---
Result: !` + "`touch gated-inline`" + `
`

// warmups keeps the old client's idle subagents from using up the replies.
var warmups = map[string][]rig.Reply{"Warmup": nil}

// withOldClient puts the oldest client that hookmux suits on the project's PATH, and returns its path.
func (p project) withOldClient() string {
	p.t.Helper()
	client := os.Getenv("HOOKMUX_OLD_CLIENT")
	if client == "" {
		p.t.Fatal("HOOKMUX_OLD_CLIENT does not name the client; make e2e installs it and sets it")
	}
	p.must(p.Link("node"))
	p.must(p.Link(client))
	return client
}

// greeting returns what hooks told the user as the session started.
func greeting(s *rig.Session) (text string) {
	for _, message := range s.Output {
		if message.Get("hook_event").Str == "SessionStart" {
			text += message.Get("stdout").Str
		}
	}
	return text
}

func (p project) wantFiles(want map[string]bool) {
	p.t.Helper()
	for name, exists := range want {
		if p.exists(name) != exists {
			p.t.Errorf("%s exists: %t, want %t", name, !exists, exists)
		}
	}
}

func TestAnOldClientKeepsItsPermissionsAndGetsTheGates(t *testing.T) {
	t.Parallel()
	p := newProject(t, guardedProject)
	scenario := rig.Scenario{
		Client: p.withOldClient(), Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("touch denied"), rig.Bash("touch gated"), rig.Bash("touch free")},
		Agents:  warmups,
	}
	p.run("hookmux", "install")
	wantText(t, p.run("hookmux", "doctor"), "suits Claude Code 2.0.77 and later; on PATH is 2.0.77")
	s := p.play(scenario)
	p.wantFiles(map[string]bool{"denied": false, "gated": false, "free": true})
	wantCount(t, greeting(s), "not registered", 0)

	// That client ignores onFailure.
	p.must(os.Remove(p.Path("free")))
	p.must(os.Remove(filepath.Join(p.Bin, "hookmux")))
	s = p.play(scenario)
	p.wantFiles(map[string]bool{"denied": false, "gated": false, "free": false})
	wantText(t, s.Requests[len(s.Requests)-1].News(), "hookmux is not installed")
}

// The reason why install asks for the client's version.
func TestAnOldClientDropsARegistrationForANewOne(t *testing.T) {
	t.Parallel()
	p := installed(t, guardedProject)
	p.play(rig.Scenario{
		Client: p.withOldClient(), Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("touch denied")},
		Agents: warmups,
	})
	p.wantFiles(map[string]bool{"denied": true})
	report, _ := p.Run("hookmux", "doctor")
	wantText(t, report, "[old-client]", "2.0.77 ignores the whole file")
}

func TestAMissingBinaryBlocksASkillsCommandAndNoPromptOrStop(t *testing.T) {
	t.Parallel()
	p := installed(t, guardedProject)
	p.must(os.Remove(filepath.Join(p.Bin, "hookmux")))
	s := p.play(rig.Scenario{
		Prompts: []string{"/inline"}, Replies: []rig.Reply{rig.Bash("touch free"), rig.Say("Done.")},
	})
	wantRequests(t, s.Requests, 2)
	p.wantFiles(map[string]bool{"gated-inline": false, "free": false})
}

func TestARegistrationWithoutTheSkillsEventIsAnnouncedOnce(t *testing.T) {
	t.Parallel()
	p := newProject(t, guardedProject)
	p.withOldClient()
	p.run("hookmux", "install")
	p.must(os.Remove(filepath.Join(p.Bin, "claude")))
	scenario := rig.Scenario{Prompts: []string{"/inline"}}
	for _, want := range []int{1, 0} {
		wantCount(t, greeting(p.play(scenario)), "not registered for PreSkillShellCommand", want)
	}
	p.wantFiles(map[string]bool{"gated-inline": true})

	p.must(os.Remove(p.Path("gated-inline")))
	p.run("hookmux", "install")
	p.play(scenario)
	p.wantFiles(map[string]bool{"gated-inline": false})
}
