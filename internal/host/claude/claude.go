// Package claude owns what is particular to Claude Code. Start at the table of its events,
// below, and at tools.go. Then payload.go reads what it sends, answer.go writes what it
// takes, script.go and ending.go run a script as it does, and settings.go has its files.
package claude

import (
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Name is how flags, rules and the trace call this host.
const Name = "claude"

// Host is Claude Code.
type Host struct{}

// Name implements host.Host.
func (Host) Name() string { return Name }

// Table implements host.Protocol.
func (Host) Table() *wire.Table { return &table }

// table describes client 2.1.358.
var table = wire.Table{
	Events: events[:], Common: commonFields, Tools: tools[:], Synonyms: synonyms[:],
}

const (
	commonFields = "session_id transcript_path cwd hook_event_name prompt_id permission_mode effort agent_id agent_type"
	modelFields  = " model context_window"
	toolFields   = "tool_name tool_input tool_use_id mcp_server" + modelFields
	stopFields   = "stop_hook_active last_assistant_message background_tasks session_crons" +
		modelFields
	switchFields = "from_model to_model requested_model source context_tokens"
	taskFields   = "task_id task_subject task_description teammate_name team_name"
)

var events = [...]wire.Row{
	{Kind: event.PreToolUse, Fields: toolFields},
	{Kind: event.PostToolUse, Fields: toolFields + " tool_response duration_ms"},
	{Kind: event.PostToolUseFailure, Fields: toolFields + " error is_interrupt duration_ms"},
	{Kind: event.PreSkillShellCommand, Fields: toolFields + " command_name command_source invoked_by"},
	{
		Kind:   event.PermissionRequest,
		Fields: "tool_name tool_input mcp_server permission_suggestions" + modelFields,
	},
	{Kind: "PermissionDenied", Fields: toolFields + " reason"},
	{Kind: "PostToolBatch", Fields: "tool_calls" + modelFields},
	{Kind: event.UserPromptSubmit, Fields: "prompt session_title source"},
	{
		Kind: "UserPromptExpansion", Subject: "command_name",
		Fields: "expansion_type command_name command_args command_source prompt",
	},
	{Kind: event.Stop, Fields: stopFields},
	{Kind: event.StopFailure, Subject: "error", Fields: "error error_details last_assistant_message"},
	{Kind: "Interrupt", Subject: "source", Fields: "source reason via" + modelFields},
	{Kind: "SubagentStart", Subject: "agent_type"},
	{Kind: event.SubagentStop, Subject: "agent_type", Fields: stopFields + " agent_transcript_path"},
	{
		Kind: event.SessionStart, Subject: "source",
		Fields: "source model session_title seconds_since_last_response context_tokens",
	},
	{Kind: event.SessionEnd, Subject: "reason", Fields: "reason"},
	{Kind: "Setup", Subject: "trigger", Fields: "trigger"},
	{Kind: "PreCompact", Subject: "trigger", Fields: "trigger custom_instructions"},
	{Kind: "PostCompact", Subject: "trigger", Fields: "trigger compact_summary"},
	{Kind: "PreModelSwitch", Fields: switchFields},
	{Kind: "PostModelSwitch", Fields: switchFields},
	{Kind: "Notification", Subject: "notification_type", Fields: "message notification_type title"},
	{Kind: "TaskCreated", Fields: taskFields},
	{Kind: "TaskCompleted", Fields: taskFields},
	{Kind: "TeammateIdle", Fields: "teammate_name team_name"},
	{
		Kind: "Elicitation", Subject: "mcp_server_name",
		Fields: "mcp_server_name message mode requested_schema url",
	},
	{
		Kind: "ElicitationResult", Subject: "mcp_server_name",
		Fields: "mcp_server_name mode action content",
	},
	{Kind: "ConfigChange", Subject: "source", Fields: "source file_path"},
	{
		Kind: "InstructionsLoaded", Subject: "load_reason",
		Fields: "file_path memory_type load_reason trigger_file_path",
	},
	{Kind: "CwdChanged", Fields: "old_cwd new_cwd"},
	{Kind: event.FileChanged, Subject: "file_path", Fields: "file_path event"},
	{Kind: "DirectoryAdded", Subject: "source", Fields: "directory source"},
	{Kind: "WorktreeCreate", Fields: "name"},
	{Kind: "WorktreeRemove", Fields: "worktree_path"},
	{Kind: "MessageDisplay", Fields: "turn_id message_id index final delta"},
}

// ScriptTimeout implements host.Protocol.
func (Host) ScriptTimeout(kind *event.Kind) time.Duration {
	switch kind.Name {
	case event.UserPromptSubmit:
		return 30 * time.Second
	case event.SessionEnd:
		return 1500 * time.Millisecond
	}
	return 10 * time.Minute
}
