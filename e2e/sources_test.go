//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

func TestAWorktreeKeepsRulesThatGitIgnores(t *testing.T) {
	t.Parallel()
	p := newProject(t, guarded+"-- .gitignore --\n.claude\n")
	p.run("hookmux", "install", "--local")
	p.run("git", "worktree", "add", "../side")
	p.Dir = p.Path("../side")
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("touch forbidden"), rig.Bash("touch permitted"), rig.Say("Done.")},
	})
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[1].News(), "That file is not to be made.")
	if p.exists(".claude/hookmux.yaml") || p.exists("forbidden") || !p.exists("permitted") {
		t.Errorf("the worktree holds: %s", p.run("ls", "-A"))
	}
}

func TestANoteIsDueAgainAfterCompaction(t *testing.T) {
	t.Parallel()
	const note = "Never drop a column."
	p := installed(t, `
-- .claude/hookmux.yaml --
nudges:
  - {id: notes, on: UserPromptSubmit, once: context, context: `+note+`}
`)
	s := p.play(rig.Scenario{Prompts: []string{"One.", "Two.", "/compact", "Three."}})
	if len(s.Requests) < 3 {
		t.Fatalf("the model got %d requests", len(s.Requests))
	}
	wantCount(t, s.Requests[1].Text(), note, 1)
	wantText(t, s.Requests[len(s.Requests)-1].News(), note)
}
