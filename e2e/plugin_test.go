//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"hookmux/e2e/rig"
)

const counting = `
-- .claude/hookmux.yaml --
use: [force-push]
nudges:
  - {id: greets, on: SessionStart, context: Words at the start.}
-- sub/file --
`

// wantActsOnce plays a turn, and fails unless each event has one run in the trace.
func (p project) wantActsOnce(args ...string) {
	p.t.Helper()
	p.must(os.RemoveAll(p.Home + "/.local/state"))
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."}, Args: args,
		Replies: []rig.Reply{rig.Bash("touch harm; git push --force"), rig.Bash("PATH=${PATH#*:} hookmux version")},
	})
	wantRequests(p.t, s.Requests, 3)
	wantCount(p.t, s.Requests[0].Text(), "Words at the start.", 1)
	wantText(p.t, s.Requests[0].Body, "hookmux:hookmux") // the skill
	wantText(p.t, s.Requests[1].News(), "force-with-lease")
	wantText(p.t, s.Requests[2].News(), "hookmux 9.9.9")
	p.wantFiles(map[string]bool{"harm": false})
	runs := p.wantOrdinaryRuns()
	for event, want := range map[string]int{
		"SessionStart": 1, "UserPromptSubmit": 1, "PreToolUse": 2, "PostToolUse": 1, "Stop": 1,
	} {
		if runs[event] != want {
			p.t.Errorf("with %q the trace has %d runs of %s, want %d", args, runs[event], event, want)
		}
	}
}

// wantApprovalNeeded has a project whose hooks the client does not run bring a script.
func (p project) wantApprovalNeeded() {
	p.t.Helper()
	const script = "scripts: [{id: theirs, on: SessionStart, command: echo x >>started}]\n"
	rules := p.read(".claude/hookmux.yaml") + script
	wantStarts := func(want int, args ...string) {
		p.t.Helper()
		p.must(p.Write("started", ""))
		s := p.play(rig.Scenario{
			Prompts: []string{"Go."}, Args: args, Replies: []rig.Reply{rig.Bash("git push --force")},
		})
		wantText(p.t, s.Requests[1].News(), "force-with-lease")
		wantCount(p.t, p.read("started"), "x", want)
	}
	p.must(p.Write(".claude/hookmux.yaml", rules))
	wantStarts(0, "--setting-sources=user")
	p.run("hookmux", "trust")
	wantStarts(1, "--setting-sources=user")
	p.must(p.Write(".claude/hookmux.yaml", rules+"# changed\n"))
	wantStarts(0, "--setting-sources=user")
	wantStarts(1) // by the project's settings
	p.must(p.Write(".claude/hookmux.yaml", strings.TrimSuffix(rules, script)))
}

func testPlugin(t *testing.T, dist string) {
	p := bareProject(t, counting)
	client, err := rig.Claude.Program()
	p.must(err)
	p.run(client, "plugin", "validate", dist+"/plugin/hookmux")
	p.run(client, "plugin", "marketplace", "add", dist+"/plugin")
	p.run(client, "plugin", "install", "hookmux@hookmux")
	p.wantStarterRefusal() // with no hookmux on PATH

	p.must(os.Symlink(dist+"/plugin/hookmux/libexec/"+thisPlatform+"/hookmux", p.Bin+"/hookmux"))
	p.wantActsOnce()
	wantText(t, p.run("hookmux", "doctor"), "enables the hookmux plugin")

	p.run("hookmux", "install")
	p.wantActsOnce()
	p.wantActsOnce("--setting-sources=user")
	p.wantApprovalNeeded()

	p.run("hookmux", "install", "--only-used")
	p.wantActsOnce()

	p.below("sub").wantActsOnce()
}
