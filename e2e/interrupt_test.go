//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

// generating is counted, with a command that breaks a source without naming it and then hangs.
const generating = counted + `-- src/a.txt --
whole
-- generate.sh --
echo broken unseen >src/a.txt
touch generated
sleep 60
`

func TestEscDuringASubagentsFirstCommandLosesNoEdit(t *testing.T) {
	t.Parallel()
	p := installed(t, generating)
	s := p.play(rig.Scenario{
		Prompts:     []string{"Go.", "Only talk."},
		Replies:     []rig.Reply{delegate("Generate.", ""), rig.Say("Talked.")},
		Agents:      map[string][]rig.Reply{"Generate.": {rig.Bash("sh generate.sh")}},
		InterruptAt: "generated",
	})
	wantRequests(t, s.Agents["Generate."], 1)
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[2].News(), "src/a.txt:broken unseen")
	p.wantRuns("tests/a.txt")
}

func TestAForkAnswersForItsOwnParentsUntestedEdit(t *testing.T) {
	t.Parallel()
	p := installed(t, generating)
	talk := func(args ...string) *rig.Session {
		return p.play(rig.Scenario{Prompts: []string{"Only talk."}, Args: args})
	}
	innocent := talk()
	parent := p.play(rig.Scenario{
		Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("sh generate.sh")},
		InterruptAt: "generated",
	})
	wantRequests(t, talk("--resume", innocent.ID, "--fork-session").Requests, 1)
	fork := talk("--resume", parent.ID, "--fork-session")
	wantRequests(t, fork.Requests, 2)
	wantText(t, fork.Requests[1].News(), "src/a.txt:broken unseen")
}
