// Package copilot owns what is particular to GitHub Copilot CLI. Start at the table of its
// events and tools, below. Then payload.go reads what it sends, answer.go writes what it
// takes, script.go runs a script as it does, and settings.go has its files. It loads Claude
// Code's settings as well, and guest.go has what follows from that. reply.go and autopilot.go
// make up for what its stops lack.
package copilot

import (
	"os"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// Name is how flags, rules and the trace call this host.
const Name = "copilot"

// Host is Copilot CLI.
type Host struct{ Wiring }

// Name implements host.Host.
func (Host) Name() string { return Name }

// Table implements host.Protocol.
func (Host) Table() *wire.Table { return &table }

// Project implements host.Protocol.
func (Host) Project() string { return os.Getenv(layout.ProjectVariable) }

const (
	toolFields = "tool_name tool_input"
	stopFields = "transcript_path stop_reason stop_hook_active"

	patchTool     = "apply_patch" // a payload calls it Edit
	subagentStart = "SubagentStart"
	notification  = "Notification"
)

// table describes client 1.0.102. Its tools have the members of a payload in the usual form.
var table = wire.Table{
	GuestVariable: "COPILOT_CLI",
	Completes:     true,
	// It does cap refused stops. But only under the budget does a script's refusal get the
	// words by which it is known when it comes back as a prompt.
	Quirks:       event.EndlessStops | event.EchoedStops,
	NamesParents: true,
	Common:       "session_id cwd hook_event_name timestamp agent_id agent_type parent_agent_id",
	Events: []wire.Row{
		{Kind: event.PreToolUse, Fields: toolFields},
		{Kind: event.PostToolUse, Fields: toolFields + " tool_result"},
		{Kind: event.PostToolUseFailure, Fields: toolFields + " tool_result error"},
		{Kind: event.PostToolUseFailure, Name: event.PostToolUse}, // of a command
		{Kind: event.PermissionRequest, Fields: toolFields},
		{Kind: event.UserPromptSubmit, Fields: "prompt"},
		{Kind: event.Stop, Fields: stopFields},
		{Kind: subagentStart, Subject: "agent_type"},
		{Kind: event.SubagentStop, Subject: "agent_type", Fields: stopFields + " last_assistant_message"},
		{Kind: event.SessionStart, Subject: "source", Fields: "source initial_prompt"},
		{Kind: event.SessionEnd, Subject: "reason", Fields: "reason"},
		{
			Kind: "PreCompact", Subject: "trigger", Lacks: event.CanDeny,
			Fields: "transcript_path trigger custom_instructions",
		},
		{Kind: notification, Subject: "notification_type", Fields: "message notification_type title"},
	},
	Synonyms: []wire.Synonym{{Usual: "subagent_type", Own: "agent_type"}, {Usual: "path", Own: "paths"}},
	Tools: []wire.Tool{
		{Name: event.Bash, ToolType: event.ToolType{Class: event.Shell}},
		{Name: event.ReadTool, ToolType: event.ToolType{Class: event.Read}, Path: "file_path"},
		{
			Name: event.WriteTool, ToolType: event.ToolType{Class: event.Write},
			Path: "file_path", Content: "content",
		},
		{
			Name: event.EditTool, ToolType: event.ToolType{Class: event.Write},
			Path: "file_path", Old: "old_string", New: "new_string",
		},
		{
			Name:     patchTool,
			ToolType: event.ToolType{Class: event.Write, Aliases: []string{"Edit", "Write"}},
		},
		{Name: "Grep", ToolType: event.ToolType{Class: event.Search}, Path: "paths"},
		{Name: "Glob", Path: "paths"},
		{Name: "Agent", ToolType: event.ToolType{Aliases: []string{"Task"}}, Label: "agent_type"},
		{Name: "skill", ToolType: event.ToolType{Aliases: []string{event.SkillTool}}, Label: "skill"},
		{Name: "WebFetch"},
		{Name: "WebSearch"},
		{Name: "AskUserQuestion"},
	},
}
