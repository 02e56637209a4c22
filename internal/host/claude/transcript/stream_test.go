package transcript

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host/claude"
	"hookmux/internal/host/past"
	"hookmux/internal/sys/scope"
)

// Lines of a transcript, less what write adds.
func said(message, text, stop string) string {
	return fmt.Sprintf(`"type":"assistant","message":{"id":%q,"content":[{"type":"text","text":%q}],"stop_reason":%s}`,
		message, text, stop)
}

func used(message, id, tool, input string) string {
	return fmt.Sprintf(`"type":"assistant","message":{"id":%q,`+
		`"content":[{"type":"tool_use","id":%q,"name":%q,"input":%s}]}`, message, id, tool, input)
}

func ran(message, id string) string {
	return used(message, id, "Bash", `{"command":`+event.Quote(id)+"}")
}

func typed(text string) string {
	return fmt.Sprintf(`"type":"user","message":{"content":%q}`, text)
}

func answered(id, text string, failed bool) string {
	return fmt.Sprintf(`"type":"user","message":`+
		`{"content":[{"type":"tool_result","tool_use_id":%q,"content":%q,"is_error":%t}]}`, id, text, failed)
}

const ended, unsaid = `"end_turn"`, "null"

// lines gives each line a session, and an id and a time from its position.
func lines(session string, bodies ...string) string {
	var out strings.Builder
	for i, body := range bodies {
		fmt.Fprintf(&out, `{"parentUuid":"u%d","uuid":"u%d","sessionId":%q,"cwd":"/p",`+
			`"timestamp":"2026-01-01T10:%02d:00Z",%s}`+"\n", i, i+1, session, i%60, body)
	}
	return out.String()
}

// open writes files, given as name and text, and returns a stream over them.
func open(t testing.TB, files ...string) *past.Stream {
	t.Helper()
	dir := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		write(t, filepath.Join(dir, pair[0]), pair[1])
	}
	return openPath(t, dir)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func openPath(t testing.TB, path string) *past.Stream {
	t.Helper()
	stream, err := past.Open(Format{}, scope.Scope{}, past.Query{Paths: []string{path}})
	if err != nil {
		t.Fatal(err)
	}
	return stream
}

// story spells a stream's events, less a first start. A copy is in brackets,
// a subagent's event begins with its type, and a continuation ends in +.
func story(s *past.Stream) string {
	var words []string
	for m := range s.All() {
		word := strings.NewReplacer("UserPromptSubmit", "Prompt", "ToolUse", "").Replace(m.Event)
		detail := m.Prompt + m.Reply + m.Tool
		if m.Event == event.SessionStart {
			detail = claude.Rebuild(&m.Sketch, "/", "").Topic
		} else if m.Tool == event.Bash {
			detail = event.InputField(m.Input, "command")
		}
		if word += "(" + detail + ")"; m.Continued {
			word += "+"
		}
		if m.Agent != "" {
			word = m.AgentType + ":" + word
		}
		if m.Repeat {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	return strings.TrimPrefix(strings.Join(words, " "), "SessionStart(startup) ")
}

func wantStory(t *testing.T, s *past.Stream, want string) {
	t.Helper()
	if got := story(s); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestRecordedSessions(t *testing.T) {
	for name, want := range map[string]string{
		"stop-block": "Prompt(Change hello to howdy.) Pre(Read) Pre(Read) Post(Read) Post(Read) " +
			"Pre(Edit) Post(Edit) Pre(git push) Stop(Done.) " +
			"Pre(echo 1 failed; exit 1) PostFailure(echo 1 failed; exit 1) Stop(One test fails.)+",
		"interactive": "Prompt(first) Pre(echo hi) Post(echo hi) Stop(l4) " +
			"Prompt(second) Pre(sleep 3) Post(sleep 3) Prompt(queued) Stop(two) " +
			"Prompt(third) Pre(sleep 9) Prompt(fourth) Pre(echo askme) Post(echo askme) Stop(four)",
		"compaction": "Prompt(Say hello.) Stop(Hello.) PreCompact() SessionStart(compact) PostCompact() " +
			"Prompt(Say goodbye.) Stop(Goodbye.)",
		"subagent": "Prompt(What is in this project?) Pre(Agent) Explore:SubagentStart() " +
			"Explore:Pre(ls) Explore:Post(ls) " +
			"Explore:SubagentStop(a.txt and sub/) Post(Agent) Stop(There is one text file.)",
	} {
		t.Run(name, func(t *testing.T) {
			wantStory(t, openPath(t, "../../../../testdata/transcripts/"+name+extension), want)
		})
	}
}

func TestEvents(t *testing.T) {
	side := func(body string) string { return `"isSidechain":true,` + body }
	for _, c := range []struct {
		name, want string
		lines      []string
	}{
		{"no stop reason", "Pre(a) Post(a) Stop(two) Prompt(next) Stop(three)",
			[]string{said("m1", "one", unsaid), ran("m1", "a"), answered("a", "", false), said("m2", "two", unsaid),
				typed("next"), said("m3", "three", unsaid)}},
		{"text after a call in one message", "Pre(a) Post(a) Prompt(next)",
			[]string{ran("m1", "a"), answered("a", "", false), said("m1", "meanwhile", unsaid), typed("next")}},
		{"empty reply", "Stop()", []string{`"type":"assistant","message":{"content":[],"stop_reason":"end_turn"}`}},
		{"interrupted reply", "Prompt(next)",
			[]string{said("m1", "half", unsaid), typed("[Request interrupted by user]"), typed("next")}},
		{"feedback that is not marked as meta", "Stop(one) Stop(two)+ Prompt(next) Stop(three)",
			[]string{said("m1", "one", unsaid), typed("Stop hook feedback:\nNo."), said("m2", "two", unsaid),
				typed("next"), said("m3", "three", ended)}},
		{"context at a stop", "Stop(one) Stop(two)+", []string{said("m1", "one", ended), said("m2", "two", ended)}},
		{"API error", "StopFailure(API Error: 500)",
			[]string{`"isApiErrorMessage":true,` + said("m1", "API Error: 500", `"stop_sequence"`)}},
		{"the host's filler", "Prompt(go)",
			[]string{typed("go"), `"type":"assistant","message":{"model":"<synthetic>",` +
				`"content":"No response requested.","stop_reason":"stop_sequence"}`}},
		{"invalid input", "Prompt(go)",
			[]string{typed("go"), used("m1", "a", "Read", "{}"),
				answered("a", "<tool_use_error>No.</tool_use_error>", true), used("m2", "b", "Bash", "{}")}},
		{"refusals in words alone", "Pre(a) Pre(b) Pre(c)", []string{
			ran("m1", "a"), answered("a", "The user doesn't want to proceed with this tool use.", true),
			ran("m2", "b"), answered("b", "Bash operation blocked by hook:\n- [x]: no", true),
			ran("m3", "c"), answered("c", "PreToolUse:Bash hook error: no", true)}},
		{"output that reads like a refusal", "Pre(a) PostFailure(a)",
			[]string{ran("m1", "a"), `"permissionDecision":{"decision":"accept"},` +
				answered("a", "Permission to use it", true)}},
		{"commands of one message run in turn", "Pre(a) Post(a) Pre(b) Post(b)",
			[]string{ran("m1", "a"), ran("m1", "b"), answered("a", "", false), answered("b", "", false)}},
		{"a call with no result, a result with no call", "Pre(a)", []string{answered("z", "", false), ran("m1", "a")}},
		{"local commands", "Prompt(/fix 12) UserPromptExpansion(/fix 12)", []string{
			typed("<command-name>/clear</command-name>"),
			typed("<local-command-stdout></local-command-stdout>"),
			typed("<bash-input>ls</bash-input>"),
			typed("<command-message>fix</command-message>\n<command-name>/fix</command-name>\n" +
				"<command-args>12</command-args>")}},
		{"editor context", "Prompt(why?)",
			[]string{`"type":"user","message":{"content":[{"type":"text","text":"<ide_opened_file>a"},` +
				`{"type":"image"},{"type":"text","text":"why?"}]}`}},
		{"refused prompt", "Prompt(secret)",
			[]string{`"type":"system",` +
				`"content":"UserPromptSubmit operation blocked by hook:\nNo.\n\nOriginal prompt: secret"`}},
		{"unknown types", "Prompt(go)", []string{`"message":{"content":"x"},"type":"api-request-blob"`,
			`"type":7,"message":[]`, typed("go")}},
		{"a subagent in the session's own file",
			"Pre(Agent) Plan:SubagentStart() Plan:Pre(a) Plan:Post(a) Plan:SubagentStop(found) Post(Agent) Stop(done)",
			[]string{
				used("m1", "t", "Task", `{"prompt":"look","subagent_type":"Plan"}`), side(typed("look")),
				side(ran("m2", "a")), side(answered("a", "", false)),
				side(said("m3", "found", unsaid)), answered("t", "found", false), said("m4", "done", unsaid)}},
	} {
		t.Run(c.name, func(t *testing.T) { wantStory(t, open(t, "s.jsonl", lines("s", c.lines...)), c.want) })
	}
}

func TestSubagentFileBesideItsSession(t *testing.T) {
	agent := `"isSidechain":true,"agentId":"x",`
	s := open(t,
		"s.jsonl", lines("s", used("m1", "t", "Task", `{"prompt":"look"}`), `"type":"summary"`,
			answered("t", "", false)),
		"agent-x.jsonl", lines("s", agent+typed("look"), agent+said("m2", "found", unsaid)))
	wantStory(t, s,
		"Pre(Agent) general-purpose:SubagentStart() general-purpose:SubagentStop(found) Post(Agent)")
}

func TestCopiedHistoryCountsOnce(t *testing.T) {
	past := []string{typed("one"), ran("m1", "a"), answered("a", "", false), said("m2", "done", ended)}
	s := open(t,
		"a-fork.jsonl", lines("fork", append(slices.Clip(past), typed("two"))...),
		"b.jsonl", lines("first", past...),
		"c-backup.jsonl", lines("first", past...))
	copied := "[Prompt(one)] [Pre(a)] [Post(a)] [Stop(done)] "
	wantStory(t, s,
		"Prompt(one) Pre(a) Post(a) Stop(done) "+copied+copied+"SessionStart(fork) Prompt(two)")
	if s.Summary.Sessions != 2 || s.Summary.Repeated != 8 {
		t.Errorf("summary %+v, want 2 sessions and 8 repeats", s.Summary)
	}
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	clean := lines("s", typed("go"), ran("m1", "a"), answered("a", strings.Repeat("long ", 1<<20), false),
		said("m2", "done", ended))
	for name, text := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines":      strings.ReplaceAll(clean, "\n", "\n \n"),
		"no final newline": strings.TrimSpace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, "é s.jsonl", text)
			wantStory(t, s, "Prompt(go) Pre(a) Post(a) Stop(done)")
			if s.Summary.Unreadable != 0 || s.Summary.Bytes != int64(len(text)) {
				t.Errorf("summary %+v of %d bytes", s.Summary, len(text))
			}
		})
	}
}

func TestUnreadableLines(t *testing.T) {
	const filler = 5000 // lines, so that the faults lie beyond the first chunk
	s := open(t, "s.jsonl", strings.Repeat(`{"type":"mode","mode":"a line that says nothing about events"}`+"\n",
		filler)+
		"[1]\n"+`{"a":`+strings.Repeat("[", 1e6)+"\n"+lines("s", `"type":"user"`,
		typed("go"))+`{"type":"user","message":{"content":"cut`)
	wantStory(t, s, "Prompt(go)")
	var got []string
	for _, p := range s.Summary.Problems {
		got = append(got, fmt.Sprint(p.Line-filler, " ", p.Cause))
	}
	want := []string{"1 not a JSON object", "2 nested too deeply", "3 the message has no content",
		"5 not valid JSON, or cut short"}
	if !slices.Equal(got, want) || s.Summary.Unreadable != len(want) {
		t.Errorf("%d problems: %q, want %q", s.Summary.Unreadable, got, want)
	}
}

func TestEachSplitsJoinedFiles(t *testing.T) {
	const sessions = 300
	var text strings.Builder
	for i := range sessions {
		id := fmt.Sprint("s", i)
		text.WriteString(strings.Replace(lines(id, typed(id), said(id, id, ended)), `"u0"`, "null", 1))
	}
	var whole atomic.Int64
	open(t, "all.jsonl", text.String()).Each(func(moments iter.Seq[*past.Moment]) {
		if all := slices.Collect(moments); len(all) == 3 && all[1].Prompt == all[2].Reply {
			whole.Add(1)
		}
	})
	if whole.Load() != sessions {
		t.Errorf("%d whole conversations, want %d", whole.Load(), sessions)
	}
}

func TestStoppingEarly(t *testing.T) {
	s := open(t, "s.jsonl", lines("s", slices.Repeat([]string{typed("go")}, 50_000)...))
	for range s.All() {
		break
	}
	if s.Summary.Bytes >= s.Bytes {
		t.Errorf("read all %d bytes for one moment", s.Summary.Bytes)
	}
}

func TestRunsAreRecordedOnce(t *testing.T) {
	s := open(t, "s.jsonl", lines("s",
		said("m1", "done", unsaid),
		`"type":"progress","toolUseID":"x","data":{"type":"hook_progress","hookEvent":"Stop","command":"lint"}`,
		`"type":"progress","toolUseID":"x","data":{"type":"hook_progress","hookEvent":"Stop","command":"callback"}`,
		`"type":"attachment","attachment":{"type":"hook_non_blocking_error","toolUseID":"x",`+
			`"hookEvent":"Stop","command":"lint","durationMs":7}`,
		`"type":"system","subtype":"stop_hook_summary","toolUseID":"x",`+
			`"hookInfos":[{"command":"lint","durationMs":7},{"command":"test"}],"hookErrors":["[test]: red"]`,
		`"type":"system","content":"\u001b[1mPostToolUse:Edit\u001b[22m [fmt [x]] completed successfully"`,
		`"type":"attachment","attachment":{"type":"hook_cancelled",`+
			`"hookEvent":"PreToolUse","command":"slow","timedOut":true}`))
	s.Records = true
	var got []past.Run
	for m := range s.All() {
		if m.Run != nil {
			got = append(got, *m.Run)
		}
	}
	want := []past.Run{
		{Event: "Stop", Command: "lint", Duration: 7e6, Timed: true, Failed: true},
		{Event: "Stop", Command: "test", Blocked: true},
		{Event: "PostToolUse", Command: "fmt [x]"},
		{Event: "PreToolUse", Command: "slow", TimedOut: true},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAForkWithIDsOfItsOwnIsStillACopy(t *testing.T) {
	fork := `{"uuid":"new","forkedFrom":{"sessionId":"a","messageUuid":"u1"},"timestamp":"2026-01-02T00:00:00Z",` +
		typed("go") + "}"
	s := open(t, "a.jsonl", lines("a", typed("go")), "b.jsonl", fork)
	if story(s); s.Summary.Repeated != 1 {
		t.Errorf("%+v", s.Summary)
	}
}

func TestItsFolderMarksASubagent(t *testing.T) {
	s := open(t, "a.jsonl", lines("a", typed("go")), "a/subagents/agent-1.jsonl",
		lines("a", typed("look"), said("m", "found", ended)))
	if got := story(s); !strings.Contains(got, "SubagentStop(found)") || s.Summary.Sessions != 1 {
		t.Errorf("%s in %+v", got, s.Summary)
	}
}
