//go:build e2e

package e2e

import (
	"maps"
	"slices"
	"testing"

	"github.com/goccy/go-json"

	"hookmux/e2e/rig"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/verb/replay"
)

func TestReplayGivesTheLiveOutcomes(t *testing.T) {
	t.Parallel()
	p := installed(t, `
-- .claude/hookmux.yaml --
gates:
  - {id: no-banana, matcher: Bash, when: {shell: {program: echo, args: banana}}, unless: {command: ripe}, deny: No bananas.}
  - {id: private, when: {reads: sub/private.txt}, mode: shadow, deny: Private.}
  - {id: no-todo, matcher: Edit|Write, when: {added: TODO}, mode: shadow, deny: Do it now.}
  - id: unproven
    on: [Stop, SubagentStop]
    when: {reply: It works, not: {history: {command: echo proof, since: prompt}}}
    deny: Prove it.
nudges:
  - {id: greeting, on: SessionStart, matcher: startup, context: Hello.}
  - {id: urgent, on: UserPromptSubmit, when: {prompt: now}, once: session, context: No rush.}
  - {id: failed, on: PostToolUseFailure, when: {output: Exit code 3}, context: It failed.}
  - {id: loud, on: PostToolUse, matcher: Bash, when: {output: proof}, once: turn, context: Noted.}
  - {id: third, on: PostToolUse, count: {per: session, every: 3}, context: Three more.}
  - {id: helper, on: SubagentStart, when: {field: {agent_type: general}}, context: Be brief.}
-- sub/private.txt --
TODO
`)
	first := p.play(rig.Scenario{
		Prompts: []string{"Do it now.", "Delegate it now."},
		Replies: []rig.Reply{
			rig.Bash("echo banana"), rig.Bash("echo ripe banana"), rig.Bash("exit 3"),
			slices.Concat(rig.Say("Reading."), rig.Read(p.Path("sub/private.txt")), rig.Read(p.Path("missing.txt"))),
			rig.Edit(p.Path("sub/private.txt"), "absent", "TODO"), // invalid, so no hook sees it
			rig.Write(p.Path("sub/private.txt"), "TODO\nkept\n"), rig.Write("new.txt", "TODO\n"),
			rig.Bash("cd sub"), rig.Bash("cat private.txt"),
			rig.Say("It works."), slices.Concat(rig.Bash("echo proof"), rig.Bash("echo proof again")), rig.Say("It works, see."),
			rig.Call("Agent", rig.Input{"description": "Help", "prompt": "HELPER", "subagent_type": "general-purpose", "run_in_background": false}),
			rig.Say("Delegated."),
		},
		Agents: map[string][]rig.Reply{"HELPER": {rig.Bash("echo banana"), rig.Say("It works."), rig.Bash("echo proof"), rig.Say("It works.")}},
	})
	p.play(rig.Scenario{
		Args: []string{"--resume", first.ID, "--fork-session"}, Prompts: []string{"And now?"},
		Replies: []rig.Reply{rig.Bash("echo banana"), rig.Say("Nothing.")},
	})

	liveEvents, live := map[string]int{}, map[string]map[replay.Step]int{}
	for _, line := range p.trace() {
		if host.TranscriptsFor(host.Default()).Shows(line.Event) {
			liveEvents[line.Event]++
		}
		for _, r := range line.Rules {
			if live[r.ID] == nil {
				live[r.ID] = map[replay.Step]int{}
			}
			if r.Outcome == event.Shadow {
				r.Outcome = event.Fired
			}
			live[r.ID][replay.Step{Outcome: r.Outcome, At: r.At}]++
		}
	}
	var report replay.Report
	p.must(json.Unmarshal([]byte(p.run("hookmux", "replay", "--json")), &report))
	if !maps.Equal(report.Events, liveEvents) || len(report.Rules) != len(live) {
		t.Errorf("replayed %d rules on %v\nlive     %d rules on %v", len(report.Rules), report.Events, len(live), liveEvents)
	}
	for _, r := range report.Rules {
		replayed := map[replay.Step]int{}
		for _, step := range r.Funnel {
			replayed[replay.Step{Outcome: step.Outcome, At: step.At}] = step.Count
		}
		if !maps.Equal(replayed, live[r.ID]) || r.Fired == 0 {
			t.Errorf("%s: replayed %v, live %v; it should have fired in both", r.ID, replayed, live[r.ID])
		}
	}
}
