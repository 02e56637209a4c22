package session

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/internal/rules/engine"
	"hookmux/internal/sys/disk"
)

// count adds one to a mark, and returns what it then is.
func count(t *testing.T, s *Session) (n int) {
	t.Helper()
	must(t, s.Update("rule:key", func(m *engine.Mark) {
		m.Count++
		n = m.Count
	}))
	return n
}

func TestAChangeStandsWhileItsCallRunsAndOnceItHasAnswered(t *testing.T) {
	state := t.TempDir()
	dying, answering, refunded := Open(state, "s1"), Open(state, "s1"), Open(state, "s1")
	if got := []int{count(t, dying), count(t, answering), count(t, refunded)}; !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("calls that run side by side counted %v", got)
	}
	must(t, dying.Settle(false))
	must(t, answering.Settle(true))
	refunded.Refund("rule")
	must(t, refunded.Settle(true))
	last := Open(state, "s1")
	if n := count(t, last); n != 2 {
		t.Errorf("counted %d after one answered call", n)
	}
	files, err := os.ReadDir(last.dir)
	must(t, err)
	if len(files) != 4 { // the lock, the mark, its witness and the last claim
		t.Errorf("claims are left behind: %v", files)
	}
	must(t, last.Settle(false))
}

func TestFirstIsSpentByAnAnswer(t *testing.T) {
	state := t.TempDir()
	for i, answered := range []bool{false, true} {
		s := Open(state, "s1")
		if !s.First("subject") || s.First("subject") || Open(state, "s1").First("subject") {
			t.Errorf("call %d was not the only one to be first", i)
		}
		must(t, s.Settle(answered))
	}
	if Open(state, "s1").First("subject") {
		t.Error("it is told again")
	}
}

func TestAStagedDocumentWaitsForTheAnswer(t *testing.T) {
	state := t.TempDir()
	for answered, want := range map[bool]int{false: 0, true: 7} {
		s := Open(state, strings.Repeat("s", want+1))
		must(t, s.Locked(func() error { return Stage(s, "doc", 7) }))
		must(t, s.Settle(answered))
		if got, err := Load[int](s, "doc"); got != want || err != nil {
			t.Errorf("answered %v: got %d, %v", answered, got, err)
		}
	}
}

func TestDamageIsReportedUntilACallHasAnswered(t *testing.T) {
	for name, damage := range map[string]func(path string) error{
		"deleted": os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"cut":     func(path string) error { return os.Truncate(path, 9) },
		"other":   func(path string) error { return os.WriteFile(path, []byte("nul"), 0o600) },
	} {
		for _, file := range []string{"doc", journalName("")} {
			state := t.TempDir()
			use := func() *Session {
				s := Open(state, "s1")
				must(t, Edit(s, "doc", func(n *int) { *n++ }))
				_ = slices.Collect(s.History(""))
				must(t, s.Record("", engine.Entry{Time: time.Now()}))
				return s
			}
			must(t, damage(use().Path(file)))
			for i, call := range []struct{ earlier, answered, want bool }{
				{false, false, true}, {false, true, false}, {true, true, true}, {true, true, false},
			} {
				s := use()
				if got := s.Damage(call.earlier); slices.Equal(got, []string{s.Path(file)}) != call.want {
					t.Errorf("%s %s, call %d: got %v", name, file, i, got)
				}
				must(t, s.Settle(call.answered))
			}
		}
	}
}

func TestAJournalCutBetweenTwoLinesIsReported(t *testing.T) {
	s := Open(t.TempDir(), "s1")
	must(t, s.Record("", engine.Entry{}))
	first := s.size(journalName(""))
	must(t, s.Record("", engine.Entry{}))
	must(t, os.Truncate(s.Path(journalName("")), first))
	if left := slices.Collect(s.History("")); len(left) != 1 || s.Damage(false) == nil {
		t.Errorf("%d entries are left, and no damage is reported", len(left))
	}
}

func TestOnlyUnreportedEditsThatHappenedAreQueued(t *testing.T) {
	s, dir := Open(t.TempDir(), "s1"), t.TempDir()
	for _, name := range []string{"reported", "lost", "refused", "running"} {
		must(t, s.Expect(name, name, []string{dir + "/" + name}))
		if name != "refused" {
			must(t, os.WriteFile(dir+"/"+name, nil, 0o600))
		}
	}
	s.Reported("reported")
	must(t, disk.Touch(s.expectedPath("garbled")))
	var queued []string
	queue := func(paths []string) error {
		queued = append(queued, paths...)
		return nil
	}
	for _, want := range []int{1, 0} {
		unknown, err := s.Unreported(func(agent string) bool { return agent != "running" }, queue)
		must(t, errors.Join(err, s.Settle(true)))
		if !slices.Equal(queued, []string{dir + "/lost"}) || unknown != want {
			t.Errorf("queued %v, and %d are unknown", queued, unknown)
		}
	}
}
