package copilot

import (
	"context"
	"errors"
	"os"
	"testing"

	"hookmux/internal/event"
)

func TestAReplyCountsOnlyOnceItsStopIsInTheTranscript(t *testing.T) {
	const (
		said    = `{"type":"assistant.message","data":{"content":"Done."}}` + "\n"
		summary = `{"type":"assistant.message","data":{"content":"So.","toolRequests":` +
			`[{"name":"task_complete","arguments":{"summary":"Done."}}]}}` + "\n"
		prompt  = `{"type":"user.message","data":{"content":"Go."}}` + "\n"
		earlier = `{"type":"hook.start","data":{"hookType":"agentStop","input":{"timestamp":1000}}}` + "\n"
		stop    = `{"type":"hook.start","data":{"hookType":"agentStop","input":{"timestamp":2000}}}` + "\n"
	)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		name, transcript, reply string
		err                     error
	}{
		{"written", prompt + said + stop, "Done.", nil},
		{"in autopilot", prompt + summary + stop, "So.\nDone.", nil},
		{"empty", "", "", errNoReply},
		{"behind", prompt + said + earlier, "", errNoReply},
		{"a turn with no reply", said + earlier + prompt + stop, "", nil},
	} {
		path := t.TempDir() + "/events.jsonl"
		if err := os.WriteFile(path, []byte(c.transcript), 0o600); err != nil {
			t.Fatal(err)
		}
		e, _ := Host{}.Parse(`{"hook_event_name":"Stop","timestamp":"1970-01-01T00:00:02.000Z",`+
			`"transcript_path":`+event.Quote(path)+"}", "")
		err := Host{}.AwaitReply(func() context.Context { return ended }, e)
		if e.Reply != c.reply || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v", c.name, e.Reply, err)
		}
	}
}
