//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"hookmux/e2e/rig"
)

// step is one reply of the model, and what must come of it.
type step struct {
	name   string
	prompt string // the user's words that come before it, if it opens a turn
	reply  rig.Reply

	hears  string // is in the model's next request
	misses string // is not
	makes  string // a file that exists at the end
	spares string // a file that does not
}

// underEachHost runs a test once for each, side by side.
func underEachHost(t *testing.T, test func(t *testing.T, host rig.Host)) {
	t.Helper()
	for _, host := range []rig.Host{rig.Claude, rig.Codex, rig.Gemini, rig.Copilot, rig.OpenCode} {
		t.Run(string(host), func(t *testing.T) {
			t.Parallel()
			test(t, host)
		})
	}
}

// wire runs install or migrate for a host, and then does what hookmux leaves to the user: trust the hooks.
func (p project) wire(verb string, host rig.Host) {
	p.t.Helper()
	p.run("hookmux", verb, "--host", string(host))
	p.commit()
	p.must(p.Trust(host))
}

// playSteps plays the steps as one session, since a client is slow to start, and checks each in a subtest.
// The last one must end its turn for good.
func (p project) playSteps(host rig.Host, steps []step) *rig.Session {
	p.t.Helper()
	return p.playStepsOf(rig.Scenario{Host: host}, steps)
}

// playStepsOf is playSteps for a scenario that has all but its prompts and replies.
func (p project) playStepsOf(scenario rig.Scenario, steps []step) *rig.Session {
	p.t.Helper()
	for _, step := range steps {
		if step.prompt != "" {
			scenario.Prompts = append(scenario.Prompts, step.prompt)
		}
		scenario.Replies = append(scenario.Replies, step.reply)
	}
	s := p.play(scenario)
	wantRequests(p.t, s.Requests, len(steps))
	for i, step := range steps {
		next := ""
		if i+1 < len(steps) {
			next = s.Requests[i+1].News()
		}
		p.t.Run(step.name, func(t *testing.T) {
			wantText(t, s.Requests[i].News(), step.prompt)
			wantText(t, next, step.hears)
			if step.misses != "" && strings.Contains(next, step.misses) {
				t.Errorf("the model heard %q in:\n%s", step.misses, next)
			}
			if step.makes != "" && !p.exists(step.makes) {
				t.Errorf("%s was not made; the model heard:\n%s", step.makes, next)
			}
			if step.spares != "" && p.exists(step.spares) {
				t.Errorf("%s was made; the model heard:\n%s", step.spares, next)
			}
		})
	}
	return s
}
