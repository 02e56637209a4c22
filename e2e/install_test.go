//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

func TestTheModelNeverReadsTheInstallAdviceWhileInstalled(t *testing.T) {
	t.Parallel()
	p := installed(t, `
-- .claude/hookmux.yaml --
gates:
  - {id: after, on: PostToolUse, deny: Look again.}
  - {id: stop, on: Stop, when: {reply: First}, deny: Go on.}
`)
	s := p.play(rig.Scenario{
		Prompts: []string{"Go.", "/compact", "Again."},
		Replies: []rig.Reply{rig.Bash("true"), rig.Say("First."), rig.Say("Second.")},
	})
	wantText(t, s.Requests[2].Text(), "Look again.", "Go on.")
	wantText(t, s.Requests[len(s.Requests)-1].Text(), "PreCompact")
	for _, request := range s.Requests {
		wantCount(t, request.Text(), "not installed", 0)
	}
}

func TestMigratedHooksOfBothFilesRunOnce(t *testing.T) {
	t.Parallel()
	p := newProject(t, `
-- .claude/settings.json --
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "echo ours >>ran"}, {"type": "command", "command": "echo both >>ran"}]}]}}
-- .claude/settings.local.json --
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "echo mine >>ran"}, {"type": "command", "command": "echo both >>ran"}]}]}}
`)
	p.run("hookmux", "migrate")
	p.run("hookmux", "migrate", "--local")
	p.play(rig.Scenario{Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("true")}})
	for _, hook := range []string{"ours", "mine", "both"} {
		wantCount(t, p.read("ran"), hook, 1)
	}
	if runs := p.wantOrdinaryRuns()["PreToolUse"]; runs != 1 {
		t.Errorf("hookmux ran %d times for one call", runs)
	}
}

func TestSettingsWithAByteOrderMarkStillRegister(t *testing.T) {
	t.Parallel()
	p := newProject(t, "")
	p.must(p.Write(".claude/settings.json", "\uFEFF{\r\n\t\"env\": {}\r\n}"))
	p.run("hookmux", "install")
	p.play(rig.Scenario{Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("true")}})
	if runs := p.wantOrdinaryRuns()["PreToolUse"]; runs != 1 {
		t.Errorf("hookmux ran %d times for one call", runs)
	}
}
