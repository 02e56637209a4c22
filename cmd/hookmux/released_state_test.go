package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// releasedState holds a project, what release 0.1 stored for it, and what that
// release printed from it. The project was at releasedRoot.
const (
	releasedState = "../../testdata/released/state/"
	releasedRoot  = "/mnt/shop"
)

// releasedSite moves the project and its state to a new place.
func releasedSite(t *testing.T) *site {
	s := newSite(t)
	s.dir = disk.Resolve(s.dir)
	s.check(os.RemoveAll(s.dir + "/.claude"))
	s.check(os.CopyFS(s.dir, os.DirFS(releasedState+"project")))
	stored := os.DirFS(releasedState + "stored")
	s.check(fs.WalkDir(stored, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text := s.released("stored/" + path)
		if entry.Name() == "ledger.json" { // it counts the bytes of a log whose paths have grown
			read := gjson.Get(text, "read")
			log, _ := fs.ReadFile(stored, filepath.Dir(path)+"/edits")
			moved := strings.ReplaceAll(string(log[:read.Int()]), releasedRoot, s.dir)
			text = strings.Replace(text, `"read":`+read.Raw, `"read":`+strconv.Itoa(len(moved)), 1)
		}
		return disk.Replace(filepath.Join(s.scopeState(), path), []byte(text), disk.PrivateFile)
	}))
	return s
}

func (s *site) released(name string) string {
	data, err := os.ReadFile(releasedState + name)
	s.check(err)
	return strings.ReplaceAll(string(data), releasedRoot, s.dir)
}

// verb requires that a verb succeeds.
func (s *site) verb(args ...string) string {
	s.Helper()
	var warnings strings.Builder
	cmd := exec.Command("hookmux", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = s.dir, s.env, &warnings
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("%s: %v: %s", cmd, err, &warnings)
	}
	return string(out)
}

// holds requires that got has every value of want, in the same place.
func (s *site) holds(path string, got, want gjson.Result) {
	if !want.IsObject() && !want.IsArray() {
		if got.Raw != want.Raw {
			s.Errorf("%s: got %s, want %s", path, got.Raw, want.Raw)
		}
		return
	}
	want.ForEach(func(key, value gjson.Result) bool {
		s.holds(path+"."+key.String(), got.Get(gjson.Escape(key.String())), value)
		return true
	})
}

func TestReleasedEvidenceOpensWhole(t *testing.T) {
	s := releasedSite(t)
	if got := s.verb("trace", "--json"); got != s.released("printed/trace.jsonl") {
		t.Errorf("the trace differs:\n%s", got)
	}
	s.holds("stats", gjson.Parse(s.verb("stats", "--json")), gjson.Parse(s.released("printed/stats.json")))
	labels := s.verb("label", "--review", "--list", "--json")
	s.holds("labels", gjson.Parse(labels), gjson.Parse(s.released("printed/labels.json")))
}

func TestReleasedSessionsGoOn(t *testing.T) {
	s := releasedSite(t)
	prompt := event.Sketch{Event: event.UserPromptSubmit, PromptID: "p9", Prompt: "hi"}
	stop := event.Sketch{Event: event.Stop, PromptID: "p1"}
	for _, c := range []struct {
		session string
		sketch  event.Sketch
		want    string // "" is silence
	}{
		{"upgrade", call("ls"), "not registered for PreSkillShellCommand"},
		{"rules", call("risky"), ""},
		{"rules", call("again"), "The third time."},
		{"rules", call("failing"), ""},
		{"rules", call("publish"), "Tainted."},
		{"notes", prompt, "A note one."},
		{"waiting", prompt, "A note two."},
		{"red", stop, "When it last ran: tests failed"},
		{"red", event.Sketch{Event: event.PostToolUse, Tool: "Write", Path: "tested.txt"}, ""},
		{"red", stop, "red.txt:bad"},
		{"red", event.Sketch{Event: event.PostToolUse, Tool: "Write", Path: "tested.txt"}, ""},
		{"red", stop, "the Stop budget is spent"},
		{"queue", stop, "queued.txt:bad"},
	} {
		c.sketch.Session = c.session
		got := s.hook(c.sketch).Raw
		if !strings.Contains(got, c.want) || (c.want == "" && got != "") || strings.Contains(got, "damaged") {
			t.Errorf("%s, %s: got %s, want %q", c.session, c.sketch.Event, got, c.want)
		}
	}
	lines := s.traced()
	if files := gjson.Get(lines[len(lines)-1], `rules.#(id=="tests").files`).Raw; files != `["queued.txt"]` {
		t.Errorf("tested %s", files)
	}
}

func TestReleasedLastGoodRulesStayInForce(t *testing.T) {
	s := releasedSite(t)
	s.check(os.WriteFile(s.dir+"/.claude/hookmux.yaml", []byte("gates: ["), 0o600))
	if answer := s.hook(call("forbidden")); decision(answer) != "deny" {
		t.Errorf("got %s", answer.Raw)
	}
}

func TestReleasedBackupsRestore(t *testing.T) {
	s := releasedSite(t)
	settings := s.dir + "/.claude/settings.json"
	store, err := backup.Open(scope.Scope{Base: s.state}.At(s.dir))
	if err != nil || len(store.Entries(settings)) != 1 {
		t.Fatalf("got %v, %v", store.Entries(settings), err)
	}
	s.verb("uninstall")
	if got, _ := os.ReadFile(settings); string(got) != s.released("printed/settings-before.json") {
		t.Errorf("got %s", got)
	}
}
