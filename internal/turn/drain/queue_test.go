package drain_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/turn/drain"
)

// hold is a command that waits while the file "hold" exists.
const hold = `echo {files} >>"$RUNS"; touch started; while test -e hold; do sleep 0.01; done`

// begin starts a stop whose command is hold, and returns once that is running.
func (f *fixture) begin(ctx context.Context) (finish func() []drain.Result) {
	done := make(chan []drain.Result, 1)
	go func() { done <- f.stopUntil(ctx) }()
	for !disk.Exists(f.path("started")) && len(done) == 0 {
		time.Sleep(time.Millisecond)
	}
	return func() []drain.Result {
		f.remove("hold")
		return <-done
	}
}

func (f *fixture) state(name string) string {
	return filepath.Join(f.scope.State, "drain", f.session, name)
}

func (f *fixture) appendTo(name, text string) {
	_, err := disk.Append(f.state(name), []byte(text))
	f.must(err)
}

func (f *fixture) carry(eventName, field, value string) {
	f.Helper()
	more := []event.Member{{Name: field, Value: `"` + value + `"`}}
	f.must(drain.Carry(f.scope, f.event(event.Sketch{Event: eventName, More: more})))
}

func TestAnEditDuringADrainWaitsForTheNext(t *testing.T) {
	f := start(t, entry(hold), "a", "b", "c", "hold")
	f.edit("a", "b")
	finish := f.begin(t.Context())
	f.edit("a", "c")
	f.expect(finish(), event.Green)
	f.stop(event.Green)
	f.ran("a b", "a c")
}

func TestAnInterruptedDrainKeepsItsEdits(t *testing.T) {
	f := start(t, entry(hold), "a", "hold")
	f.edit("a")
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	f.holds(f.expect(f.stopUntil(ctx), event.Skipped).Message, "interrupted")
	f.remove("hold")
	if got := f.stop(event.Green); got.Trace.Edits != 1 {
		t.Errorf("result: %+v", got)
	}
}

func TestTheLockIsSharedBySessionsAndScopesButNotByWorktrees(t *testing.T) {
	f := start(t, "drain_wait: 30ms\n"+entry(hold), "a", "b", "hold")
	f.git("init")
	f.git("add", "a")
	f.git("commit", "-m", "first")
	f.git("worktree", "add", "../sibling")
	f.edit("a")
	finish := f.begin(t.Context())

	user := f.as("s2", "")
	user.scope.User, user.scope.State = true, filepath.Join(f.scope.Base, "user")
	user.edit("b")
	f.holds(user.stop(event.Busy).Message, "another drain", "stay queued")
	f.as("s3", "").edit("../sibling/a")
	f.as("s3", "").stop(event.Green)

	f.expect(finish(), event.Green)
	user.stop(event.Green)
	f.ran("a", "a", "b")
}

func TestADamagedQueueCostsOnlyTheDamagedRecord(t *testing.T) {
	f := start(t, entry(record), "a", "b")
	f.edit("a")
	f.appendTo("edits", "\x00\xff junk\n1\t0\t\"\"\t\"/cut/sho")
	f.edit("b")
	f.holds(f.stop(event.Green, event.Error).Message, "damaged")
	f.stop()
	f.appendTo("edits", "junk\n")
	f.stop(event.NoMatch, event.Error)
	f.stop()
	f.ran("a b")
}

func TestADamagedLedgerHasEverythingTestedAgain(t *testing.T) {
	f := start(t, entry(record), "a", "b")
	f.edit("a")
	f.stop(event.Green)
	f.edit("b")
	f.must(os.WriteFile(f.state("ledger.json"), []byte(`{"v":1,"re`), 0o600))
	f.stop(event.Green, event.Error)
	f.stop()
	f.ran("a", "a b")
}

func TestANewerQueueIsRefusedAndLeftAlone(t *testing.T) {
	for file, text := range map[string]string{"edits": "2\tnew\n", "ledger.json": `{"v":2}`} {
		f := start(t, entry(record), "a")
		f.edit("a")
		f.appendTo(file, text)
		f.holds(f.stop(event.Error).Message, "newer hookmux")
		f.stop(event.Error)
		f.ran()
	}
}

func TestClearHandsOnEditsAndDebts(t *testing.T) {
	f := start(t, entry(record), "a", "b", "broken")
	f.edit("a")
	f.stop(event.Red)
	f.edit("b")
	f.carry(event.SessionEnd, "reason", "clear")
	f.as("unrelated", "").carry(event.SessionStart, "source", "startup")
	f.as("unrelated", "").stop()
	f.as("s2", "").carry(event.SessionStart, "source", "clear")
	f.as("s2", "").carry(event.SessionEnd, "reason", "clear")
	f.as("s3", "").carry(event.SessionStart, "source", "clear")
	f.stop()
	f.as("s3", "").stop(event.Red)
	f.ran("a", "a b")
}

func TestClearFollowsItsOwnClientEvenWithoutSessionEnd(t *testing.T) {
	f := start(t, entry(record), "1", "2")
	for _, pid := range []string{"1", "2"} {
		t.Setenv("CLAUDE_PID", pid)
		f.as("old"+pid, "").carry(event.SessionStart, "source", "startup")
		f.as("old"+pid, "").edit(pid)
	}
	t.Setenv("CLAUDE_PID", "1")
	f.as("new", "").carry(event.SessionStart, "source", "clear")
	f.as("new", "").stop(event.Green)
	f.as("old2", "").stop(event.Green)
	f.ran("1", "2")
}

func TestOldQueuesExpire(t *testing.T) {
	f := start(t, entry(record), "a")
	old, live, longAgo := f.as("old", ""), f.as("live", ""), time.Now().AddDate(0, -2, 0)
	old.edit("a")
	live.edit("a")
	for _, path := range []string{old.state("edits"), old.state(""), live.state("")} {
		f.must(os.Chtimes(path, longAgo, longAgo))
	}
	f.carry(event.SessionStart, "source", "startup")
	old.stop()
	live.stop(event.Green)
}

func TestARedRunThatWasNeverAnsweredRunsAgain(t *testing.T) {
	f := start(t, entry(record), "a", "broken")
	f.edit("a")
	results, _ := drain.Run(t.Context(), f.scope, f.set, f.memory(), f.stopEvent())
	f.expect(results, event.Red)
	f.stop(event.Red)
	f.stop()
}

func TestNoHarmToTheQueueLosesAnEdit(t *testing.T) {
	replace := func(name, old, with string) func(*fixture) {
		return func(f *fixture) {
			text, err := os.ReadFile(f.state(name))
			f.must(err)
			f.holds(string(text), old)
			f.must(os.WriteFile(f.state(name), []byte(strings.ReplaceAll(string(text), old, with)), 0o600))
		}
	}
	for name, harm := range map[string]func(*fixture){
		"folder removed": func(f *fixture) { f.must(os.RemoveAll(f.state(".."))) },
		"log removed":    func(f *fixture) { f.must(os.Remove(f.state("edits"))) },
		"log cut":        func(f *fixture) { f.must(os.Truncate(f.state("edits"), 9)) },
		"log garbled":    replace("edits", "fresh", "fr3sh"),
		"copy removed":   func(f *fixture) { f.must(os.RemoveAll(f.scope.State + "/sessions")) },
		"path garbled":   replace("ledger.json", "waits", "wa1ts"),
		"key garbled":    replace("ledger.json", "waiting", "wa1ting"),
		"ledger emptied": func(f *fixture) { f.must(os.WriteFile(f.state("ledger.json"), []byte("{}"), 0o600)) },
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, entry(record), "done", "waits", "fresh", "later")
			f.as("s1", "sub").edit("done")
			f.edit("waits")
			f.as("s1", "sub").stop(event.Green)
			f.edit("fresh")
			harm(f)
			f.edit("later", "later", "later", "later")
			f.holds(strings.Join(f.stopUntil(t.Context())[0].Trace.Files, " "), "waits", "fresh", "later")
			f.stop()
		})
	}
}

func TestAQueueOfTheFirstReleaseOpensWhole(t *testing.T) {
	f := start(t, entry(record), "done", "waits", "owed", "fresh")
	line := func(name string) string { return fmt.Sprintf("\n1\t0\t\"\"\t%+q\n", f.path(name)) }
	f.appendTo("edits", line("done")+line("waits")+line("fresh"))
	f.appendTo("ledger.json", fmt.Sprintf(
		`{"v":1,"read":%d,"waiting":[{"path":%q,"count":1,"end":%[1]d}],`+
			`"debts":[{"root":%[3]q,"entry":"tests","files":[%q]}]}`,
		len(line("done")+line("waits")), f.path("waits"), f.scope.Root, f.path("owed")))
	f.stop(event.Green)
	f.ran("fresh owed waits")
}

func TestTheLossOfBothLogsIsToldOnce(t *testing.T) {
	empty := func(path string) error { return os.Truncate(path, 0) }
	for name, harm := range map[string]func(string) error{"emptied": empty, "removed": os.Remove} {
		for _, history := range []string{"first edit", "after a stop", "before more edits"} {
			t.Run(name+", "+history, func(t *testing.T) {
				f := start(t, entry(record), "a", "b")
				if history == "after a stop" {
					f.edit("b")
					f.stop(event.Green)
				}
				f.edit("a")
				f.must(harm(f.state("edits")))
				f.must(harm(f.memory().Path("edits")))
				if history == "before more edits" {
					f.edit("b", "b", "b")
				}
				results := f.stopUntil(t.Context())
				f.holds(results[len(results)-1].Message, "may be untested")
				f.stop()
				f.edit("a")
				f.stop(event.Green)
			})
		}
	}
}
