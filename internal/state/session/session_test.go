package session

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hookmux/internal/rules/engine"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func TestHistoryComesNewestFirstPastTornLines(t *testing.T) {
	s := Open(t.TempDir(), "s1")
	var want []engine.Entry
	for i := range 50 {
		entry := engine.Entry{Time: time.UnixMicro(int64(i)), Tool: "Bash", Cwd: "/p", Failed: i%2 == 0}
		entry.Command = strings.Repeat("é\n\"", i*i*3)
		must(t, s.Record("", entry))
		_, err := disk.Append(s.Path(journalName("")), []byte("\n{\"v\":1,\"to"))
		must(t, err)
		want = append(want, entry)
	}
	must(t, s.Record("agent", engine.Entry{Tool: "Read"}))
	slices.Reverse(want)
	same := func(got, want engine.Entry) bool {
		want.Offset = got.Offset
		return reflect.DeepEqual(got, want)
	}
	if got := slices.Collect(s.History("")); !slices.EqualFunc(got, want, same) {
		t.Errorf("got %d entries that differ from the %d recorded", len(got), len(want))
	}
}

func TestUpdatesAreNotLost(t *testing.T) {
	state := t.TempDir()
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() {
			s := Open(state, "s1")
			must(t, s.Update("key", func(m *engine.Mark) { m.Count++ }))
			must(t, s.Settle(true))
		})
	}
	group.Wait()
	for range 2 { // the first look changes nothing
		must(t, Open(state, "s1").ReadOnly().Update("key", func(m *engine.Mark) {
			m.Count++
			if m.Count != 21 {
				t.Errorf("counted %d", m.Count-1)
			}
		}))
	}
}

func TestNewerDocumentIsLeftAlone(t *testing.T) {
	s := Open(t.TempDir(), "s1")
	const newer = `{"v":2,"data":7}`
	must(t, disk.Replace(s.Path("doc"), []byte(newer), disk.PrivateFile))
	err := Edit(s, "doc", func(n *int) { *n++ })
	if kept, _ := disk.Read(s.Path("doc"), 100); err == nil || kept != newer {
		t.Errorf("got %v, and the file holds %s", err, kept)
	}
}

func TestIdsCannotLeaveTheStateDirectory(t *testing.T) {
	seen := map[string]bool{}
	for _, id := range []string{"", ".", "..", "../../x", "/etc", "a/b", "ab", "a\x00b", strings.Repeat("x", 5000)} {
		path := Open("/state", id).Path(journalName(id + "/.."))
		inside := paths.Clean(path) == path && paths.Dir(paths.Dir(path)) == "/state/sessions"
		if !inside || len(path) > 200 || seen[path] {
			t.Errorf("%q: got %s", id, path)
		}
		seen[path] = true
	}
}

func TestOnlyIdleSessionsExpire(t *testing.T) {
	state, old := t.TempDir(), time.Now().Add(-Lifetime-time.Hour)
	idle, busy := Open(state, "idle"), Open(state, "busy")
	for _, s := range []*Session{idle, busy} {
		must(t, s.Record("", engine.Entry{}))
		must(t, os.Chtimes(s.dir, old, old))
		must(t, os.Chtimes(s.Path(journalName("")+witnessSuffix), old, old))
	}
	must(t, os.Chtimes(idle.Path(journalName("")), old, old))
	Expire(state, time.Now())
	if disk.Exists(idle.dir) || !disk.Exists(busy.Path(journalName(""))) {
		t.Errorf("idle exists: %v; busy exists: %v", disk.Exists(idle.dir), disk.Exists(busy.dir))
	}
}
