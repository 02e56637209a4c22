package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// fixture is a folder of testdata/released. It holds a project, what the binary of that
// commit stored for it, and what that binary printed from it. Never update one.
type fixture struct {
	commit string
	root   string // where the project was
	goesOn []step // what only this release's sessions show
}

// step is an event of a stored session, with a part of its answer. "" is silence.
type step struct {
	session string
	sketch  event.Sketch
	want    string
}

func releases() []fixture {
	return []fixture{
		{"41155d3", "/mnt/shop", []step{{"upgrade", call("ls"), "not registered for PreSkillShellCommand"}}},
		{"a01c43e", "/tmp/shop", []step{
			{"held", event.Sketch{Host: "gemini", Event: event.PostToolUse, Tool: event.Bash, Command: "hold"}, "Held for later."},
		}},
	}
}

// releasedSite is a site with a release's project and state.
type releasedSite struct {
	*site
	fixture
}

func eachRelease(t *testing.T, test func(s releasedSite)) {
	for _, r := range releases() {
		t.Run(r.commit, func(t *testing.T) { test(r.moveIn(t)) })
	}
}

// moveIn moves the project and its state to a new place.
func (r fixture) moveIn(t *testing.T) releasedSite {
	s := releasedSite{newSite(t), r}
	s.dir = disk.Resolve(s.dir)
	s.check(os.RemoveAll(s.dir + "/.claude"))
	s.check(os.CopyFS(s.dir, os.DirFS(released+r.commit+"/project")))
	stored := os.DirFS(released + r.commit + "/stored")
	s.check(fs.WalkDir(stored, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text := s.released("stored/" + path)
		switch entry.Name() {
		case "ledger.json":
			text = s.movedLedger("stored/" + filepath.Dir(path))
		case "rules.cache": // binary, so its paths stay; it must be found stale
			text = s.original("stored/" + path)
		}
		return disk.Replace(filepath.Join(s.scopeState(), path), []byte(text), disk.PrivateFile)
	}))
	return s
}

// movedLedger mends a ledger's counts of bytes in a log whose paths have grown, and its digest.
func (s releasedSite) movedLedger(dir string) string {
	const sumKey = `,"sum":"`
	original := s.original(dir + "/ledger.json")
	body, _, sealed := strings.Cut(original, sumKey)
	if sealed && gjson.Get(original, "sum").Str != scope.Hash(body) {
		s.Errorf("%s: the stored digest is not today's", dir)
	}
	log := s.original(dir + "/edits")
	for _, key := range []string{"read", "copied"} {
		count := gjson.Get(original, key)
		moved := strconv.Itoa(len(s.moved(log[:count.Int()])))
		body = strings.Replace(body, `"`+key+`":`+count.Raw, `"`+key+`":`+moved, 1)
	}
	body = s.moved(body)
	if !sealed {
		return body
	}
	return body + sumKey + scope.Hash(body) + `"}`
}

func (s releasedSite) original(name string) string {
	data, err := os.ReadFile(released + s.commit + "/" + name)
	s.check(err)
	return string(data)
}

func (s releasedSite) moved(text string) string { return strings.ReplaceAll(text, s.root, s.dir) }

func (s releasedSite) released(name string) string { return s.moved(s.original(name)) }

// verb requires that a verb succeeds.
func (s *site) verb(args ...string) string {
	s.Helper()
	var warnings strings.Builder
	cmd := exec.Command("hookmux", args...)
	cmd.Dir = s.dir
	cmd.Env = s.env
	cmd.Stderr = &warnings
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
	eachRelease(t, func(s releasedSite) {
		if got := s.verb("trace", "--json"); got != s.released("printed/trace.jsonl") {
			s.Errorf("the trace differs:\n%s", got)
		}
		s.holds("stats", gjson.Parse(s.verb("stats", "--json")), gjson.Parse(s.released("printed/stats.json")))
		labels := s.verb("label", "--review", "--list", "--json")
		s.holds("labels", gjson.Parse(labels), gjson.Parse(s.released("printed/labels.json")))
	})
}

// The export's cursor came with a01c43e.
func TestReleasedExportResumes(t *testing.T) {
	s := releases()[1].moveIn(t)
	if got := s.verb("trace", "--json", "--resume"); got != s.released("printed/resumed.jsonl") {
		t.Errorf("the export differs:\n%s", got)
	}
}

func TestReleasedSessionsGoOn(t *testing.T) {
	eachRelease(t, func(s releasedSite) {
		prompt := event.Sketch{Event: event.UserPromptSubmit, PromptID: "p9", Prompt: "hi"}
		stop := event.Sketch{Event: event.Stop, PromptID: "p1"}
		for _, c := range slices.Concat(s.goesOn, []step{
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
		}) {
			c.sketch.Session = c.session
			got := s.hook(c.sketch).Raw
			if !strings.Contains(got, c.want) || (c.want == "" && got != "") || strings.Contains(got, "damaged") {
				s.Errorf("%s, %s: got %s, want %q", c.session, c.sketch.Event, got, c.want)
			}
		}
		lines := s.traced()
		if files := gjson.Get(lines[len(lines)-1], `rules.#(id=="tests").files`).Raw; files != `["queued.txt"]` {
			s.Errorf("tested %s", files)
		}
	})
}

func TestReleasedLastGoodRulesStayInForce(t *testing.T) {
	eachRelease(t, func(s releasedSite) {
		s.check(os.WriteFile(s.dir+"/.claude/hookmux.yaml", []byte("gates: ["), 0o600))
		if answer := s.hook(call("forbidden")); decision(answer) != "deny" {
			s.Errorf("got %s", answer.Raw)
		}
	})
}

func TestReleasedBackupsRestore(t *testing.T) {
	eachRelease(t, func(s releasedSite) {
		settings := s.dir + "/.claude/settings.json"
		store, err := backup.Open(scope.Scope{Base: s.state}.At(s.dir))
		if err != nil || len(store.Entries(settings)) != 1 {
			s.Fatalf("got %v, %v", store.Entries(settings), err)
		}
		s.verb("uninstall")
		if got, _ := os.ReadFile(settings); string(got) != s.released("printed/settings-before.json") {
			s.Errorf("got %s", got)
		}
	})
}
