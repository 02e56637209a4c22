package stats

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// write traces lines, each as if it came long after the last.
func write(t *testing.T, lines []trace.Line) scope.Scope {
	sc := scope.Scope{State: t.TempDir(), Home: t.TempDir(), Dir: t.TempDir()}
	for _, line := range lines {
		if line.Time.IsZero() {
			line.Time = time.Now()
		}
		must(0, trace.Append(sc.State, "", &line))
		for _, file := range must(filepath.Glob(sc.State + "/*.jsonl")) {
			must(0, os.Chtimes(file, time.Unix(1, 0), time.Unix(1, 0)))
		}
	}
	return sc
}

func report(sc scope.Scope) *Report { return must(Read(sc, &rule.Set{}, Query{})) }

func TestFoldingChangesNoSum(t *testing.T) {
	var lines []trace.Line
	for i := range 60 {
		at := time.Now().AddDate(0, 0, i/10-6)
		agent, rev := []string{"", "a"}[i%2], []string{"old", "new"}[i/30]
		gate := []event.Outcome{event.Fired, event.NoMatch, event.Shadow}[i%3]
		tests := []event.Outcome{event.Red, event.Green}[i%2]
		lines = append(lines,
			trace.Line{Time: at, Event: "PreToolUse", Tool: "Skill", Subject: "review", Agent: agent, Rules: []trace.Rule{
				{ID: "g", Rev: rev, Outcome: gate, Micros: 2},
				{ID: "s", Kind: trace.ScriptKind, Outcome: event.Silent, Micros: 9000},
			}},
			trace.Line{Time: at, Event: "Stop", Stop: &trace.Stop{Failing: i%4 == 0}, Rules: []trace.Rule{
				{ID: "d", Kind: trace.DrainKind, Outcome: tests, Action: "deny", Edits: 5, Micros: 1e6},
			}})
	}
	whole := report(write(t, lines))
	t.Setenv(trace.SizeVariable, "16K")
	sc := write(t, lines)
	folded := report(sc)
	if folded.Folded == 0 || whole.Folded != 0 || whole.Runs != 120 ||
		whole.Drains[0].Avoided != 240 || whole.Stops.EndedFailing != 15 {
		t.Fatalf("whole %+v\nfolded %+v", whole, folded)
	}
	for _, r := range []*Report{whole, folded} {
		r.Folded, r.Stops.Causes, r.Stops.Sessions, r.Stops.Endings = 0, nil, nil, nil
	}
	if !reflect.DeepEqual(whole, folded) {
		t.Errorf("whole:\n%s\nfolded:\n%s", whole.Page().Text(), folded.Page().Text())
	}
	if recent := must(Read(sc, &rule.Set{}, Query{Since: lines[20].Time})); recent.Runs != 100 {
		t.Errorf("%d runs since the second day", recent.Runs)
	}
}

func TestAStopIsLetGoOnlyIfItWas(t *testing.T) {
	recalled := func(at string) []trace.Rule {
		return []trace.Rule{{ID: "d", Kind: trace.DrainKind, Outcome: event.Held, At: at, Action: "deny"}}
	}
	stops := report(write(t, []trace.Line{
		{Event: "Stop", Decision: "deny", Rules: recalled("")},
		{Event: "Stop", Decision: "deny", Rules: recalled("")},
		{Event: "Stop", Rules: recalled("budget")},
	})).Stops
	if got, want := *stops.Gates[0], (Refusal{Rule: "d", Refused: 2, LetGo: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPercentiles(t *testing.T) {
	var h histogram
	for i := range int64(100) {
		h.add((i + 1) * 1001)
	}
	if got, want := *h.percentiles(), (Latency{50050, 90090, 99099, 100100}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCause(t *testing.T) {
	for reason, want := range map[string]string{
		"1,204 tests failed in 3.25s.\nmore":                    "N tests failed in Ns.",
		"pytest failed (exit status 1):\nFAILED a.py:12\nother": "pytest failed (exit status N): FAILED a.py:N",
		"commit 3fa9c1e, defaced":                               "commit N, defaced",
	} {
		if got := cause(reason); got != want {
			t.Errorf("cause(%q) = %q", reason, got)
		}
	}
}

func TestSkillsOfTheUserAndOfPlugins(t *testing.T) {
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	sc := write(t, []trace.Line{
		{Event: "PostToolUse", Tool: "Skill", Subject: "kit:ship"},
		{Event: "PreToolUse", Tool: "Skill", Subject: "bundled"},
	})
	plugins := `{"version": 2, "plugins": {"kit@market": [{"scope": "user", "installPath": "` + sc.Home + `/kit"}]}}`
	for path, contents := range map[string]string{
		".claude/skills/mine/SKILL.md":           "\uFEFF---\r\nname: mine\r\n---\r\n",
		".claude/skills/no-skill/notes.md":       "",
		".claude/plugins/installed_plugins.json": plugins,
		"kit/skills/ship/SKILL.md":               "",
	} {
		path = filepath.Join(sc.Home, path)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(contents), 0o600))
	}
	var got []Skill
	for _, s := range report(sc).Skills {
		got = append(got, Skill{Name: s.Name, Installed: s.Installed, Calls: s.Calls})
	}
	want := []Skill{
		{Name: "bundled", Calls: 1}, {Name: "kit:ship", Installed: "plugin", Calls: 1},
		{Name: "mine", Installed: "user"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
}

func TestSkillsAreLookedForUnderTheHostsThatRan(t *testing.T) {
	t.Setenv("GEMINI_CLI_HOME", "")
	sc := write(t, []trace.Line{{Event: "PreToolUse", Host: "gemini"}})
	for _, dir := range []string{".gemini/skills/a", ".agents/skills/b", ".claude/skills/c"} {
		must(0, os.MkdirAll(filepath.Join(sc.Home, dir), 0o700))
		must(0, os.WriteFile(filepath.Join(sc.Home, dir, "SKILL.md"), nil, 0o600))
	}
	if got := report(sc).Skills; len(got) != 2 || got[0].Name != "a" || got[1].Name != "b" {
		t.Errorf("got\n%s", report(sc).Page().Text())
	}
}
