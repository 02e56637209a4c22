package drain_test

import (
	"os"
	"strings"
	"testing"

	"hookmux/internal/event"
)

// linter stands in for ruff: each line with "bad" is a finding, and it rewrites "untidy".
const linter = `drain:
  - id: lint
    runner: ruff
    files: "*.py"
    run: |
      echo run >>"$RUNS"
      for file in {files}; do
        [ -n "$HOOKMUX_ONLY_CHECK" ] || ! grep -q untidy "$file" || echo tidy >"$file"
      done
      ! grep -Hn bad {files} | sed 's/:/:0/; s/:\([0-9]*\):/:\1:1: /' | grep .
`

func (f *fixture) commit() {
	f.Helper()
	f.git("init", "-q")
	f.git("add", ".")
	f.git("commit", "-qm", "all")
}

// withOldFinding is a session that has had its first prompt.
func withOldFinding(t *testing.T, uncommitted string) *fixture {
	f := start(t, linter, "b.py")
	f.write("a.py", "bad old\n")
	f.write(".gitignore", "local*\n")
	f.write("local.env", "")
	f.commit()
	if uncommitted != "" {
		f.write("a.py", uncommitted)
	}
	f.prompt()
	return f
}

func (f *fixture) turn(name, text string, want event.Outcome) string {
	f.Helper()
	f.prompt()
	f.write(name, text)
	f.edit(name)
	return f.stop(want).Report
}

func (f *fixture) has(name, want string) {
	f.Helper()
	if got, _ := os.ReadFile(f.path(name)); string(got) != want {
		f.Fatalf("%s holds %q, want %q", name, got, want)
	}
}

func TestOnlyANewFailureBlocks(t *testing.T) {
	f := withOldFinding(t, "")
	f.turn("b.py", "fine\n", event.Green)
	f.ran("run")
	f.turn("a.py", "moved\nbad old\n", event.RedBefore)
	f.ran("run", "run", "run") // the last is on b.py, which might have been mended
	f.turn("a.py", "moved\nagain\nbad old\n", event.RedBefore)
	f.ran("run")
	report := f.turn("a.py", "bad old\nbad new\n", event.Red)
	if !strings.Contains(report, "bad new") || strings.Contains(report, "bad old") {
		t.Errorf("the report is not of the new finding alone:\n%s", report)
	}
	f.ran("run")
	f.turn("a.py", "bad old\nbad old\n", event.Red)
	f.git("commit", "-qam", "by the agent")
	f.turn("a.py", "bad old\nbad old\nmore\n", event.Red)
}

func TestWhatWasMendedCannotBreakAsAnOldFailure(t *testing.T) {
	f := withOldFinding(t, "")
	f.turn("a.py", "mended\n", event.Green)
	f.turn("a.py", "bad old\n", event.Red)
}

func TestTheBaselineHoldsUncommittedWork(t *testing.T) {
	withOldFinding(t, "bad of the user\n").turn("a.py", "new\nbad of the user\n", event.RedBefore)

	f := withOldFinding(t, "mended by the user\n")
	f.shell("git checkout -q a.py")
	f.stop(event.Red)
}

func TestTheBaselineLeavesTheRepositoryAlone(t *testing.T) {
	f := withOldFinding(t, "bad of the user\n")
	f.write("a.py", "new\nbad of the user\n")
	f.edit("a.py")
	f.shell(`touch ../mark; sleep 0.02`)
	f.stop(event.RedBefore)
	f.shell(`test -z "$(find . -cnewer ../mark)"`)
}

func TestInDoubtAFailureIsNew(t *testing.T) {
	for name, harm := range map[string]func(*fixture){
		"no snapshot":              func(f *fixture) { f.session = "unprepared" },
		"an ignored file edited":   func(f *fixture) { f.write("local.env", "x"); f.edit("local.env") },
		"an ignored file removed":  func(f *fixture) { f.remove("local.env") },
		"the kept copy is damaged": func(f *fixture) { f.must(os.Truncate(f.memory().Path("snapshot/0"), 8)) },
	} {
		t.Run(name, func(t *testing.T) {
			f := withOldFinding(t, "bad old\nuncommitted\n")
			harm(f)
			f.write("a.py", "moved\nbad old\n")
			f.edit("a.py")
			f.stop(event.Red)
		})
	}
}

func TestAClearedSessionsEditsAreNotOld(t *testing.T) {
	f := withOldFinding(t, "")
	f.write("a.py", "bad old\nbad new\n")
	f.edit("a.py")
	f.carry(event.SessionEnd, "reason", "clear")
	next := f.as("s2", "")
	next.carry(event.SessionStart, "source", "clear")
	next.prompt()
	next.stop(event.Red)
	next.turn("a.py", "moved\nbad old\n", event.RedBefore)
}

func TestAWorktreeOfTheSessionHasOldFailuresToo(t *testing.T) {
	f := withOldFinding(t, "")
	f.git("worktree", "add", "-q", "--detach", "../apart")
	f.write("../apart/a.py", "moved\nbad old\n")
	f.edit("../apart/a.py")
	f.stop(event.RedBefore)
}

func TestOnlyWhatTheAgentIsKnownToHaveWrittenIsFormatted(t *testing.T) {
	f := withOldFinding(t, "")
	f.claim("ls")
	f.write("b.py", "untidy\n")
	f.stop()

	f.prompt()
	f.claim("make")
	f.write("b.py", "untidy and bad\n")
	f.write("c.py", "untidy\n")
	f.edit("c.py")
	f.stop(event.Red)
	f.has("b.py", "untidy and bad\n")
	f.has("c.py", "tidy\n")
}

func TestARunningSubagentsEditsDoNotBlockTheMainThread(t *testing.T) {
	running := event.Member{Name: "background_tasks", Value: `[{"id":"sub","status":"running"}]`}
	for name, breaks := range map[string]func(*fixture){
		"by a file tool": func(sub *fixture) { sub.write("b", "bad"); sub.edit("b") },
		"by a command":   func(sub *fixture) { sub.shell("echo bad >b") },
	} {
		t.Run(name, func(t *testing.T) {
			f := inGit(t, entry("! grep bad a b"))
			f.claim("make")
			f.write("a", "fine")
			f.edit("a")
			breaks(f.as("fresh", "sub"))
			f.holds(f.expect(f.stopUntil(t.Context(), running), event.Skipped).Message, "unfinished")

			f.write("a", "bad")
			f.edit("a")
			f.expect(f.stopUntil(t.Context(), running), event.Red)

			f.write("a", "fine")
			f.holds(f.stop(event.Red).Report, "b:bad")
		})
	}
}
