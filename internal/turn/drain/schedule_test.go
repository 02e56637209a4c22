package drain_test

import (
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
)

func TestConditionsSkipAnEntry(t *testing.T) {
	f := inGit(t, entry("true", "when: {git: {branch: main}}", "unless: {history: {since: edit, command: ^check}}"))
	f.shell("echo x >a")
	f.claim("check")
	f.holds(f.stop(event.Skipped).Trace.Reason, "unless")
	f.shell("echo y >a") // no call shows this edit
	f.stop(event.Green)
	f.shell("git switch -qc side; echo z >a")
	f.holds(f.stop(event.Skipped).Trace.Reason, "when")
	f.stop()
}

func TestParallelNeighboursRunSideBySide(t *testing.T) {
	f := start(t, `drain:
  - {id: one, parallel: true, run: 'touch 1; until test -e 2; do sleep 0.01; done; touch 1done'}
  - {id: two, parallel: true, run: 'touch 2; until test -e 1; do sleep 0.01; done; false'}
  - {id: after, run: 'test -e 1done'}
  - {id: format, runner: gofmt, run: 'test ! -e 1'}
`, "a")
	f.edit("a")
	f.stop(event.Green, event.Green, event.Red, event.Green)
}

func TestTheAgentsOwnRunIsNotRepeated(t *testing.T) {
	f := start(t, entry(record, "runner: pytest"), "calc.py", "test_calc.py", "test_other.py")
	turn := func(want event.Outcome, calls ...engine.Entry) {
		t.Helper()
		f.claim("pytest")
		f.write("calc.py", "")
		f.edit("calc.py")
		for _, call := range calls {
			call.Tool = "Bash"
			f.remember(call)
		}
		f.stop(want)
	}
	turn(event.Skipped, engine.Entry{Command: "pytest -q"}, engine.Entry{Command: "git status"})
	turn(event.Green, engine.Entry{Command: "ls"})
	turn(event.Green, engine.Entry{Command: "pytest test_other.py"})
	turn(event.Green, engine.Entry{Command: "pytest", Pending: true})
	turn(event.Green, engine.Entry{Command: "pytest"}, engine.Entry{Command: "pytest", Failed: true})
}

func TestFormattingDoesNotUndoTheAgentsRun(t *testing.T) {
	f := start(t, `drain:
  - {id: tests, runner: pytest, run: 'false'}
  - {id: format, runner: ruff, run: 'echo | tee -a {files}'}
`, "calc.py", "test_calc.py")
	f.edit("calc.py")
	f.claim("pytest")
	f.stop(event.Green, event.Skipped)
}

func TestAPackagesOwnCopyIsFound(t *testing.T) {
	f := start(t, "use: prettier", "README.md", "web/src/a.ts")
	f.write("web/node_modules/.bin/prettier", "#!/bin/sh\necho own >>\"$RUNS\"\n")
	f.edit("README.md", "web/src/a.ts")
	f.stop(event.Green)
	f.ran("own")
}

func TestADependentsTestsAreTheEditsTests(t *testing.T) {
	f := start(t, entry("test -e a.test.js || echo no tests found", "runner: vitest"), "lib/a.js", "app/a.test.js")
	f.write("lib/package.json", `{"name": "lib"}`)
	f.write("app/package.json", `{"dependencies": {"lib": "*"}}`)
	f.edit("lib/a.js")
	green := f.stop(event.Green)
	f.edit("lib/a.js")
	f.claim("cd app && vitest run")
	if covered := f.stop(event.Skipped); green.Message+covered.Message != "" {
		t.Errorf("the user is told %q and %q", green.Message, covered.Message)
	}
}
