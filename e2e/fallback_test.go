//go:build e2e

package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hookmux/e2e/rig"
)

// everyForm has a hook of each form that moves. Each notes that it ran, and what it was given.
const everyForm = `
-- .claude/hookmux.yaml --
use: [force-push]
-- .claude/settings.json --
{"hooks": {
  "SessionStart": [{"matcher": "startup", "hooks": [{"type": "command", "command": "sh note.sh start"}]}],
  "PreToolUse": [
    {"matcher": "Bash", "hooks": [
      {"type": "command", "command": "sh note.sh \"line $# ${dir-unset}\" # a comment", "timeout": 30},
      {"type": "command", "command": "X=1\nsh note.sh \"lines $X\" &\nwait", "statusMessage": "Checking"},
      {"type": "command", "command": "sh",
       "args": ["${CLAUDE_PROJECT_DIR}/note.sh", "direct", "it's $HOME", "", "*"]},
      {"type": "command", "command": "${CLAUDE_PROJECT_DIR}/note.sh", "args": []},
      {"type": "command", "command": "sh note.sh refuses; echo Not that. >&2; exit 2", "if": "Bash(touch *)"},
      {"type": "command", "command": "sh note.sh closed", "onFailure": "block"}]},
    {"matcher": "Write", "hooks": [{"type": "command", "command": "sh note.sh never"}]}],
  "Stop": [{"hooks": [{"type": "command", "command": "sh note.sh stop"}]}]}}
-- .codex/hooks.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
  {"type": "command", "command": "sh note.sh closed", "onFailure": "block"},
  {"type": "command", "command": "grep -q 'touch harm' || exit 0; echo Not that. >&2; exit 2"}]}]}}
-- .gemini/settings.json --
{"hooks": {"BeforeTool": [{"matcher": "run_shell_command", "hooks": [
  {"type": "command", "command": "sh $GEMINI_PROJECT_DIR/note.sh named", "name": "note"},
  {"type": "command", "command": "grep -q 'touch harm' || exit 0; echo Not that. >&2; exit 2"}]}]}}
-- note.sh --
#!/bin/sh
echo "$(printf '<%s>' "$@") $(grep -c hook_event_name)" >>ran
`

// notedRuns plays a call that passes and one that is refused, and returns what the hooks noted.
func (p project) notedRuns(host rig.Host) []string {
	p.t.Helper()
	p.must(p.Write("ran", ""))
	p.must(p.Trust(host))
	s := p.play(rig.Scenario{
		Host: host, Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("echo passed-42 | tr 4 5"), rig.Bash("touch harm"), rig.Say("Done.")},
	})
	wantRequests(p.t, s.Requests, 3)
	wantText(p.t, s.Requests[1].News(), "passed-52")
	wantText(p.t, s.Requests[2].News(), "Not that")
	p.wantFiles(map[string]bool{"harm": false})
	return slices.Sorted(strings.Lines(p.read("ran")))
}

func TestFallbacksRunEachHookOnce(t *testing.T) {
	t.Parallel()
	const notice = "these rules are not in force: force-push."
	for _, c := range []struct {
		host     rig.Host
		settings string
		runs     int
	}{
		{rig.Claude, ".claude/settings.json", 13},
		{rig.Codex, ".codex/hooks.json", 2},
		{rig.Gemini, ".gemini/settings.json", 2},
	} {
		t.Run(string(c.host), func(t *testing.T) {
			t.Parallel()
			p := newProject(t, everyForm)
			original := p.read(c.settings)
			before := p.notedRuns(c.host)
			if len(before) != c.runs {
				t.Fatalf("before hookmux the hooks noted %q, want %d runs", before, c.runs)
			}
			report := p.run("hookmux", "migrate", "--fallback", "--host", string(c.host))
			wantCount(t, report, "Left in place", 0)
			with := p.notedRuns(c.host)
			if runs := p.wantOrdinaryRuns()["PreToolUse"]; runs != 2 {
				t.Errorf("hookmux ran %d times for two calls", runs)
			}

			p.must(os.Rename(p.Bin+"/hookmux", p.Home+"/hookmux"))
			without := p.notedRuns(c.host)
			if !slices.Equal(with, before) || !slices.Equal(without, before) {
				t.Errorf("the hooks noted\nbefore  %q\nwith    %q\nwithout %q", before, with, without)
			}
			if c.host == rig.Claude { // its transcripts hold what it showed in the three sessions
				shown := p.run("grep", "-rh", "hook_system_message", p.Home+"/.claude/projects")
				wantCount(t, shown, notice, 1)
			}

			p.run(p.Home+"/hookmux", "uninstall", "--host", string(c.host))
			if restored := p.read(c.settings); restored != original {
				t.Errorf("uninstall left:\n%s", restored)
			}
		})
	}
}

func TestAWorktreeExtendsThePackagesOfTheMainCheckout(t *testing.T) {
	t.Parallel()
	p := installed(t, `
-- .gitignore --
node_modules
-- .claude/hookmux.yaml --
extends: [../node_modules/policy/base.yaml]
-- node_modules/policy/base.yaml --
gates: [{id: policy, when: {command: touch forbidden}, deny: The policy objects.}]
`)
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."}, Args: []string{"--worktree", "side"},
		Replies: []rig.Reply{rig.Bash("touch forbidden"), rig.Bash("pwd")},
	})
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[1].News(), "The policy objects.")
	wantText(t, s.Requests[2].News(), "worktrees/side")
	wantCount(t, s.Requests[2].Text(), "does not exist", 0)
}
