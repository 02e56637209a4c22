//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

// The Stop queue exists because of this, and the other tests rely on the rig seeing it.
func TestNativeStopContextCostsARequest(t *testing.T) {
	t.Parallel()
	p := bareProject(t, `
-- .claude/settings.json --
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh stop.sh"}]}]}}
-- stop.sh --
mkdir spoken 2>/dev/null || exit 0
echo '{"systemMessage": "For the user.", "hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": "For the model."}}'
`)
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("echo six times seven"), rig.Say("Done."), rig.Say("Done again.")},
	})
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[1].News(), "six times seven")
	wantText(t, s.Requests[2].News(), "For the model.")
	wantCount(t, s.Requests[2].Text(), "For the user.", 0)
	wantText(t, s.Notices(), "For the user.")
	wantAnswers(t, s, "Done.", "Done again.")
}
