package transcript

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
)

// pendingRun is a hook's run of which more records may follow: one run can
// leave a progress line, an attachment and a row in a summary.
type pendingRun struct {
	occasion string // the host's id for the event
	*moment
}

// record adds what one line knows of a run.
func (t *thread) record(e *entry, occasion string, run past.Run) {
	if !t.Records || run.Command == "callback" { // the client's own, in-process hooks
		return
	}
	const window = 64 // the records of one event are close together
	recent := t.runs[max(len(t.runs)-window, 0):]
	at := slices.IndexFunc(recent, func(p pendingRun) bool {
		sameHook := p.Run.Event == run.Event && p.Run.Command == run.Command
		return sameHook && occasion != "" && p.occasion == occasion
	})
	if at < 0 {
		m := t.moment(e, "", run.Event+run.Command)
		m.Run = &run
		m.Key = past.Identify(cmp.Or(occasion, e.id()), run.Event, "run "+run.Command)
		t.runs = append(t.runs, pendingRun{occasion: occasion, moment: m})
		return
	}
	old := recent[at].Run
	old.Duration = max(old.Duration, run.Duration)
	old.Timed = old.Timed || run.Timed
	old.Failed = old.Failed || run.Failed
	old.TimedOut = old.TimedOut || run.TimedOut
	old.Blocked = old.Blocked || run.Blocked
	old.Answered = old.Answered || run.Answered
}

func (t *thread) flushRuns() {
	for _, run := range t.runs {
		t.emit(run.moment)
	}
	t.runs = nil
}

func timed(run past.Run, record gjson.Result) past.Run {
	took := record.Get("durationMs")
	run.Duration = time.Duration(max(took.Float(), 0) * float64(time.Millisecond))
	run.Timed = took.Type == gjson.Number
	return run
}

func (t *thread) recordAttachment(e *entry, kind string) {
	if !t.Records {
		return
	}
	detail := gjson.Parse(e.detail)
	run := past.Run{Event: detail.Get("hookEvent").Str, Command: detail.Get("command").Str}
	run = timed(run, detail)
	switch kind {
	case "hook_progress":
	case "hook_success":
		run.Answered = answers(run.Event, detail.Get("stdout").Str)
	case "hook_non_blocking_error", "hook_error_during_execution":
		run.Failed = true
	case "hook_cancelled": // or the user pressed Esc
		run.TimedOut = detail.Get("timedOut").Bool()
	case "hook_blocking_error":
		run.Blocked = true
		run.Command = detail.Get("blockingError.command").Str
	default:
		return // what a run said, which has a record of its own
	}
	t.record(e, cmp.Or(detail.Get("toolUseID").Str, e.get("toolUseID").Str), run)
}

// answers reports whether what a hook printed asks anything of the client.
func answers(eventName, stdout string) (asks bool) {
	stdout = strings.TrimSpace(stdout)
	if !strings.HasPrefix(stdout, "{") {
		return stdout != "" && (eventName == event.UserPromptSubmit || eventName == event.SessionStart)
	}
	gjson.Parse(stdout).ForEach(func(key, value gjson.Result) bool {
		asks = key.Str != "suppressOutput" && (key.Str != "continue" || value.Type != gjson.True)
		return !asks
	})
	return asks
}

func (t *thread) recordSummary(e *entry) {
	if !t.Records {
		return
	}
	eventName := event.Stop
	if t.agent != "" {
		eventName = event.SubagentStop
	}
	hooks := e.get("hookInfos").Array()
	faults := e.get("hookErrors").Array()
	for _, hook := range hooks {
		run := timed(past.Run{Event: eventName, Command: hook.Get("command").Str}, hook)
		for _, fault := range faults {
			run.Blocked = run.Blocked || strings.HasPrefix(fault.Str, "["+run.Command+"]: ")
			if len(hooks) == 1 && strings.HasPrefix(fault.Str, "Failed with non-blocking") {
				run.Failed = true
			}
		}
		t.record(e, e.get("toolUseID").Str, run)
	}
}

// recordRefusal reads "PreToolUse:Bash hook error: [COMMAND]: why". A hook that
// refuses in JSON is not named.
func (t *thread) recordRefusal(e *entry, call, message string) {
	_, why, ok := strings.Cut(message, " hook error: ")
	if !ok || !strings.HasPrefix(message, event.PreToolUse+":") {
		return
	}
	run := past.Run{Event: event.PreToolUse, Blocked: true}
	if command, _, ok := strings.Cut(why, "]: "); ok && strings.HasPrefix(command, "[") {
		run.Command = command[1:]
	}
	t.record(e, call, run)
}

// recordNotice reads the line in which a 1.0 client told the user of a run:
// "PostToolUse:Edit [COMMAND] completed successfully", with the first word in bold.
func (t *thread) recordNotice(e *entry, content string) {
	name, rest, _ := strings.Cut(strings.TrimPrefix(content, "\x1b[1m"), " [")
	eventName, _, _ := strings.Cut(strings.TrimSuffix(name, "\x1b[22m"), ":")
	if _, known := event.Lookup(eventName); !known {
		return
	}
	for _, ending := range [...]string{"] completed successfully", "] failed ", "] cancelled"} {
		if command, _, ok := strings.Cut(rest, ending); ok {
			t.record(e, e.get("toolUseID").Str,
				past.Run{Event: eventName, Command: command, Failed: ending == "] failed "})
			return
		}
	}
}
