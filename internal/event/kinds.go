// Package event owns Claude Code's hook protocol: which events exist, what they
// send, which answers they honour and how those are encoded.
package event

import (
	"slices"
	"strings"
	"time"
)

// Names of the events that other packages treat in a way of their own.
const (
	SessionStart       = "SessionStart"
	SessionEnd         = "SessionEnd"
	UserPromptSubmit   = "UserPromptSubmit"
	PreToolUse         = "PreToolUse"
	PermissionRequest  = "PermissionRequest"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	Stop               = "Stop"
	StopFailure        = "StopFailure"
	SubagentStop       = "SubagentStop"
	FileChanged        = "FileChanged"
)

// Trait is a set of facts about an event.
type Trait uint32

// The answers that an event honours, what it carries, and how it is registered.
const (
	CanDeny    Trait = 1 << iota
	CanAsk           // the user can be asked
	CanAllow         // the permission prompt can be skipped
	CanRewrite       // the tool's input can be replaced
	CanContext       // additionalContext reaches the model at no extra request
	CanMessage       // systemMessage reaches the user
	PlainText        // a script's plain output reaches the model

	HasTool   // a tool call
	HasOutput // a tool's result or error
	HasPrompt
	HasReply
	EndsTurn // a refusal restarts the model, and so would context: it is queued

	Scripted // every answer that a script could give is modelled
	Costly   // registered only when a rule uses it
	Hijacks  // any hook replaces the host's own work; never registered
)

// Kind is one row of the table of events.
type Kind struct {
	Name    string
	Subject string // the field that a matcher tests; "" if the host ignores matchers
	Fields  string // the event's own fields, separated by spaces
	Traits  Trait
}

const (
	commonFields = "session_id transcript_path cwd hook_event_name prompt_id permission_mode effort agent_id agent_type"
	toolFields   = "tool_name tool_input tool_use_id mcp_server"
	stopFields   = "stop_hook_active last_assistant_message background_tasks session_crons"
	switchFields = "from_model to_model requested_model source context_tokens"
	taskFields   = "task_id task_subject task_description teammate_name team_name"

	speaks = CanContext | CanMessage | Scripted
	stops  = CanDeny | CanMessage | HasReply | EndsTurn | Scripted
)

// Kinds lists every event of client 2.1.328.
var Kinds = [...]Kind{
	{PreToolUse, "tool_name", toolFields, speaks | HasTool | CanDeny | CanAsk | CanAllow | CanRewrite},
	{PostToolUse, "tool_name", toolFields + " tool_response duration_ms", speaks | HasTool | HasOutput | CanDeny},
	{PostToolUseFailure, "tool_name", toolFields + " error is_interrupt duration_ms", speaks | HasTool | HasOutput | CanDeny},
	{PermissionRequest, "tool_name", "tool_name tool_input mcp_server permission_suggestions", HasTool | CanDeny | CanAllow | CanMessage | Scripted},
	{"PermissionDenied", "tool_name", toolFields + " reason", HasTool | CanMessage},
	{"PostToolBatch", "", "tool_calls", CanContext | CanMessage | Costly},
	{UserPromptSubmit, "", "prompt session_title source", speaks | HasPrompt | CanDeny | PlainText},
	{"UserPromptExpansion", "command_name", "expansion_type command_name command_args command_source prompt", speaks | HasPrompt | CanDeny | PlainText},
	{Stop, "", stopFields, stops},
	{StopFailure, "error", "error error_details last_assistant_message", HasReply | Scripted},
	{"SubagentStart", "agent_type", "", speaks},
	{SubagentStop, "agent_type", stopFields + " agent_transcript_path", stops},
	{SessionStart, "source", "source model session_title seconds_since_last_response context_tokens", speaks | PlainText},
	{SessionEnd, "reason", "reason", Scripted},
	{"Setup", "trigger", "trigger", CanMessage},
	{"PreCompact", "trigger", "trigger custom_instructions", CanDeny | CanMessage},
	{"PostCompact", "trigger", "trigger compact_summary", CanMessage},
	{"PreModelSwitch", "", switchFields, CanMessage},
	{"PostModelSwitch", "", switchFields, CanContext | CanMessage | PlainText},
	{"Notification", "notification_type", "message notification_type title", Scripted},
	{"TaskCreated", "", taskFields, CanMessage},
	{"TaskCompleted", "", taskFields, CanMessage},
	{"TeammateIdle", "", "teammate_name team_name", CanMessage},
	{"Elicitation", "mcp_server_name", "mcp_server_name message mode requested_schema url", 0},
	{"ElicitationResult", "mcp_server_name", "mcp_server_name mode action content", 0},
	{"ConfigChange", "source", "source file_path", CanDeny | CanMessage},
	{"InstructionsLoaded", "load_reason", "file_path memory_type load_reason trigger_file_path", Scripted},
	{"CwdChanged", "", "old_cwd new_cwd", 0},
	{FileChanged, "file_path", "file_path event", Costly},
	{"DirectoryAdded", "source", "directory source", 0},
	{"WorktreeCreate", "", "name", Hijacks},
	{"WorktreeRemove", "", "worktree_path", 0},
	{"MessageDisplay", "", "turn_id message_id index final delta", Costly},
}

// Lookup returns the row for an event. An unknown event gets a row with no
// traits, which honours no answer.
func Lookup(name string) (kind *Kind, known bool) {
	for i := range Kinds {
		if Kinds[i].Name == name {
			return &Kinds[i], true
		}
	}
	return &Kind{Name: name}, false
}

// Is reports whether the event has one of the traits.
func (k *Kind) Is(t Trait) bool { return k.Traits&t != 0 }

// AllFields lists the top-level fields that the event can carry.
func (k *Kind) AllFields() []string {
	return slices.Concat(strings.Fields(k.Fields), strings.Fields(commonFields))
}

// Subjects lists the values that a matcher can meet, where those are few and known.
func (k *Kind) Subjects() []string {
	switch k.Name {
	case SessionStart:
		return []string{"startup", "resume", "clear", "compact", "fork"}
	case "PreCompact", "PostCompact":
		return []string{"manual", "auto"}
	}
	return nil
}

// Ceiling is the timeout that hookmux registers for the event. A hook that
// passes it loses its answer, so a rule set's own deadlines must fit below.
func (k *Kind) Ceiling() time.Duration {
	switch {
	case k.Is(EndsTurn):
		return time.Hour
	case k.Name == SessionEnd:
		return time.Minute // the most that the host grants
	}
	return 15 * time.Minute
}

// HostTimeout is the time that the host gives a script with no timeout of its own.
func (k *Kind) HostTimeout() time.Duration {
	switch k.Name {
	case UserPromptSubmit:
		return 30 * time.Second
	case SessionEnd:
		return 1500 * time.Millisecond
	}
	return 10 * time.Minute
}
