package transcript

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
)

// Whatever a file holds, each event is one that the hook could have read, and
// the short way to it gives what the long way does.
func FuzzStream(f *testing.F) {
	recorded, _ := filepath.Glob("../../../../testdata/transcripts/*" + extension)
	for _, path := range recorded {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Add(lines("s", used("m", "a", "Write", `{"file_path":"../x"}`), answered("a", "", false),
		said("n", "done", unsaid)))
	f.Fuzz(func(t *testing.T, text string) {
		s := open(t, "s.jsonl", text)
		s.Records = true
		for m := range s.All() {
			if m.Record() {
				continue
			}
			live, err := claude.Host{}.Parse(claude.Host{}.Payload(&m.Sketch, "/p"), "")
			if err != nil || !s.Format.Shows(m.Event) || m.Line < 1 || m.Line > s.Summary.Lines {
				t.Fatalf("line %d gives %s: %v", m.Line, live.Raw, err)
			}
			if got, want := seenOf(claude.Outline(&m.Sketch, "/p", "")), seenOf(live); !reflect.DeepEqual(got, want) &&
				strings.ToValidUTF8(text, "") == text {
				t.Fatalf("line %d: outline %q, payload %q", m.Line, got, want)
			}
		}
		if s.Summary.Bytes != int64(len(text)) {
			t.Fatalf("read %d of %d bytes", s.Summary.Bytes, len(text))
		}
	})
}

func seenOf(e *event.Event) []string {
	seen := []string{e.Name, e.Session, e.PromptID, e.Agent, e.AgentType, e.Cwd, e.PermissionMode, e.Tool, e.ToolUseID,
		e.Input, e.Command, e.Path}
	for _, name := range [...]string{"tool_input.command", "tool_input.file_path", "tool_input.edits.0"} {
		value, _ := e.Field(name)
		seen = append(seen, value)
	}
	if e.Is(event.HasOutput) {
		seen = append(seen, e.Output())
	}
	return seen
}

func FuzzScanner(f *testing.F) {
	for _, seed := range []string{
		`{}`, ` {"a" : [1, -0.5e+3, true, false, null, {"b": []}]} `,
		`"twelve bytes\n and é \ud83d \/ on"`,
		`{"a":1,}`, `[1,]`, `[1 2]`, `{"a" 1}`, `{1:2}`,
		`"\x"`, `"\u12"`, `"\u12g4 and more"`,
		"\"a long text with a \t in it\"", `"open`, `"\`, `01`, `1.`, `-`,
		`tru`, `nulll`, `{}{}`, "{}\x00", ``, `[[]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := scanner{text: text}
		got := s.string()
		s.end()
		if valid := !event.TooDeep(text) && gjson.Valid(text); valid != (s.fault == "") {
			t.Fatalf("valid is %t, but the fault is %q", valid, s.fault)
		}
		if want := gjson.Parse(text).Str; s.fault == "" && got != want {
			t.Fatalf("read %q, want %q", got, want)
		}
	})
}
