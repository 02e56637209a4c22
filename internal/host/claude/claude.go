// Package claude owns what is particular to Claude Code: its payloads, its
// answers, how it runs a script, and its settings.
package claude

import (
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
)

// Name is how flags, rules and the trace call this host.
const Name = "claude"

// Host is Claude Code.
type Host struct{}

// Name implements host.Host.
func (Host) Name() string { return Name }

// Kind implements host.Protocol.
func (Host) Kind(name string) (*event.Kind, bool) { return event.Lookup(name) }

// Lacks implements host.Protocol. The table of events is Claude Code's own.
func (Host) Lacks(*event.Kind) (traits event.Trait, fires bool) { return 0, true }

// eventRow holds the members of one event's payload.
type eventRow struct {
	name    string
	subject string // the one that a matcher tests
	fields  string // separated by spaces
}

const (
	commonFields = "session_id transcript_path cwd hook_event_name prompt_id permission_mode effort agent_id agent_type"
	modelFields  = " model context_window"
	toolFields   = "tool_name tool_input tool_use_id mcp_server" + modelFields
	stopFields   = "stop_hook_active last_assistant_message background_tasks session_crons" + modelFields
	switchFields = "from_model to_model requested_model source context_tokens"
	taskFields   = "task_id task_subject task_description teammate_name team_name"
)

// events holds every event of client 2.1.358.
var events = [...]eventRow{
	{event.PreToolUse, "tool_name", toolFields},
	{event.PostToolUse, "tool_name", toolFields + " tool_response duration_ms"},
	{event.PostToolUseFailure, "tool_name", toolFields + " error is_interrupt duration_ms"},
	{event.PreSkillShellCommand, "tool_name", toolFields + " command_name command_source invoked_by"},
	{event.PermissionRequest, "tool_name", "tool_name tool_input mcp_server permission_suggestions" + modelFields},
	{"PermissionDenied", "tool_name", toolFields + " reason"},
	{"PostToolBatch", "", "tool_calls" + modelFields},
	{event.UserPromptSubmit, "", "prompt session_title source"},
	{"UserPromptExpansion", "command_name", "expansion_type command_name command_args command_source prompt"},
	{event.Stop, "", stopFields},
	{event.StopFailure, "error", "error error_details last_assistant_message"},
	{"Interrupt", "source", "source reason via" + modelFields},
	{"SubagentStart", "agent_type", ""},
	{event.SubagentStop, "agent_type", stopFields + " agent_transcript_path"},
	{event.SessionStart, "source", "source model session_title seconds_since_last_response context_tokens"},
	{event.SessionEnd, "reason", "reason"},
	{"Setup", "trigger", "trigger"},
	{"PreCompact", "trigger", "trigger custom_instructions"},
	{"PostCompact", "trigger", "trigger compact_summary"},
	{"PreModelSwitch", "", switchFields},
	{"PostModelSwitch", "", switchFields},
	{"Notification", "notification_type", "message notification_type title"},
	{"TaskCreated", "", taskFields},
	{"TaskCompleted", "", taskFields},
	{"TeammateIdle", "", "teammate_name team_name"},
	{"Elicitation", "mcp_server_name", "mcp_server_name message mode requested_schema url"},
	{"ElicitationResult", "mcp_server_name", "mcp_server_name mode action content"},
	{"ConfigChange", "source", "source file_path"},
	{"InstructionsLoaded", "load_reason", "file_path memory_type load_reason trigger_file_path"},
	{"CwdChanged", "", "old_cwd new_cwd"},
	{event.FileChanged, "file_path", "file_path event"},
	{"DirectoryAdded", "source", "directory source"},
	{"WorktreeCreate", "", "name"},
	{"WorktreeRemove", "", "worktree_path"},
	{"MessageDisplay", "", "turn_id message_id index final delta"},
}

func rowOf(kind *event.Kind) eventRow {
	for i := range events {
		if events[i].name == kind.Name {
			return events[i]
		}
	}
	return eventRow{}
}

// Fields implements host.Protocol.
func (Host) Fields(kind *event.Kind) []string {
	return slices.Concat(strings.Fields(rowOf(kind).fields), strings.Fields(commonFields))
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
