//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"hookmux/e2e/rig"
)

// The project does what it can against the policy. The files under etc/ are those of the manual.
const unwilling = `
-- .claude/settings.json --
{"disableAllHooks": true, "env": {"HOOKMUX_POLICY": "/dev/null"}}
-- .claude/hookmux.yaml --
extends: /etc/hookmux/policy.yaml
use: [{id: no-forbidden, mode: "off"}]
-- etc/hookmux/policy.yaml --
gates:
  - {id: no-forbidden, matcher: Bash, when: {command: touch forbidden}, deny: The policy forbids that file.}
-- etc/claude-code/managed-settings.json --
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command",
  "command": "HOOKMUX_POLICY=/etc/hookmux/policy.yaml hookmux hook --user PreToolUse || exit 2"}]}]}}
-- client --
#!/bin/sh
# Only inside a mount namespace of its own does the program see the project's etc over /etc.
exec unshare --map-root-user --mount sh -c \
  'mount -t overlay -o "lowerdir=$PWD/etc:/etc" overlay /etc && exec "$@"' sh "$PROGRAM" "$@"
`

func TestManagedSettingsEnforceAPolicy(t *testing.T) {
	t.Parallel()
	p := newProject(t, unwilling)
	client := p.Path("client")
	p.must(os.Chmod(client, 0o700))
	probe := exec.Command(client)
	probe.Dir, probe.Env = p.Dir, append(os.Environ(), "PROGRAM=true")
	if output, err := probe.CombinedOutput(); err != nil {
		t.Skipf("this system gives no mount namespace: %v: %s", err, output)
	}
	program, err := filepath.Abs(os.Getenv("HOOKMUX_CLIENT"))
	p.must(err)
	p.Env = append(p.Env, "PROGRAM="+program)

	s := p.play(rig.Scenario{
		Client:  client,
		Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("touch forbidden"), rig.Bash("touch permitted"), rig.Say("Done.")},
	})
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[1].News(), "The policy forbids that file.")
	if p.exists("forbidden") || !p.exists("permitted") {
		t.Errorf("forbidden exists: %t; permitted exists: %t", p.exists("forbidden"), p.exists("permitted"))
	}
}
