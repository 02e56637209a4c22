package drain_test

import (
	"context"
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/turn/drain"
)

// inGit is a repository with a branch "other" that changes a, and dirt from before the prompt.
func inGit(t *testing.T, yaml string) *fixture {
	f := start(t, yaml, "a", "b", "dir/c", "old/dirty", "old/deleted")
	f.shell(`echo '*.log' >.gitignore; git init -qb main; git add .; git commit -qm first
		git switch -qc other; echo other >a; git commit -qam other; git switch -q main
		echo x >old/dirty; rm old/deleted; echo x >old/new`)
	f.session = "fresh"
	f.prompt()
	return f
}

func (f *fixture) tested(want string) {
	f.Helper()
	var got []string
	for _, result := range f.stopUntil(f.Context()) {
		got = append(got, result.Trace.Files...)
	}
	if strings.Join(got, " ") != want {
		f.Fatalf("tested %q, want %q", got, want)
	}
}

func TestEditsAreWhatChangedOnDisk(t *testing.T) {
	for line, want := range map[string]string{
		"true":                                     "",
		"echo x >a; mkdir n; echo >'n/é x'":        "a n/é x",
		"echo y >old/dirty":                        "old/dirty",
		"rm -r dir; git mv b moved":                "b dir/c moved",
		"echo x >a; touch -t 200001010000 a":       "a",
		"echo x >a; git add .; git commit -qm all": "a",
		"echo x >a; GIT_COMMITTER_DATE='2001-01-01 0:0' git commit -qm m a": "a",
		"echo x >b; git commit -qm m b; git stash -q; git rebase -q other":  "b",
		"echo x >run.log; mkdir __pycache__; touch __pycache__/a.pyc":       "",
		"git switch -q other":                         "",
		"git pull -q --ff-only . other":               "",
		"git merge -q --no-ff -m m other":             "",
		"mv dir new":                                  "dir/c new/c",
		"mkdir n; git mv dir n/dir; git commit -qm m": "dir/c n/dir/c",
		"git cherry-pick other":                       "a",
		"git worktree add -q inner other":             "",
	} {
		t.Run(line, func(t *testing.T) {
			f := inGit(t, entry("true"))
			f.shell(line)
			f.tested(want)
			f.claim("ls")
			f.tested("")
		})
	}
}

func TestATurnWithoutACommandStartsNoGit(t *testing.T) {
	f := inGit(t, entry("true"))
	f.claim("ls")
	f.stop()
	f.prompt()
	f.write("b", "by a person")
	f.remember(engine.Entry{Tool: "Edit", Path: f.path("a")})
	started := func() context.Context {
		t.Error("git was started")
		return t.Context()
	}
	f.must(drain.Scan(started, f.scope, f.memory(), f.call(f.stopEvent())))
	f.prompt()
	f.write("a", "by a server")
	f.remember(engine.Entry{Tool: "mcp__files__write"})
	f.tested("a")
}

func TestTheDrainsOwnWritesAreNoEdits(t *testing.T) {
	f := inGit(t, entry("echo formatted | tee -a b {files}; false"))
	f.shell("echo x >a")
	f.stop(event.Red)
	f.shell("git commit -qam all")
	f.stop()
}

func TestPuttingAFileBackIsAnEdit(t *testing.T) {
	f := inGit(t, entry("test ! -s a"))
	f.shell("echo x >a")
	f.stop(event.Red)
	f.shell("git checkout -q HEAD a")
	f.stop(event.Green)
}

func TestUndoingAnEarlierTurnsFileToolIsAnEdit(t *testing.T) {
	f := start(t, entry("true"), "a")
	f.shell("echo '*.log' >.gitignore; git init -q; git add .; git commit -qm first")
	f.session = "fresh"
	f.prompt()
	for _, name := range []string{"a", "new", "run.log"} {
		f.write(name, "x")
		f.edit(name)
	}
	f.tested("a new run.log")
	f.prompt()
	f.shell("git switch -qc topic; git stash -qu; echo y >run.log")
	f.tested("a new")
}

func TestALineMayGoToAnotherWorktree(t *testing.T) {
	f := inGit(t, entry("true"))
	f.shell("git worktree add -q inner other")
	f.tested("")
	f.write("inner/a", "by another session")
	f.shell("cd inner && cat a")
	f.tested("")
	f.shell("(cd inner && echo x >b)")
	f.tested("b")
}

func TestALineOfPowerShellMayGoToAnotherWorktree(t *testing.T) {
	f := inGit(t, entry("true"))
	f.shell("git worktree add -q inner other")
	f.tested("")
	f.write("inner/b", "x")
	f.remember(engine.Entry{Tool: "PowerShell", Command: `Set-Location .\inner; npm run format`})
	f.tested("b")
}

func TestAnInterruptedTurnsChangesWaitForTheNextStop(t *testing.T) {
	f := inGit(t, entry("true"))
	f.shell("echo x >a")
	f.prompt()
	f.tested("a")
}

func TestACommandWhoseEndIsNotReportedCounts(t *testing.T) {
	f := inGit(t, entry("true"))
	f.must(drain.Started(f.memory(), f.stopEvent()))
	f.write("a", "x")
	f.tested("a")
}

func TestASessionThatBeganWithoutHookmuxIsScanned(t *testing.T) {
	f := inGit(t, entry("true"))
	f.as("mid-turn", "").shell("echo x >a")
	f.as("mid-turn", "").tested("")
	f.as("mid-turn", "").shell("echo x >b")
	f.as("mid-turn", "").tested("b")

	f.as("interrupted", "").shell("echo y >a")
	f.as("interrupted", "").prompt()
	f.as("interrupted", "").shell("echo y >b")
	f.as("interrupted", "").tested("b")
}

func TestAShownWriteToAnIgnoredFileIsNoEdit(t *testing.T) {
	f := inGit(t, entry("true"))
	f.shell("echo x | tee a run.log")
	f.editInShell("a", "run.log")
	f.tested("a")
}

func TestEachAgentsUnseenChangesAreTestedOnce(t *testing.T) {
	f := inGit(t, entry("echo formatted | tee -a {files}"))
	f.shell("echo x >a")
	f.as("fresh", "sub").shell("echo x >b")
	f.as("fresh", "sub").tested("b")
	f.tested("a")
	f.prompt()
	f.as("fresh", "killed").shell("echo x >dir/c")
	f.tested("dir/c")
}

func TestASubagentWhoseFirstCommandNeverEndedIsScanned(t *testing.T) {
	f := inGit(t, entry("true"))
	f.git("worktree", "add", "-q", "--detach", "../apart")
	f.prompt()
	for agent, dir := range map[string]string{"odd_id": ".", "apart": "../apart"} {
		e := f.as("fresh", agent).stopEvent()
		e.Cwd = f.path(dir)
		f.must(drain.Started(f.memory(), e))
	}
	f.write("a", "x")
	f.write("../apart/b", "x")
	f.prompt()
	f.tested("b a")
	f.write("a", "by the user")
	f.tested("")
}
