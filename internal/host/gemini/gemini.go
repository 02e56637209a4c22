// Package gemini owns what is particular to Google's Gemini CLI. Start at the table
// of its events and tools, below. Then payload.go reads what it sends, answer.go writes
// what it takes, script.go runs a script as it does, settings.go has its files, and
// trust.go says whether it will run their hooks.
package gemini

import (
	"os"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Name is how flags, rules and the trace call this host.
const Name = "gemini"

// Host is Gemini CLI.
type Host struct{ Wiring }

// Name implements host.Host.
func (Host) Name() string { return Name }

// Table implements host.Protocol.
func (Host) Table() *wire.Table { return &table }

// Project implements host.Protocol.
func (Host) Project() string { return os.Getenv(layout.ProjectVariable) }

const (
	toolFields = "tool_name tool_input mcp_context"
	// Headless, an ask ends the session, and no payload says whether there is a terminal.
	lacksBeforeTool = event.CanAsk | event.CanAllow | event.CanContext

	replaceTool = "replace"
	manyTool    = "read_many_files"
)

// table describes client 0.72.0.
var table = wire.Table{
	Quirks: event.EndlessStops | event.EchoedStops,
	Common: "session_id transcript_path cwd hook_event_name timestamp",
	Events: []wire.Row{
		{Kind: event.PreToolUse, Name: "BeforeTool", Fields: toolFields, Lacks: lacksBeforeTool},
		{Kind: event.PostToolUse, Name: "AfterTool", Fields: toolFields + " tool_response"},
		{Kind: event.PostToolUseFailure, Name: "AfterTool", Fields: toolFields + " tool_response"},
		{Kind: event.UserPromptSubmit, Name: "BeforeAgent", Fields: "prompt"},
		{Kind: event.Stop, Name: "AfterAgent", Fields: "prompt prompt_response stop_hook_active"},
		{Kind: event.SessionStart, Subject: "source", Fields: "source"},
		{Kind: event.SessionEnd, Subject: "reason", Fields: "reason"},
		{Kind: "Notification", Subject: "notification_type", Fields: "notification_type message details"},
		{
			Kind: "PreCompact", Name: "PreCompress", Subject: "trigger", Fields: "trigger",
			Lacks: event.CanDeny,
		},
	},
	Synonyms: []wire.Synonym{
		{Usual: "path", Own: "dir_path"}, {Usual: "glob", Own: "include_pattern"},
		{Usual: "skill", Own: "name"},
		{Usual: "subagent_type", Own: "agent_name"}, {Usual: "run_in_background", Own: "is_background"},
	},
	Tools: []wire.Tool{
		{
			Name:     "run_shell_command",
			ToolType: event.ToolType{Class: event.Shell, Aliases: []string{"Bash"}},
		},
		{
			Name: "read_file", ToolType: event.ToolType{Class: event.Read, Aliases: []string{"Read"}},
			Path: "file_path",
		},
		{Name: manyTool, ToolType: event.ToolType{Class: event.Search, Aliases: []string{"Read"}}},
		{
			Name: "write_file", ToolType: event.ToolType{Class: event.Write, Aliases: []string{"Write"}},
			Path: "file_path", Content: "content",
		},
		{
			Name: replaceTool, ToolType: event.ToolType{Class: event.Write, Aliases: []string{"Edit"}},
			Path: "file_path", Old: "old_string", New: "new_string",
		},
		{
			Name: "grep_search", ToolType: event.ToolType{Class: event.Search, Aliases: []string{"Grep"}},
			Path: "dir_path",
		},
		{Name: "glob", ToolType: event.ToolType{Aliases: []string{"Glob"}}, Path: "dir_path"},
		{Name: "list_directory", ToolType: event.ToolType{Aliases: []string{"LS"}}, Path: "dir_path"},
		{
			Name: "activate_skill", ToolType: event.ToolType{Aliases: []string{event.SkillTool}},
			Label: "name",
		},
		{Name: "invoke_agent", ToolType: event.ToolType{Aliases: []string{"Agent"}}, Label: "agent_name"},
		{Name: "web_fetch", ToolType: event.ToolType{Aliases: []string{"WebFetch"}}, Label: "prompt"},
		{Name: "google_web_search", ToolType: event.ToolType{Aliases: []string{"WebSearch"}}},
	},
}
