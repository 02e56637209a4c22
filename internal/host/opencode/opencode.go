// Package opencode owns what is particular to OpenCode, which has no command hooks but loads
// JavaScript plugins. Start at bridge.js, the plugin that install writes: it turns the client's
// calls into payloads, and carries out the answers. The table below lists those events and the
// tools. Then payload.go reads what the bridge sends, answer.go writes what it takes, script.go
// runs a script, and settings.go says where the bridge lies and what keeps it from loading.
package opencode

import (
	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
)

// Name is how flags, rules and the trace call this host.
const Name = "opencode"

// Host is OpenCode.
type Host struct{ Wiring }

// Name implements host.Host.
func (Host) Name() string { return Name }

// Table implements host.Protocol.
func (Host) Table() *wire.Table { return &table }

// Project implements host.Protocol. The bridge starts every hook where the client was started.
func (Host) Project() string { return paths.Abs(".") }

const (
	toolFields   = "tool_name tool_input tool_use_id"
	resultFields = toolFields + " tool_response error"
	stopFields   = "last_assistant_message"

	patchTool = "apply_patch"
)

// table describes client 1.19.5, through the bridge.
var table = wire.Table{
	Quirks: event.EndlessStops, // so that a script's refusal of a stop waits with the others
	Common: "session_id cwd hook_event_name agent_id agent_type",
	Events: []wire.Row{
		{
			Kind: event.PreToolUse, Fields: toolFields,
			Lacks: event.CanAsk | event.CanAllow | event.CanContext,
		},
		{Kind: event.PostToolUse, Fields: resultFields},
		{Kind: event.PostToolUseFailure, Name: event.PostToolUse, Fields: resultFields},
		{Kind: event.UserPromptSubmit, Fields: "prompt"},
		{Kind: event.Stop, Fields: stopFields, Lacks: event.CanDeny},
		{Kind: event.SessionStart, Subject: "source", Fields: "source"},
		{Kind: "SubagentStart", Subject: "agent_type"},
		{Kind: event.SubagentStop, Subject: "agent_type", Fields: stopFields, Lacks: event.CanDeny},
	},
	Synonyms: []wire.Synonym{
		{Usual: "file_path", Own: "filePath"}, {Usual: "replace_all", Own: "replaceAll"},
		{Usual: "old_string", Own: "oldString"}, {Usual: "new_string", Own: "newString"},
		{Usual: "glob", Own: "include"}, {Usual: "skill", Own: "name"},
	},
	Tools: []wire.Tool{
		{Name: "bash", ToolType: event.ToolType{Class: event.Shell, Aliases: []string{"Bash"}}},
		{
			Name: "read", ToolType: event.ToolType{Class: event.Read, Aliases: []string{"Read"}},
			Path: "filePath",
		},
		{
			Name: "write", ToolType: event.ToolType{Class: event.Write, Aliases: []string{"Write"}},
			Path: "filePath", Content: "content",
		},
		{
			Name: "edit", ToolType: event.ToolType{Class: event.Write, Aliases: []string{"Edit"}},
			Path: "filePath", Old: "oldString", New: "newString",
		},
		{
			Name:     patchTool,
			ToolType: event.ToolType{Class: event.Write, Aliases: []string{"Edit", "Write"}},
		},
		{
			Name: "grep", ToolType: event.ToolType{Class: event.Search, Aliases: []string{"Grep"}},
			Path: "path",
		},
		{Name: "glob", ToolType: event.ToolType{Aliases: []string{"Glob"}}, Path: "path"},
		{Name: "skill", ToolType: event.ToolType{Aliases: []string{event.SkillTool}}, Label: "name"},
		{Name: "task", ToolType: event.ToolType{Aliases: []string{"Agent"}}, Label: "subagent_type"},
		{Name: "webfetch", ToolType: event.ToolType{Aliases: []string{"WebFetch"}}},
		{Name: "websearch", ToolType: event.ToolType{Aliases: []string{"WebSearch"}}},
		{Name: "todowrite", ToolType: event.ToolType{Aliases: []string{"TodoWrite"}}},
		{Name: "question", ToolType: event.ToolType{Aliases: []string{"AskUserQuestion"}}},
		{Name: "plan_exit", ToolType: event.ToolType{Aliases: []string{"ExitPlanMode"}}},
	},
}
