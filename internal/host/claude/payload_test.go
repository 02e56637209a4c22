package claude

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

func recorded(t testing.TB) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("../../../testdata/payloads/*.json")
	payloads := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		payloads[strings.TrimSuffix(filepath.Base(path), ".json")] = string(data)
	}
	if len(payloads) == 0 {
		t.Fatal("no recorded payloads")
	}
	return payloads
}

func parse(raw string) (*event.Event, error) { return Host{}.Parse(raw, "/home/dev") }

func TestRecordedPayloadsFitTheTable(t *testing.T) {
	for name, payload := range recorded(t) {
		e, err := parse("\uFEFF" + payload + "\r\n")
		if want, _, _ := strings.Cut(name, "-"); err != nil || e.Name != want || e.Session == "" {
			t.Errorf("%s: got event %q, session %q, error %v", name, e.Name, e.Session, err)
			continue
		}
		if _, known := event.Lookup(e.Name); !known {
			t.Errorf("%s: not in the table", name)
		}
		if e.Compacting != (name == "SubagentStop-compaction") {
			t.Errorf("%s: Compacting is %v", name, e.Compacting)
		}
		if row, _ := table.Row(e.Kind); row.Subject != "" && !gjson.Get(payload, row.Subject).Exists() {
			t.Errorf("%s: no field %s for the matcher", name, e.Subject)
		}
	}
}

func TestBadPayloadsNameTheirFault(t *testing.T) {
	const head = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":`
	for payload, want := range map[string]string{
		" \n":                         "empty",
		"[1]":                         "not a JSON object",
		"{}":                          "names no event",
		head + `{"command":"ls`:       "cut short",
		head + `{"command":"ls"}} {}`: "not valid JSON",
		head + `null}`:                "lacks the tool's name or input",
		head + `{"command":["ls"]}}`:  "lacks the command",
	} {
		if _, err := parse(payload); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", payload, err, want)
		}
	}
	e, err := parse(head + strings.Repeat("[", 1<<20))
	if !errors.Is(err, event.ErrLimit) || e.Name != event.PreToolUse {
		t.Errorf("deep nesting: got event %q, error %v", e.Name, err)
	}
}

func TestLoneSurrogateIsReplaced(t *testing.T) {
	for _, escaped := range []string{`\ud83d; rm x`, `\ud83d\u003b rm x`, `\udc00; rm x`} {
		e, err := parse(`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"echo ` + escaped + `"}}`)
		if want := "echo \uFFFD; rm x"; err != nil || e.Command != want {
			t.Errorf("%s: got %q, %v; want %q", escaped, e.Command, err, want)
		}
	}
}

func TestWithInputKeepsTheRest(t *testing.T) {
	e, _ := parse(recorded(t)["PreToolUse-Bash"])
	got := e.WithInput(event.SetField(e.Input, "command", `"true"`))
	if got.Command != "true" || got.ToolUseID != e.ToolUseID || !gjson.Valid(got.Raw) {
		t.Errorf("got %+v", got)
	}
}

func TestShellEditsComeFromTheDiff(t *testing.T) {
	e, _ := parse(recorded(t)["PostToolUse-Bash-editdiff"])
	if got := e.ShellEdits; len(got) == 0 || slices.ContainsFunc(got, func(p string) bool { return !filepath.IsAbs(p) }) {
		t.Errorf("got %q", got)
	}
}
