//go:build e2e

package e2e

import (
	"testing"

	"hookmux/e2e/rig"
)

const (
	hedge    = "That should probably work."
	feedback = "Your last answer hedged."
	hedging  = `
-- .claude/hookmux.yaml --
nudges:
  - id: hedging
    on: [Stop, SubagentStop]
    when: {reply: should probably work}
    context: ` + feedback + "\n"
)

func TestStopFeedbackComesOnceWithTheNextPrompt(t *testing.T) {
	t.Parallel()
	s := installed(t, hedging).play(rig.Scenario{
		Prompts: []string{"First.", "Second.", "Third."},
		Replies: []rig.Reply{rig.Say(hedge), rig.Say("Checked."), rig.Say("Done.")},
	})
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[1].News(), "Second.", feedback)
	wantCount(t, s.Requests[2].Text(), feedback, 1)
	wantAnswers(t, s, hedge, "Checked.", "Done.")
}

func TestStopFeedbackSurvivesAResume(t *testing.T) {
	t.Parallel()
	p := installed(t, hedging)
	first := p.play(rig.Scenario{Prompts: []string{"First."}, Replies: []rig.Reply{rig.Say(hedge)}})
	wantRequests(t, first.Requests, 1)

	other := p.play(rig.Scenario{Prompts: []string{"Something else."}})
	wantRequests(t, other.Requests, 1)
	wantCount(t, other.Requests[0].Text(), feedback, 0)

	resumed := p.play(rig.Scenario{Prompts: []string{"Second."}, Args: []string{"--resume", first.ID}})
	wantRequests(t, resumed.Requests, 1)
	wantText(t, resumed.Requests[0].News(), "Second.", feedback)
}

func TestStopFeedbackOutlivesAPromptThatAnotherHookBlocks(t *testing.T) {
	t.Parallel()
	s := installed(t, hedging+`
-- .claude/settings.json --
{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "! grep -q Unwelcome || exit 2"}]}]}}
`).play(rig.Scenario{
		Prompts: []string{"First.", "Unwelcome.", "Third."},
		Replies: []rig.Reply{rig.Say(hedge), rig.Say("Checked.")},
	})
	wantRequests(t, s.Requests, 2)
	wantText(t, s.Requests[1].News(), "Third.")
	wantCount(t, s.Requests[1].Text(), feedback, 1)
}

func TestSubagentFeedbackReachesTheMainThread(t *testing.T) {
	t.Parallel()
	s := installed(t, hedging).play(rig.Scenario{
		Prompts: []string{"First.", "Second."},
		Replies: []rig.Reply{delegate("Look into it.", ""), rig.Say("Done."), rig.Say("Checked.")},
		Agents:  map[string][]rig.Reply{"Look into it.": {rig.Say(hedge)}},
	})
	wantRequests(t, s.Agents["Look into it."], 1)
	wantRequests(t, s.Requests, 3)
	wantText(t, s.Requests[2].News(), "Second.", feedback, "subagent")
}

func TestStopGateSendsTheModelBack(t *testing.T) {
	t.Parallel()
	s := installed(t, `
-- .claude/hookmux.yaml --
gates:
  - {id: unfinished, on: Stop, when: {reply: left as an exercise}, deny: Finish the part that you left out.}
`).play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Say("The rest is left as an exercise."), rig.Say("Here is the rest.")},
	})
	wantRequests(t, s.Requests, 2)
	wantText(t, s.Requests[1].News(), "Finish the part that you left out.")
}
