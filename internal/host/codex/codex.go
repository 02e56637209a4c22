// Package codex owns what is particular to OpenAI's Codex CLI. Start at the table
// of its events and tools, below. Then payload.go reads what it sends, answer.go writes
// what it takes, script.go runs a script as it does, settings.go has its files, and
// trust.go says whether it will run their hooks.
package codex

import (
	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
)

// Name is how flags, rules and the trace call this host.
const Name = "codex"

const patchTool = "apply_patch"

// Host is Codex CLI.
type Host struct{ Wiring }

// Name implements host.Host.
func (Host) Name() string { return Name }

// Table implements host.Protocol.
func (Host) Table() *wire.Table { return &table }

// Project implements host.Protocol. No variable names it, and a payload's cwd
// follows each command, but every hook is started where the session was.
func (Host) Project() string {
	return paths.Abs(".")
}

const (
	toolFields = "tool_name tool_input tool_use_id"
	stopFields = "stop_hook_active last_assistant_message"
)

// table describes client 0.177.3.
var table = wire.Table{
	Quirks: event.EndlessStops | event.UnreportedEnds | event.UnseenTyping | event.UnseenEscapes,
	Common: "session_id transcript_path cwd hook_event_name model permission_mode turn_id agent_id agent_type",
	Events: []wire.Row{
		{Kind: event.PreToolUse, Fields: toolFields, Lacks: event.CanAsk | event.CanAllow},
		{Kind: event.PostToolUse, Fields: toolFields + " tool_response"},
		{Kind: event.PostToolUseFailure, Name: event.PostToolUse, Fields: toolFields + " tool_response"},
		{Kind: event.PermissionRequest, Fields: "tool_name tool_input"},
		{Kind: event.UserPromptSubmit, Fields: "prompt"},
		{Kind: event.Stop, Fields: stopFields},
		{Kind: "Interrupt"},
		{Kind: "SubagentStart", Subject: "agent_type"},
		{Kind: event.SubagentStop, Subject: "agent_type", Fields: stopFields + " agent_transcript_path"},
		{Kind: event.SessionStart, Subject: "source", Fields: "source"},
		{Kind: event.SessionEnd, Subject: "reason", Fields: "reason"},
		{Kind: "PreCompact", Subject: "trigger", Fields: "trigger"},
		{Kind: "PostCompact", Subject: "trigger", Fields: "trigger"},
	},
	Synonyms: []wire.Synonym{{Usual: "subagent_type", Own: "agent_type"}},
	Tools: []wire.Tool{
		{Name: event.Bash, ToolType: event.ToolType{Class: event.Shell}},
		{
			Name:     patchTool,
			ToolType: event.ToolType{Class: event.Write, Aliases: []string{"Edit", "Write"}},
		},
		{
			Name: "view_image", ToolType: event.ToolType{Class: event.Read, Aliases: []string{"Read"}},
			Path: "path",
		},
		{Name: "spawn_agent", ToolType: event.ToolType{Aliases: []string{"Agent"}}, Label: "agent_type"},
		{
			Name: "collaborationspawn_agent", ToolType: event.ToolType{Aliases: []string{"Agent"}},
			Label: "agent_type",
		},
	},
}
