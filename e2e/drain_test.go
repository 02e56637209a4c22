//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	"hookmux/e2e/rig"
	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

// counted has a test runner that notes each run, and fails while a source says "broken".
const counted = `
-- .claude/hookmux.yaml --
stop_budget: 2
drain:
  - id: checks
    map: {"src/{name}.txt": "tests/{name}.txt"}
    run: sh runner.sh {targets}
-- runner.sh --
echo "$@" >>runs.log
! grep -H broken src/*.txt
-- tests/a.txt --
-- tests/b.txt --
`

func (p project) wantRuns(want ...string) {
	p.t.Helper()
	if got := strings.Split(strings.TrimSpace(p.read("runs.log")), "\n"); !slices.Equal(got, want) {
		p.t.Errorf("the runner was given %q, want %q", got, want)
	}
}

// wantDrains checks what the trace says of each time that a drain entry ran.
func (p project) wantDrains(want ...event.Outcome) {
	p.t.Helper()
	var got []event.Outcome
	for _, line := range p.trace() {
		for _, rule := range line.Rules {
			if rule.Kind == "drain" && rule.Micros > 0 {
				got = append(got, rule.Outcome)
			}
		}
	}
	if !slices.Equal(got, want) {
		p.t.Errorf("the drains were %q, want %q", got, want)
	}
}

func TestThreeEditsCauseOneTestRun(t *testing.T) {
	t.Parallel()
	p := installed(t, counted)
	s := p.play(rig.Scenario{
		Prompts: []string{"Change it.", "Only talk."},
		Replies: []rig.Reply{
			rig.Write(p.Path("src/a.txt"), "broken\n"), // rightly so, halfway
			rig.Bash("echo whole > src/b.txt"),
			rig.Edit(p.Path("src/a.txt"), "broken", "whole"),
			rig.Say("Done."),
			rig.Say("Talked."),
		},
	})
	wantRequests(t, s.Requests, 5)
	wantCount(t, s.Requests[4].Text(), "checks", 0)
	p.wantRuns("tests/a.txt tests/b.txt")
	p.wantDrains(event.Green)
}

func TestModelThatNeverFixesTheTestsIsLetGo(t *testing.T) {
	t.Parallel()
	p := installed(t, counted)
	file := p.Path("src/a.txt")
	s := p.play(rig.Scenario{
		Prompts: []string{"Change it.", "And now?"},
		Replies: []rig.Reply{
			rig.Write(file, "broken at first\n"), rig.Say("Done."),
			rig.Write(file, "broken again\n"), rig.Say("Done now."),
			rig.Write(file, "broken for good\n"), rig.Say("Really done."),
			rig.Say("It still fails."),
		},
	})
	wantRequests(t, s.Requests, 7)
	wantText(t, s.Requests[2].News(), "broken at first")
	wantText(t, s.Requests[4].News(), "broken again")
	wantText(t, s.Notices(), "checks")
	wantText(t, s.Requests[6].News(), "And now?", "broken for good")
	p.wantDrains(event.Red, event.Red, event.Red)
	if !slices.ContainsFunc(p.trace(), func(l trace.Line) bool { return l.Stop != nil && l.Stop.Failing }) {
		t.Error("the trace does not say that the turn ended failing")
	}
}

func TestModelThatIgnoresRedTestsIsBlockedOnce(t *testing.T) {
	t.Parallel()
	p := installed(t, counted)
	s := p.play(rig.Scenario{
		Prompts: []string{"Change it.", "And now?"},
		Replies: []rig.Reply{rig.Write(p.Path("src/a.txt"), "broken here\n"), rig.Say("Done."), rig.Say("Not my fault."), rig.Say("It still fails.")},
	})
	wantRequests(t, s.Requests, 4)
	wantText(t, s.Notices(), "checks")
	wantText(t, s.Requests[3].News(), "And now?", "checks")
	p.wantRuns("tests/a.txt")
}

func TestSubagentsEditsAreTestedOnce(t *testing.T) {
	t.Parallel()
	p := installed(t, counted)
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{delegate("Change both.", ""), rig.Say("Done.")},
		Agents: map[string][]rig.Reply{"Change both.": {
			rig.Write(p.Path("src/a.txt"), "whole\n"), rig.Write(p.Path("src/b.txt"), "whole\n"), rig.Say("Changed."),
		}},
	})
	wantRequests(t, s.Agents["Change both."], 3)
	wantRequests(t, s.Requests, 2)
	p.wantRuns("tests/a.txt tests/b.txt")
}

func TestEditsInAWorktreeAreTestedThere(t *testing.T) {
	t.Parallel()
	p := installed(t, counted+"-- src/a.txt --\nwhole\n")
	s := p.play(rig.Scenario{
		Prompts: []string{"Go."},
		Replies: []rig.Reply{delegate("Work apart.", "worktree"), rig.Say("Done.")},
		Agents: map[string][]rig.Reply{"Work apart.": {
			rig.Bash("echo broken apart > src/a.txt"), rig.Say("Changed."),
			rig.Bash("echo mended > src/a.txt"), rig.Say("Mended."),
		}},
	})
	wantRequests(t, s.Agents["Work apart."], 4)
	wantText(t, s.Agents["Work apart."][2].News(), "src/a.txt:broken apart")
	wantRequests(t, s.Requests, 2)
	p.wantDrains(event.Red, event.Green)
	if p.exists("runs.log") {
		t.Error("the tests ran in the main checkout")
	}
}

// Install picks the entry, and the project's real runner runs.
func TestRedTestsSendTheModelBackUntilFixed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		entry, files, source, failing string
		drains                        []event.Outcome
	}{
		{"pytest", `
-- pyproject.toml --
[tool.pytest.ini_options]
pythonpath = ["src"]
-- src/calc.py --
def double(n):
    return n + n
-- tests/test_calc.py --
from calc import double

def test_double():
    assert double(3) == 6
`, "src/calc.py", "test_double", []event.Outcome{event.Red, event.Green}},
		{"go-test", `
-- go.mod --
module example.com/calc
-- calc/calc.go --
package calc

func Double(n int) int { return n + n }
-- calc/calc_test.go --
package calc

import "testing"

func TestDouble(t *testing.T) {
	if got := Double(3); got != 6 {
		t.Errorf("got %d", got)
	}
}
`, "calc/calc.go", "TestDouble", []event.Outcome{event.Green, event.Red, event.Green, event.Green}}, // gofmt goes first
	} {
		t.Run(c.entry, func(t *testing.T) {
			t.Parallel()
			p := installed(t, c.files)
			p.lendGo()
			file := p.Path(c.source)
			s := p.play(rig.Scenario{
				Prompts: []string{"Use a product."},
				Replies: []rig.Reply{
					rig.Read(file), rig.Edit(file, "n + n", "n * n"), rig.Say("It is a product now."),
					rig.Edit(file, "n * n", "(n * 2)"), rig.Say("I corrected the factor."),
				},
			})
			wantRequests(t, s.Requests, 5)
			wantText(t, s.Requests[3].News(), c.entry, c.failing, "already")
			wantAnswers(t, s, "It is a product now.", "I corrected the factor.")
			p.wantDrains(c.drains...)
		})
	}
}
