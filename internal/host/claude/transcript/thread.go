package transcript

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
)

// thread follows one agent through its lines.
type thread struct {
	*reader
	agent, agentType string // "" on the main thread
	start            string
	opening          bool // the next moment opens a conversation

	// What the latest line that had them said.
	sessionID, promptID, cwd, mode string

	begun   bool // a subagent has had its prompt
	started bool // a session start has been shown, and nothing has been said since

	message   string  // the id of the assistant's latest message
	calling   bool    // which called a tool
	stop      *moment // or else may prove to be the end of the turn
	finished  bool    // and says itself that it is
	continued bool    // this turn has had a stop

	calls    []*openCall
	shellCwd string // where the last call left the shell, for the calls that wait behind it
	runs     []pendingRun
}

func (t *thread) read(e *entry) {
	t.sessionID = cmp.Or(e.session, t.sessionID)
	t.cwd = cmp.Or(e.cwd, t.cwd)
	t.start = cmp.Or(t.start, t.cwd)
	switch e.kind {
	case "assistant":
		t.assistant(e)
	case "user":
		t.user(e)
	case "system":
		t.system(e)
	default:
		t.attachment(e)
	}
}

// moment returns an event at a line. detail tells it from others of its kind there.
func (t *thread) moment(e *entry, eventName, detail string) *moment {
	return &moment{Moment: past.Moment{
		Sketch: event.Sketch{
			Event: eventName, Session: t.sessionID, PromptID: t.promptID, Cwd: t.cwd, PermissionMode: t.mode,
			Agent: t.agent, AgentType: t.agentType, Transcript: t.session.transcript,
		},
		Place: past.Place{File: t.Path, Line: e.line}, Time: e.time, Start: t.start,
		Key: past.Identify(e.id(), eventName, detail),
	}}
}

func (t *thread) emit(m *moment) {
	m.Opens = t.opening
	t.opening = false
	t.ready = append(t.ready, m)
}

func (t *thread) end() {
	t.confirmStop()
	t.abandonCalls()
	t.flushRuns()
}

func (t *thread) assistant(e *entry) {
	if e.apiError {
		t.failStop(e)
	}
	if e.apiError || e.synthetic {
		return
	}
	t.begin(e, "")
	if e.message != t.message || e.message == "" {
		t.nextMessage(e)
	}
	reply := ""
	said := 0
	for i := range e.blocks {
		switch b := &e.blocks[i]; b.kind {
		case "text":
			reply = b.text
			said += utf8.RuneCountInString(b.text)
		case "tool_use":
			t.calling = true
			t.call(e, b)
		}
	}
	if said > 0 && t.Records {
		record := t.moment(e, "", reply)
		record.Said = said
		record.Continued = t.continued
		t.emit(record)
	}
	t.proposeStop(e, reply, said)
}

func (t *thread) nextMessage(e *entry) {
	if t.finished {
		t.confirmStop() // a hook's context restarted the model
	}
	t.announceCalls()
	t.flushRuns()
	t.message = e.message
	t.calling = false
	t.stop = nil
	t.started = false
}

// proposeStop notes that the turn ends here unless a later line says otherwise.
// Many clients write no stop_reason, and others repeat it on each line of a message.
func (t *thread) proposeStop(e *entry, reply string, said int) {
	t.finished = e.stopReason == "end_turn" || e.stopReason == "stop_sequence"
	if t.calling || e.stopReason == "tool_use" {
		t.stop = nil
		t.finished = false
		return
	}
	if t.stop != nil {
		reply = cmp.Or(reply, t.stop.Reply)
		said += t.stop.Said
	}
	if reply == "" && !t.finished {
		return
	}
	eventName := event.Stop
	if t.agent != "" {
		eventName = event.SubagentStop
	}
	t.stop = t.moment(e, eventName, reply)
	t.stop.Reply = strings.TrimSpace(reply)
	t.stop.Said = said
	t.stop.Continued = t.continued
	if t.subagent {
		t.stop.Set("agent_transcript_path", t.Path)
	}
}

func (t *thread) confirmStop() {
	if t.stop != nil {
		t.announceCalls()
		t.emit(t.stop)
		t.stop = nil
		t.finished = false
		t.continued = true
	}
}

func (t *thread) failStop(e *entry) {
	if t.finished {
		t.confirmStop()
	}
	t.stop = nil
	if t.agent == "" {
		m := t.moment(e, event.StopFailure, "")
		m.Reply = e.text()
		m.Set("error", cmp.Or(e.get("error").Str, "unknown"))
		t.emit(m)
	}
}

func (t *thread) system(e *entry) {
	switch e.subtype {
	case "stop_hook_summary":
		t.confirmStop()
		t.recordSummary(e)
	case "turn_duration":
		t.confirmStop()
		t.continued = false
	case "compact_boundary":
		t.compact(e)
	default:
		content := e.get("content").Str
		_, prompt, ok := strings.Cut(content, "\n\nOriginal prompt: ")
		if ok && strings.HasPrefix(content, event.UserPromptSubmit) {
			t.confirmStop()
			t.prompt(e, prompt).Joined = true // a hook refused it
			t.record(e, e.id(), past.Run{Event: event.UserPromptSubmit, Blocked: true})
		} else {
			t.recordNotice(e, content)
		}
	}
}

func (t *thread) compact(e *entry) {
	if t.agent != "" {
		return
	}
	t.confirmStop()
	m := t.moment(e, past.PreCompact, "")
	m.Set("trigger", e.get("compactMetadata.trigger").Str)
	t.emit(m)
	t.started = false
	t.startSession(e, "compact")
}

// startSession shows a start that the file records. The first start of a
// session needs no record: Stream adds it.
func (t *thread) startSession(e *entry, source string) {
	if t.started || t.agent != "" {
		return
	}
	t.confirmStop()
	m := t.moment(e, event.SessionStart, "")
	m.Set("source", source)
	t.emit(m)
	t.started = true
}

func (t *thread) attachment(e *entry) {
	kind := gjson.Get(e.detail, "type").Str
	switch {
	case kind == "queued_command" && t.agent == "":
		prompt := block{content: gjson.Get(e.detail, "prompt").Raw}
		t.prompt(e, prompt.output()).Joined = true
	case strings.HasPrefix(kind, "hook_"):
		hook := gjson.Get(e.detail, "hookName").Str
		if source, ok := strings.CutPrefix(hook, event.SessionStart+":"); ok {
			t.startSession(e, source)
		}
		t.recordAttachment(e, kind)
	}
}
