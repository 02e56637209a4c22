package copilot

import (
	"os"

	"hookmux/internal/event"
	"hookmux/internal/sys/paths"
)

// In autopilot the model ends a turn by calling a tool, with its reply for the input. A headless
// client then leaves, even if the stop is refused.
const (
	completeTool = "task_complete"
	// summaryInMessage is where a transcript's message has that reply.
	summaryInMessage = `data.toolRequests.#(name=="` + completeTool + `").arguments.summary`
)

// Completion implements host.Completer.
func (Host) Completion(e *event.Event) string {
	p, ours := e.Details.(*payload)
	if !ours || e.Tool != completeTool || e.Name != event.PreToolUse || e.Agent != "" {
		return ""
	}
	folder := paths.Join(userDir(os.Getenv, p.Home), "session-state", e.Session)
	var stop event.Object
	stop.Text("hook_event_name", event.Stop)
	stop.Text("session_id", e.Session)
	stop.JSON("timestamp", p.Get("timestamp").Raw)
	stop.Text("cwd", e.Cwd)
	stop.Text("transcript_path", paths.Join(folder, "events.jsonl"))
	stop.Text("stop_reason", "end_turn")
	stop.JSON("stop_hook_active", "false") // the budget ends a loop
	stop.AnyText(replyMember, p.Arg("summary").Str)
	return string(stop.Line())
}
