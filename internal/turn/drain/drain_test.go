package drain_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/turn/drain"
)

func TestEditsAreTestedOnceAndThenNothingRuns(t *testing.T) {
	f := start(t, entry(record, `map: {"src/{name}.py": "tests/test_{name}.py"}`),
		"src/a.py", "tests/test_a.py", "tests/test_b.py")
	f.stop()
	f.edit("src/b.py", "src/a.py", "src/a.py", "src/untested.py", "README.md")
	got := f.stop(event.Green)
	f.ran("tests/test_a.py tests/test_b.py")
	if got.Report+got.Message != "" || got.Trace.Edits != 4 || got.Trace.Micros == 0 ||
		!slices.Equal(got.Trace.Files, []string{"src/a.py", "src/b.py", "src/untested.py"}) ||
		len(got.Trace.Targets) != 2 {
		t.Errorf("result: %+v", got)
	}
	if drain.Pending(f.scope, f.stopEvent()) {
		t.Error("work is pending after a drain")
	}
}

func TestEditsThatLeadNowhereRunNothing(t *testing.T) {
	f := start(t, entry(record, `map: {"src/{name}.py": "tests/test_{name}.py"}`))
	f.edit("README.md", "../elsewhere/src/a.py")
	f.stop(event.NoMatch)
	f.edit("src/a.py")
	if got := f.stop(event.Skipped); got.Trace.At != "no_targets" || got.Message != "" {
		t.Errorf("result: %+v", got)
	}
	f.stop()
	f.ran()
}

func TestEntriesRunInOrderAndSeeWhatEarlierOnesMade(t *testing.T) {
	f := start(t, `drain:
  - {id: generate, run: 'touch a.out; echo first >>"$RUNS"; false'}
  - {id: off, mode: "off", run: 'echo off >>"$RUNS"'}
  - {id: shadow, mode: shadow, run: 'echo shadow >>"$RUNS"'}
  - {id: tests, map: {"{name}.in": "{name}.out"}, run: 'echo {targets} >>"$RUNS"'}
`, "a.in")
	f.edit("a.in")
	f.stop(event.Red, event.Shadow, event.Green)
	f.ran("first", "a.out")
}

func TestPlaceholdersAreWholeArguments(t *testing.T) {
	names := []string{"$(touch pwned).py", "-rf", "a b/it's.py", "app/[id].py", "café\n.py"}
	f := start(t, entry(`printf '<%s>' {files} {dirs} >>"$RUNS"; false`), append(names, "app/i.py", "old/kept.py")...)
	f.editInShell(append(names, "old/deleted.py", "gone/deleted.py")...)
	want := "<$(touch pwned).py><./-rf><a b/it's.py><app/[id].py><" + names[4] + "><.><./a b><./app><./old>"
	f.stop(event.Red)
	f.ran(want)
	f.edit("-rf")
	f.stop(event.Red)
	f.ran(want)
}

func TestShellPatternsAndDirectoriesAreExpanded(t *testing.T) {
	f := start(t, entry(record),
		"src/a.py", "src/b.py", "src/c.txt", "lib/deep/d.py", "lib/node_modules/e.js", "[id]/f.py")
	f.editInShell("src/*.py", "lib", `\[id\]/*.py`)
	f.stop(event.Green)
	f.ran("[id]/f.py lib/deep/d.py src/a.py src/b.py")
}

func TestRedTargetsJoinTheNextEditsUntilTheyPass(t *testing.T) {
	f := start(t, entry(record, `files: "*.py"`), "a.py", "b.py", "broken")
	f.edit("a.py")
	f.stop(event.Red)
	f.stop()
	f.edit("../notes.py")
	f.stop(event.NoMatch)
	f.edit("b.py")
	f.stop(event.Red)
	f.remove("broken")
	f.edit("settings.json")
	f.stop(event.Green)
	f.edit("b.py")
	f.stop(event.Green)
	f.ran("a.py", "a.py b.py", "a.py b.py", "b.py")
}

func TestFaultsOfTheRunnerAreToldAndDoNotBlock(t *testing.T) {
	for _, c := range []struct {
		run, key string
		want     event.Outcome
		says     string
	}{
		{"no-such-runner", "", event.NotStarted, "no-such-runner"},
		{"echo '/usr/bin/python3: No module named pytest'; exit 1", "", event.NotStarted, "No module named pytest"},
		{"sh run-tests.sh", "", event.NotStarted, "run-tests.sh"},
		{"cd web && true", "", event.NotStarted, "web"},
		{"echo '/my env/bin/python3: No module named ward'; exit 1", "", event.NotStarted, "No module named ward"},
		{`echo "make: *** No rule to make target 'test'.  Stop."; exit 2`, "", event.NotStarted, "No rule"},
		{"echo 'ERROR: usage: pytest [options]'; exit 4", "", event.NotStarted, "usage"},
		{"echo 'ERROR: file or directory not found: t'; echo 'no tests ran'; exit 4", "", event.NoTests, "Log: "},
		{"echo 'Ran 0 tests in 0.000s'", "", event.NoTests, "no tests"},
		{"echo 'no tests ran in 0.01s'; exit 5", "", event.NoTests, "no tests to run for a.py"},
		{"pytest() { return 5; }; pytest -qq", "", event.NoTests, "no tests"},
		{"echo '== 2 deselected, 1 warning in 0.01s =='; exit 5", "", event.NoTests, "no tests"},
		{"echo '1 skipped in 0.01s'; echo 'make: *** [test] Error 5'; exit 2", "", event.NoTests, "no tests"},
		{"echo 'ERROR: file or directory not found: a[x]/t.py'; exit 4", "", event.NotStarted, "a[x]"},
		{"echo; echo nothing here", "no_tests: ^nothing here$", event.NoTests, "no tests"},
		{"sleep 30", "timeout: 50ms", event.Timeout, "timed out after 50ms"},
	} {
		f := start(t, entry(c.run, c.key), "a.py")
		f.edit("a.py")
		got := f.stop(c.want)
		if f.holds(got.Message, c.says); got.Report != "" {
			t.Errorf("%s reports to the model: %s", c.run, got.Report)
		}
		f.stop()
	}
}

func TestAFailingTestOutweighsWhatItPrints(t *testing.T) {
	for _, run := range []string{
		"exit 5",
		"echo 'no tests ran'; echo 'FAILED test_cli'; exit 127",
		"echo 'ERROR: test_cli (test_a.Cli)'; echo 'Ran 0 tests in 0s'; exit 1",
		"echo 'checking the tool'; echo 'python3: No module named tool'; exit 1",
		`echo "make: *** No rule to make target 'a.o', needed by 'test'.  Stop."; exit 2`,
	} {
		f := start(t, entry(run), "a.py")
		f.edit("a.py")
		f.stop(event.Red)
	}
}

func TestTooManyFilesDoNotSpoilLaterRuns(t *testing.T) {
	f := start(t, entry("true"+strings.Repeat(" {files}", 100)), "a")
	var names []string
	for i := range 400 {
		names = append(names, fmt.Sprintf("%0200d", i))
		f.write(names[i], "")
	}
	f.edit(names...)
	f.holds(f.stop(event.NotStarted).Message, "400 edited files are too many")
	f.edit("a")
	f.stop(event.Green)
}

func TestTheReportLeadsWithFailuresAndNamesTheLog(t *testing.T) {
	f := start(t, entry(`seq 20000; for n in $(seq 500); do printf '\033[31mFAILED\033[0m test_%s\r\n' $n; done; `+
		`seq 9; echo the end; exit 1`), "a.py")
	f.edit("a.py")
	report := f.stop(event.Red).Report
	f.holds(report, "… and ", "the end\n")
	if !strings.HasPrefix(report, "tests failed (exit status 1):\nFAILED test_1\nFAILED test_2\n") ||
		len(report) > 3500 {
		t.Errorf("report of %d bytes:\n%s", len(report), report)
	}
	_, path, _ := strings.Cut(report, "Full log: ")
	log, err := os.ReadFile(path)
	f.must(err)
	f.holds(string(log), "\n12345\n", "FAILED test_500\n")
	f.edit("a.py")
	if again := f.stop(event.Red).Report; again != report {
		t.Errorf("the same failure reads differently:\n%s", again)
	}
}

func TestWhatPassedLeavesRoomForTheFailuresMessage(t *testing.T) {
	const passes = `printf 'ok  \tm/p%s\t0.1s\n' $(seq 500); `
	f := start(t, entry(passes+`echo '--- FAIL: TestA'; echo '  a_test.go:7: got 2'; `+passes+"exit 1"), "a.go")
	f.edit("a.go")
	f.holds(f.stop(event.Red).Report, "TestA\n\n  a_test.go:7: got 2")
}

func TestAnEntryRunsInItsDirectoryOrTheNearestOne(t *testing.T) {
	f := start(t, entry(`echo "${PWD##*/}" {files} >>"$RUNS"; test ! -e broken`,
		"dir: code", `nearest: "{go.mod,go.work}"`),
		"top.go", "code/main.go", "code/a/go.mod", "code/a/broken", "code/a/x/x.go", "code/b/go.work", "code/b/b.go")
	f.edit("top.go", "code/main.go", "code/a/x/x.go", "code/b/b.go")
	f.holds(f.stop(event.Red).Report, "tests (in code/a) failed")
	f.ran("code main.go", "a x/x.go", "b b.go")
	f.edit("top.go")
	f.stop(event.Red)
	f.ran("a x/x.go")
}

func TestTestsRunInTheWorktreeThatWasEdited(t *testing.T) {
	f := start(t, entry(`echo "${PWD##*/}" {files} >>"$RUNS"`), "a.py", "module/b.py", "../stranger/a.py")
	f.git("init")
	f.git("add", "a.py")
	f.git("commit", "-m", "first")
	f.git("worktree", "add", ".claude/worktrees/inner")
	f.git("worktree", "add", "../sibling")
	f.git("init", "module")
	f.git("init", "../stranger")
	f.must(os.Symlink(f.scope.Root, f.path("../link")))
	f.edit(".claude/worktrees/inner/a.py", "../sibling/a.py", "module/b.py", "../stranger/a.py", "../link/a.py")
	if got := f.stop(event.Green).Worktrees; len(got) != 3 || got[2].Root != f.path("../sibling") {
		t.Errorf("worktrees: %+v", got)
	}
	f.ran("mon projé a.py module/b.py", "inner a.py", "sibling a.py")
}

func TestEachAgentAnswersForItsOwnEdits(t *testing.T) {
	f := start(t, entry(record), "main", "done", "left", "busy", "other")
	f.edit("main")
	for _, agent := range []string{"done", "left", "busy"} {
		f.as("s1", agent).edit(agent)
	}
	f.as("s2", "").edit("other")

	compaction := f.as("s1", "done").event(event.Sketch{
		Event: event.SubagentStop, More: []event.Member{{Name: "agent_type", Value: `""`}},
	})
	results, _ := drain.Run(t.Context(), f.scope, f.set, f.memory(), compaction)
	f.expect(results)
	f.as("s1", "unknown").stop()
	f.as("s1", "done").stop(event.Green)
	busy := event.Member{Name: "background_tasks", Value: `[{"id":"busy","status":"running"}]`}
	f.expect(f.stopUntil(t.Context(), busy), event.Green)
	f.expect(f.stopUntil(t.Context(), busy))
	f.as("s1", "busy").expect(f.as("s1", "busy").stopUntil(t.Context(), busy), event.Green)
	f.stop()
	f.ran("done", "left main", "busy")
}

func TestASubagentsRedJoinsItsParentsNextEdits(t *testing.T) {
	f := start(t, entry(record), "a", "b", "broken")
	f.as("s1", "sub").edit("a")
	f.as("s1", "sub").stop(event.Red)
	f.stop()
	f.remove("broken")
	f.edit("b")
	f.stop(event.Green)
	f.ran("a", "a b")
}
