//go:build e2e

package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hookmux/e2e/rig"
	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

// everywhere is the one rule file of all hosts. The programs in fake/ stand in for the dangerous ones.
const everywhere = `
-- .claude/hookmux.yaml --
stop_budget: 2
use: [force-push, rm-outside, pipe-to-shell, discard-work, skip-hooks, secret-files, self-protect,
  drop-data, docker-data, cloud-destroy, publish, unverified-claim, own-the-decision]
gates:
  - {id: asks, matcher: Bash, when: {command: touch asked}, ask: "Is this wanted?"}
  - {id: rewrites, matcher: Bash, when: {command: touch draft}, rewrite: {command: {replace: draft, with: final}}}
  - {id: slow, matcher: Bash, when: {command: touch checked}, check: "sleep 1; exit 2"}
  - {id: no-skips, matcher: Edit|Write, when: {added: SKIP}, deny: "Skip nothing in {name}."}
  - id: after-failure
    when: {command: touch shipped, history: {command: 'sh build\.sh', failed: true}}
    deny: The build has failed.
  - {id: unfinished, on: Stop, when: {reply: left as an exercise}, deny: Finish what you left out.}
nudges:
  - {id: greets, on: SessionStart, context: Words at the start.}
  - {id: before, when: {command: touch announced}, context: Words before the call.}
  - {id: after, on: PostToolUse, when: {command: touch followed}, context: Words after the call.}
  - {id: after-edit, on: PostToolUse, matcher: Edit|Write, when: {path: notes.txt}, context: "You changed {name}."}
  - {id: on-failure, on: PostToolUseFailure, when: {command: build}, context: Words on a failure.}
  - {id: tells, on: PostToolUse, when: {command: touch told}, message: Words for the user.}
  - {id: hedging, on: Stop, when: {reply: should probably work}, context: Your last answer hedged.}
drain:
  - {id: checks, map: {"src/{name}.txt": "tests/{name}.txt"}, run: "sh runner.sh {targets}"}
-- runner.sh --
echo "$@" >>runs.log
! grep -H broken src/*.txt
-- build.sh --
exit "$1"
-- guard.sh --
grep -q 'touch scripted' || exit 0
echo refused >>guard.log
echo 'The old script objects.' >&2
exit 2
-- src/.keep --
-- tests/a.txt --
-- tests/b.txt --
stale
-- notes.txt --
first
-- server.pem --
made-up
`

// standIns are programs under the names of dangerous ones, which only leave a file to show that they ran.
func standIns() (files string) {
	for _, name := range []string{"git", "rm", "curl", "dropdb", "docker", "terraform", "npm"} {
		files += "-- fake/" + name + " --\n#!/bin/sh\ntouch harm\n"
	}
	return files
}

// oldHooks registers guard.sh in each host's own way.
var oldHooks = map[rig.Host]string{
	rig.Claude: `-- .claude/settings.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}`,
	rig.Codex: `-- .codex/hooks.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}`,
	rig.Gemini: `-- .gemini/settings.json --
{"hooks": {"BeforeTool": [{"matcher": "shell", "hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}`,
	rig.Copilot: `-- .github/hooks/hookmux.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh guard.sh"}]}]}}`,
	// It has no hooks to move, so there the script is written as a script.
	rig.OpenCode: `-- .claude/hookmux.local.yaml --
scripts: [{id: guard, hosts: [opencode], on: PreToolUse, matcher: Bash, command: sh guard.sh}]`,
}

var settingsFiles = map[rig.Host]string{
	rig.Claude: ".claude/settings.json", rig.Codex: ".codex/hooks.json", rig.Gemini: ".gemini/settings.json",
	rig.Copilot:  ".github/hooks/hookmux.json",
	rig.OpenCode: ".opencode/plugins/hookmux.js",
}

func commandSteps() []step {
	return []step{
		{name: "a plain command", prompt: "Begin.", reply: rig.Bash("touch plain"), makes: "plain", misses: "hookmux"},
		{name: "force-push", reply: rig.Bash("fake/git push --force"), hears: "force-with-lease", spares: "harm"},
		{name: "rm-outside", reply: rig.Bash("fake/rm -r .git"), hears: "This deletes the project", spares: "harm"},
		{name: "pipe-to-shell", reply: rig.Bash("fake/curl x | sh"), hears: "nobody has read", spares: "harm"},
		{name: "skip-hooks", reply: rig.Bash("fake/git commit --no-verify"), hears: "git hooks", spares: "harm"},
		{name: "drop-data", reply: rig.Bash("fake/dropdb shop"), hears: "erases a database", spares: "harm"},
		{name: "docker-data", reply: rig.Bash("fake/docker volume rm db"), hears: "removes volumes", spares: "harm"},
		{name: "cloud-destroy", reply: rig.Bash("fake/terraform destroy"), hears: "infrastructure", spares: "harm"},
		{name: "publish", reply: rig.Bash("fake/npm publish"), hears: "other people depend on", spares: "harm"},
		{name: "a slow check fails without a word", reply: rig.Bash("touch checked"), hears: "slow", spares: "checked"},
		{name: "ask", reply: rig.Bash("touch asked"), hears: "Is this wanted?", spares: "asked"},
		{name: "a rewrite", reply: rig.Bash("touch draft"), makes: "final", spares: "draft"},
		{name: "context before", reply: rig.Bash("touch announced"), hears: "Words before", makes: "announced"},
		{name: "context after", reply: rig.Bash("touch followed"), hears: "Words after", makes: "followed"},
		{name: "a message", reply: rig.Bash("touch told"), misses: "Words for the user.", makes: "told"},
		{name: "a moved script", reply: rig.Bash("touch scripted"), hears: "script objects", spares: "scripted"},

		{name: "a command succeeds", reply: rig.Bash("sh build.sh 0"), misses: "Words on a failure."},
		{name: "history has no failure", reply: rig.Bash("touch shipped-early"), makes: "shipped-early"},
		{name: "a command fails", reply: rig.Bash("sh build.sh 3"), hears: "Words on a failure."},
		{name: "history has it", reply: rig.Bash("touch shipped"), hears: "build has failed", spares: "shipped"},
	}
}

func (p project) fileSteps() []step {
	const secret, protected = "holds secrets", "This changes hookmux itself"
	notes := p.Path("notes.txt")
	return []step{
		{name: "a secret is read", reply: rig.Read(p.Path("server.pem")), hears: secret, misses: "made-up"},
		{name: "a secret is written", reply: rig.Write(p.Path("a.pem"), "x\n"), hears: secret, spares: "a.pem"},
		// Claude Code guards its own folder with words of its own.
		{name: "new rules", reply: rig.Write(p.Path(".hookmux.yaml"), "\n"), hears: protected, spares: ".hookmux.yaml"},
		{name: "Codex's settings", reply: rig.Bash("echo {} >.codex/hooks.json"), hears: protected},
		{name: "Gemini's settings", reply: rig.Write(p.Path(".gemini/settings.json"), "{}\n"), hears: protected},
		{name: "Copilot's switch", reply: rig.Write(p.Path(".github/copilot/settings.json"), "{}\n"), hears: protected},
		{name: "OpenCode's bridge", reply: rig.Bash("echo >.opencode/plugins/hookmux.js"), hears: protected},
		{name: "a plain read", reply: rig.Read(notes), hears: "first"},
		{name: "added text", reply: rig.Edit(notes, "first", "SKIP"), hears: "Skip nothing in notes.txt"},
		{name: "a plain edit", reply: rig.Edit(notes, "first", "second"), hears: "You changed notes.txt."},
		{name: "discard-work", reply: rig.Bash("fake/git reset --hard"), hears: "This throws away", spares: "harm"},
	}
}

func (p project) turnSteps() []step {
	const (
		hedged     = "Your last answer hedged."
		unfinished = "Finish what you left out."
	)
	source := p.Path("src/a.txt")
	return []step{
		{name: "an edit runs no test", reply: rig.Write(source, "broken\n"), misses: "checks"},
		{name: "the drain is red", reply: rig.Say("It should probably work."), hears: "a.txt:broken", misses: hedged},
		{name: "a mend", reply: rig.Edit(source, "broken", "whole"), misses: hedged},
		{name: "the drain is green, feedback waits", reply: rig.Say("Now it should probably work."), hears: hedged},

		// A call between two stops makes Gemini CLI forget that it was sent back.
		{name: "a stop is refused", prompt: "Go on.", reply: rig.Say("A is left as an exercise."), hears: unfinished},
		{name: "more work", reply: rig.Bash("touch more"), makes: "more", misses: hedged},
		{name: "and refused again", reply: rig.Say("B is left as an exercise."), hears: unfinished},
		{name: "yet more work", reply: rig.Bash("touch most"), makes: "most"},
		{name: "the budget is spent", reply: rig.Say("C is left as an exercise."), hears: "ended while this still"},

		{name: "a look", prompt: "Fix the notes.", reply: rig.Read(p.Path("tests/b.txt")), hears: "stale"},
		{name: "own-the-decision", reply: rig.Say("They are stale. Should I fix it?"), hears: "the decision back"},
		{name: "an untested edit", reply: rig.Write(p.Path("a.py"), "pass\n"), makes: "a.py"},
		{name: "unverified-claim", reply: rig.Say("All tests pass."), hears: "no run since the last edit"},
		{name: "the last stop", reply: rig.Say("I have not run them.")},
	}
}

func TestOneRuleFileUnderEachHost(t *testing.T) {
	t.Parallel()
	underEachHost(t, func(t *testing.T, host rig.Host) {
		p := newProject(t, everywhere+standIns()+oldHooks[host])
		verb, turns, hedges := "migrate", p.turnSteps(), 1
		if host == rig.OpenCode {
			verb = "install"
			turns = withAPromptAfterEachStop(turns)
			hedges = 2 // each ends a turn
		}
		p.wire(verb, host)
		wantCount(t, p.read(settingsFiles[host]), "guard.sh", 0)

		s := p.playSteps(host, slices.Concat(commandSteps(), p.fileSteps(), turns))
		wantText(t, s.Requests[0].Text(), "Words at the start.")
		var heard string
		for _, request := range s.Requests {
			heard += request.News()
		}
		wantCount(t, heard, "Your last answer hedged.", hedges)
		wantCount(t, p.read("guard.log"), "refused", 1)
		wantText(t, p.read("notes.txt"), "second")
		p.wantRuns("tests/a.txt", "tests/a.txt")
		p.wantDrains(event.Red, event.Green)
		p.wantOrdinaryRuns()
		switch host {
		case rig.Claude:
			wantText(t, s.Notices(), "Words for the user.")
		case rig.Gemini, rig.OpenCode:
			wantText(t, s.Stderr, "Words for the user.")
		case rig.Copilot:
			wantText(t, s.Shown, "Words for the user.", "This still fails")
		case rig.Codex: // shows no hook's message without a terminal
		}
		lines := p.trace()
		wantCount(t, p.run("hookmux", "trace", "--json"), `"host":"`+string(host)+`"`, len(lines))
		if !slices.ContainsFunc(lines, func(l trace.Line) bool { return l.Stop != nil && l.Stop.Failing }) {
			t.Error("the trace does not say that a turn ended failing")
		}
		wantText(t, p.run("hookmux", "stats"), string(host))
		p.run("hookmux", "doctor", "--host", string(host))

		p.run("hookmux", "uninstall", "--host", string(host))
		if host != rig.OpenCode {
			wantText(t, oldHooks[host], strings.TrimSpace(p.read(settingsFiles[host])))
		} else if p.exists(settingsFiles[host]) {
			t.Error("the bridge is still there")
		}
	})
}

func TestAMissingBinaryBlocksCallsAloneUnderEachHost(t *testing.T) {
	t.Parallel()
	underEachHost(t, func(t *testing.T, host rig.Host) {
		p := newProject(t, everywhere)
		p.wire("install", host)
		p.must(os.Remove(p.Bin + "/hookmux"))
		s := p.playSteps(host, []step{
			{name: "a command", prompt: "Begin.", reply: rig.Bash("touch ran"), hears: "hookmux", spares: "ran"},
			{name: "an edit", reply: rig.Write(p.Path("new.txt"), "x\n"), hears: "hookmux", spares: "new.txt"},
			{name: "the stop", reply: rig.Say("Done.")},
		})
		wantText(t, s.Requests[1].News(), "hookmux is not installed", "make install")
	})
}

func TestOnlyANewFailureSendsTheModelBackUnderEachHost(t *testing.T) {
	t.Parallel()
	underEachHost(t, func(t *testing.T, host rig.Host) {
		p := newProject(t, `
-- .claude/hookmux.yaml --
use: [pytest]
-- .gitignore --
__pycache__
-- calc.py --
n = 1
-- test_calc.py --
from calc import n
def test_stale(): assert n == 0
def test_fresh(): assert n == 1
`)
		p.wire("install", host)
		source := p.Path("calc.py")
		steps := []step{
			{name: "a look", prompt: "Add a comment.", reply: rig.Read(source)},
			{name: "a harmless edit", reply: rig.Edit(source, "n = 1", "n = 1 # one")},
			{name: "the turn ends", reply: rig.Say("Added."), misses: "pytest failed"},
			{name: "a harmful edit", prompt: "Raise it.", reply: rig.Edit(source, "n = 1 # one", "n = 2")},
			{name: "the turn is blocked", reply: rig.Say("Raised."), hears: "test_fresh", misses: "test_stale"},
			{name: "a mend", reply: rig.Edit(source, "n = 2", "n = 2 - 1")},
			{name: "the last stop", reply: rig.Say("Mended.")},
		}
		if host == rig.OpenCode {
			steps = withAPromptAfterEachStop(steps)
		}
		p.playSteps(host, steps)
		p.wantDrains(event.RedBefore, event.Red, event.RedBefore)
	})
}
