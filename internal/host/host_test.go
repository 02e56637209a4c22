package host

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

// recorded returns the payloads that were recorded from a host's real client, by file name.
func recorded(t testing.TB, h Host) map[string]string {
	t.Helper()
	folder := h.Name() + "/testdata"
	if h == Default() {
		folder = "../../testdata/payloads"
	}
	paths, _ := filepath.Glob(folder + "/*.json")
	if len(paths) == 0 {
		t.Fatal("no payloads in", folder)
	}
	payloads := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		payloads[h.Name()+" "+strings.TrimSuffix(filepath.Base(path), ".json")] = string(data)
	}
	return payloads
}

func summary(e *event.Event) string {
	words := []string{e.Name, e.Label() + e.Prompt + e.Reply}
	for _, file := range e.Files {
		words = append(words, [...]string{"names", "reads", "writes", "deletes"}[file.Access], file.Path)
	}
	if e.Class == event.Shell {
		words = append(words, "in", e.Cwd)
	}
	return strings.ReplaceAll(strings.Join(words, " "), "/home/dev/project", ".")
}

func TestRecordedPayloadsAreDescribed(t *testing.T) {
	want := map[string]string{
		"claude PreToolUse-Monitor":     "PreToolUse touch m1 in .",
		"codex PreToolUse-Bash-workdir": "PreToolUse touch here in ./sub",
		"codex PostToolUse-apply_patch-via-shell": "PostToolUse ./sub/viashell2.txt " +
			"writes ./sub/viashell2.txt",
		"codex PreToolUse-apply_patch-multi": "PreToolUse ./new.txt ./old.txt ./gone.txt ./mv.txt ./sub/moved.txt " +
			"writes ./new.txt writes ./old.txt deletes ./gone.txt deletes ./mv.txt writes ./sub/moved.txt",
		"gemini BeforeTool-run_shell_command-dir_path": "PreToolUse echo in sub in ./src",
		"gemini AfterTool-run_shell_command-exit-3":    "PostToolUseFailure echo no; exit 3 in .",
		"gemini AfterTool-replace-found-by-search":     "PostToolUse ./src/deep.txt writes ./src/deep.txt",
		"gemini AfterTool-replace-no-match":            "PostToolUseFailure ./src/deep.txt writes ./src/deep.txt",
		"gemini AfterTool-activate_skill":              "PostToolUse greet",
		"gemini BeforeAgent-with-session-context":      "UserPromptSubmit go",
		"gemini AfterAgent-after-deny":                 "Stop one\ntwo\nthree",

		"copilot PreToolUse-Edit-patch": "PreToolUse ./new.txt ./src/a.txt ./old.txt " +
			"writes ./new.txt writes ./src/a.txt deletes ./old.txt",
		"copilot PreToolUse-Write-relative": "PreToolUse ./rel.txt writes ./rel.txt",
		"copilot PreToolUse-Grep":           "PreToolUse ./src reads ./src",
		"copilot PostToolUse-Bash-exit-3":   "PostToolUseFailure echo no; exit 3 in .",
		"copilot PermissionRequest-bash":    "PermissionRequest echo hi in .",
		"copilot PermissionRequest-edit":    "PermissionRequest ./b.txt writes ./b.txt",
		"copilot SubagentStart":             "SubagentStart ",

		"opencode PostToolUse-bash-workdir": "PostToolUseFailure pwd; exit 3 in ./.claude",
		"opencode PostToolUse-edit-failed":  "PostToolUseFailure ./a.txt writes ./a.txt",
		"opencode PreToolUse-read":          "PreToolUse ./a.txt reads ./a.txt",
		"opencode PreToolUse-task":          "PreToolUse general",
		"opencode SubagentStop":             "SubagentStop Sub done.",
	}
	for _, h := range All {
		for name, payload := range recorded(t, h) {
			e, err := h.Parse(payload, "/home/dev")
			if err != nil || e.Session == "" || e.Host != h.Name() {
				t.Errorf("%s: %+v, %v", name, e, err)
			}
			if got := summary(e); want[name] != "" && got != want[name] {
				t.Errorf("%s: got %q, want %q", name, got, want[name])
			}
			delete(want, name)
		}
	}
	if len(want) > 0 {
		t.Errorf("not recorded: %v", want)
	}
}

func TestCopilotsBashIsPowerShellOnWindows(t *testing.T) {
	call := event.Sketch{Host: "copilot", Event: event.PreToolUse, Tool: event.Bash, Command: "ls"}
	e, err := Stage(&call, "/p", "")
	if err != nil || (e.Dialect == event.PowerShell) != (runtime.GOOS == "windows") {
		t.Errorf("the dialect is %v, %v", e.Dialect, err)
	}
}

func TestASketchMeansTheSameUnderEveryHost(t *testing.T) {
	for _, h := range All {
		for want, s := range map[string]event.Sketch{
			"PreToolUse ls in ./a":           {Event: event.PreToolUse, Tool: event.Bash, Command: "ls", Cwd: "a"},
			"PostToolUseFailure ls in .":     {Event: event.PostToolUseFailure, Tool: event.Bash, Command: "ls"},
			"PreToolUse ./a writes ./a":      {Event: event.PreToolUse, Tool: event.WriteTool, Path: "a", Content: "new\n"},
			"PostToolUse ./b/c writes ./b/c": {Event: event.PostToolUse, Tool: event.EditTool, Path: "b/c", New: "new\n"},
			"UserPromptSubmit Go":            {Event: event.UserPromptSubmit, Prompt: "Go"},
			"Stop Done":                      {Event: event.Stop, Reply: "Done"},
		} {
			e, err := h.Parse(h.Payload(&s, "/home/dev/project"), "")
			if got := summary(e); err != nil || got != want || (e.Writes() && e.Changes()[0].New != "new\n") {
				t.Errorf("%s: got %q, %v; want %q", h.Name(), got, err, want)
			}
		}
	}
}

// Each host reads back what it is told, so its reader and its writer check each other.
func TestNoHostLosesARefusalOrItsWords(t *testing.T) {
	for _, h := range All {
		for name, payload := range recorded(t, h) {
			e, _ := h.Parse(payload, "")
			for _, decision := range []event.Decision{event.Ask, event.Deny} {
				leftToTheUser := decision == event.Ask && (e.Name == event.PermissionRequest || !e.Is(event.BeforeCall))
				if !e.Is(event.CanDeny) || !e.Is(event.Scripted) || leftToTheUser {
					continue
				}
				said := e.Fit(event.Answer{Decision: decision, Reason: "why", Context: "c", Message: "m", Input: "{}"})
				line := string(h.Encode(&said, e))
				read, err := h.Read(&event.Ending{Stdout: line}, e)
				refused := read.Decision == event.Deny || (read.Decision == event.Ask && e.Is(event.CanAsk))
				if err != nil || !strings.Contains(read.Reason+read.Context, "why") || (!refused && !e.Is(event.HasOutput)) {
					t.Errorf("%s: %s is read as %+v, %v", name, line, read, err)
				}
			}
		}
	}
}

func TestScriptsAreReadAsTheirHostReadsThem(t *testing.T) {
	const deny = `"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}`
	for _, c := range []struct {
		host   string
		ending event.Ending
		want   string // the answer's action
	}{
		{"codex", event.Ending{Code: 2, Stderr: "No."}, "deny"},
		{"codex", event.Ending{Code: 2}, "message"},
		{"codex", event.Ending{Code: 1, FailClosed: true}, "deny"},
		{"codex", event.Ending{Stdout: `{"systemMessage":null,` + deny + "}"}, "deny"},
		{"codex", event.Ending{Stdout: "text\n{" + deny + "}"}, ""},
		{"codex", event.Ending{Stdout: `{"hookSpecificOutput":{"permissionDecision":"allow"}}`}, ""},
		{"codex", event.Ending{Stdout: `{"hookSpecificOutput":{"updatedInput":{}}}`}, ""},
		{"codex", event.Ending{Stdout: `{"hookSpecificOutput":{"permissionDecision":"allow","updatedInput":{}}}`}, "rewrite"},
		{"copilot", event.Ending{Code: 2, Stderr: "No."}, "deny"},
		{"copilot", event.Ending{Code: 1}, "deny"},
		{"copilot", event.Ending{Stdout: `{"decision":"block"}`}, "deny"},
		{"copilot", event.Ending{Stdout: `{"permissionDecision":"ask"}`}, "ask"},
		{"copilot", event.Ending{Stdout: `{"type":"progress","message":"m"}` + "\n{" + deny + "}"}, "deny"},
		{"copilot", event.Ending{Stdout: `{"type":"progress","message":"m"}`}, "message"},
		{"copilot", event.Ending{Stdout: "text"}, ""},
		{"copilot", event.Ending{Stdout: `{"hookSpecificOutput":{"updatedInput":{}}}`}, "rewrite"},
		{"gemini", event.Ending{Code: 1, Stdout: `{"decision":"deny","x":null}`}, "deny"},
		{"gemini", event.Ending{Stderr: `{"decision":"block"}`}, "deny"},
		{"gemini", event.Ending{Code: 127, Stderr: "not found"}, "deny"},
		{"gemini", event.Ending{Code: 2, Stdout: "{}"}, ""},
		{"gemini", event.Ending{Code: 1, Stdout: "text"}, "message"},
		{"gemini", event.Ending{Stdout: `{"decision":"ask"}`}, "ask"},
		{"gemini", event.Ending{Stdout: `{"hookSpecificOutput":{"tool_input":{}}}`}, "rewrite"},
	} {
		h, _ := Named(c.host)
		e, _ := h.Parse(h.Payload(&event.Sketch{Event: event.PreToolUse, Tool: event.Bash, Command: "ls"}, "/p"), "")
		if got, _ := h.Read(&c.ending, e); got.Action() != c.want {
			t.Errorf("%s, %+v: got %+v, want %q", c.host, c.ending, got, c.want)
		}
	}
}

func isInvalid(line []byte) bool { return !gjson.ValidBytes(line) }

func FuzzPayload(f *testing.F) {
	for _, h := range All {
		for _, payload := range recorded(f, h) {
			f.Add(payload)
		}
	}
	f.Fuzz(func(t *testing.T, payload string) {
		for _, h := range All {
			e, err := h.Parse(payload, "/home")
			label := e.Label()
			if err != nil {
				continue
			}
			if slices.ContainsFunc(e.Changes(), func(c event.Change) bool { return c.Path == "" }) && e.Is(event.HasTool) {
				t.Errorf("%s: a change of no file", h.Name())
			}
			answer := event.Answer{Decision: event.Deny, Reason: e.Output() + label, Context: e.Prompt, Message: e.Reply}
			if out := h.Encode(&answer, e); slices.ContainsFunc(slices.Collect(bytes.Lines(out)), isInvalid) {
				t.Errorf("%s: invalid answer %s", h.Name(), out)
			}
		}
	})
}

func TestTablesNameWhatTheirHostsImplement(t *testing.T) {
	for _, h := range All {
		_, isGuest := h.(Guest)
		_, completes := h.(Completer)
		if table := h.Table(); isGuest != (table.GuestVariable != "") || completes != table.Completes {
			t.Errorf("%s: a Guest %t, a Completer %t; its table disagrees", h.Name(), isGuest, completes)
		}
	}
}
