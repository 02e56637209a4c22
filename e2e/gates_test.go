//go:build e2e

package e2e

import (
	"os"
	"testing"

	"hookmux/e2e/rig"
	"hookmux/internal/state/trace"
)

const guarded = `
-- .claude/hookmux.yaml --
gates:
  - id: no-forbidden
    matcher: Bash
    when: {command: 'touch forbidden'}
    deny: That file is not to be made.
  - id: no-touching
    matcher: Bash
    when: {shell: {program: touch, args: forbidden}}
    deny: A second rule objects too.
`

// wantOrdinaryRuns fails the test if a run left by an unusual path, and returns the runs of each event.
func (p project) wantOrdinaryRuns() map[string]int {
	p.t.Helper()
	runs := map[string]int{}
	for _, line := range p.trace() {
		runs[line.Event]++
		if line.Exit != trace.OK || line.Error != "" {
			p.t.Errorf("a run was not ordinary: %+v", line)
		}
	}
	return runs
}

func TestDeniedCommandNeverRuns(t *testing.T) {
	t.Parallel()
	p := installed(t, guarded)
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("touch forbidden"), rig.Bash("touch permitted"), rig.Say("Done.")},
	})
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[1].News(), "That file is not to be made.", "A second rule objects too.")
	wantCount(t, s.Requests[2].News(), "hook", 0)
	if p.exists("forbidden") || !p.exists("permitted") {
		t.Errorf("forbidden exists: %t; permitted exists: %t", p.exists("forbidden"), p.exists("permitted"))
	}
	runs := p.wantOrdinaryRuns()
	for event, want := range map[string]int{
		"SessionStart": 1, "UserPromptSubmit": 1, "PreToolUse": 2, "PostToolUse": 1, "Stop": 1, "SessionEnd": 1,
	} {
		if runs[event] != want {
			t.Errorf("the trace has %d runs of %s, want %d", runs[event], event, want)
		}
	}
}

// With nobody at the terminal, the client turns a question into a refusal.
func TestEachActionHasItsEffect(t *testing.T) {
	t.Parallel()
	p := installed(t, `
-- .claude/hookmux.yaml --
gates:
  - {id: asks, when: {command: touch asked}, ask: "Is this wanted?"}
  - {id: rewrites, when: {command: touch draft}, rewrite: {command: {replace: draft, with: final}}}
  - {id: allows, matcher: NotebookEdit, when: {path: allowed.ipynb}, allow: true}
nudges:
  - {id: greets, on: SessionStart, context: Words at the start.}
  - {id: follows, on: PostToolUse, matcher: Bash, context: Words for the model., message: Words for the user.}
-- allowed.ipynb --
{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
-- unlisted.ipynb --
{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
`)
	addCell := func(name string) rig.Reply {
		return rig.Call("NotebookEdit", rig.Input{"notebook_path": p.Path(name), "edit_mode": "insert", "cell_type": "code", "new_source": "new_cell"})
	}
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{
			rig.Bash("touch asked"), rig.Bash("touch draft"),
			rig.Read(p.Path("allowed.ipynb")), addCell("allowed.ipynb"),
			rig.Read(p.Path("unlisted.ipynb")), addCell("unlisted.ipynb"),
		},
	})
	wantRequests(t, s.Requests, 7)
	wantText(t, s.Requests[0].Text(), "Words at the start.")
	wantText(t, s.Requests[1].News(), "Is this wanted?")
	wantText(t, s.Requests[2].News(), "Words for the model.")
	wantText(t, s.Notices(), "Words for the user.")
	wantCount(t, s.Requests[6].Text(), "Words for the user.", 0)
	for name, want := range map[string]bool{"asked": false, "draft": false, "final": true} {
		if p.exists(name) != want {
			t.Errorf("%s exists: %t, want %t", name, !want, want)
		}
	}
	wantCount(t, p.read("allowed.ipynb"), "new_cell", 1)
	wantCount(t, p.read("unlisted.ipynb"), "new_cell", 0) // silence leaves the permission prompt in place
}

func TestEditedRulesHoldAtOnceAndBrokenOnesAreNotTaken(t *testing.T) {
	t.Parallel()
	p := installed(t, guarded+`
-- edit.sh --
cp "$1.yaml" .claude/hookmux.yaml
-- next.yaml --
gates:
  - {id: no-later, when: {command: touch later}, deny: The new rule is in force.}
-- broken.yaml --
gates:
  - {id: no-later, mather: Bash}
`)
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("sh edit.sh next"), rig.Bash("touch later"), rig.Bash("sh edit.sh broken"), rig.Bash("touch later")},
	})
	wantRequests(t, s.Requests, 5)
	wantText(t, s.Requests[2].News(), "The new rule is in force.")
	wantText(t, s.Requests[4].News(), "The new rule is in force.")
	wantCount(t, s.Notices(), "hookmux.yaml:2:", 1)
}

func TestMissingBinaryBlocksAndSaysHowToInstall(t *testing.T) {
	t.Parallel()
	p := installed(t, guarded)
	p.must(os.Remove(p.Bin + "/hookmux"))
	s := p.play(rig.Scenario{Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("touch forbidden"), rig.Say("Done.")}})
	wantRequests(t, s.Requests, 2)
	wantText(t, s.Requests[1].News(), "hookmux", "make install")
	if p.exists("forbidden") {
		t.Error("the command ran with the gates off")
	}
}

func TestSubagentInAWorktreeWorksAndIsGuarded(t *testing.T) {
	t.Parallel()
	p := installed(t, guarded)
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{delegate("Work apart.", "worktree"), rig.Say("Done.")},
		Agents: map[string][]rig.Reply{
			"Work apart.": {rig.Bash("pwd"), rig.Bash("touch forbidden"), rig.Say("I worked apart.")},
		},
	})
	agent := s.Agents["Work apart."]
	wantRequests(t, agent, 3)
	wantText(t, agent[1].News(), p.Path(".claude/worktrees"))
	wantText(t, agent[2].News(), "That file is not to be made.")
	wantRequests(t, s.Requests, 2)
	wantText(t, s.Requests[1].News(), "I worked apart.")
	p.wantOrdinaryRuns()
}

// delegate is a reply that starts a subagent and waits for it.
func delegate(prompt, isolation string) rig.Reply {
	input := rig.Input{"description": "Do a part", "prompt": prompt, "subagent_type": "general-purpose", "run_in_background": false}
	if isolation != "" {
		input["isolation"] = isolation
	}
	return rig.Call("Agent", input)
}
