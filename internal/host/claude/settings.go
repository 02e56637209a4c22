package claude

import (
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/scope"
)

var layout = settings.Layout{
	Title:   "Claude Code",
	Program: "claude",

	Dir:    settingsDir,
	Shared: "settings.json",
	Local:  "settings.local.json",
	Guarded: []string{
		"./.claude/settings.json", "./.claude/settings.local.json", "{user}/settings.json",
		"/etc/claude-code/managed-settings.json", "{$ProgramFiles}/ClaudeCode/managed-settings.json",
	},
	ByteOrderMark: true,

	Types: []settings.Type{
		{Name: settings.Command, Needs: "command"},
		{Name: "prompt", Needs: "prompt"},
		{Name: "agent", Needs: "prompt"},
		{Name: "http", Needs: "url"},
		{Name: "mcp_tool", Needs: "tool", Since: settings.Version{2, 1, 101}},
	},
	Set:     setMember,
	Members: members,
	Fatal:   voidsFile,

	Subjects:        subjects,
	Variables:       variables,
	Plugin:          enablesPlugin,
	Bundles:         bundles,
	ProjectVariable: projectVariable,
	Shell:           "/bin/sh",
	PowerShell:      true,
	FollowsCwd:      true,
	Aliases: `Bash Task ListPeers KillShell KillBash Brief ProposeGoal
		ListMcpResources ReadMcpResource ReadMcpResourceDir`,
	Condition: parseCondition,

	Releases: settings.Releases{
		Oldest:      settings.Version{2, 0, 77},
		Tolerant:    settings.Version{2, 1, 101},
		PassesArgs:  settings.Version{2, 1, 139},
		FailsClosed: settings.Version{2, 1, 295},
		Gains: []settings.Gain{
			{Version: settings.Version{2, 0, 77}, Events: "PreToolUse PostToolUse PostToolUseFailure " +
				"PermissionRequest Notification UserPromptSubmit SessionStart SessionEnd Stop SubagentStart " +
				"SubagentStop PreCompact"},
			{Version: settings.Version{2, 1, 50}, Events: "Setup TeammateIdle TaskCompleted ConfigChange " +
				"WorktreeCreate WorktreeRemove"},
			{Version: settings.Version{2, 1, 100}, Events: "StopFailure PostCompact PermissionDenied " +
				"TaskCreated Elicitation ElicitationResult InstructionsLoaded CwdChanged FileChanged"},
		},
		DirVariable:  "CLAUDE_CONFIG_DIR",
		RunningIsOld: runningIsOld,
	},
}

// Settings implements host.Wiring.
func (Host) Settings() *settings.Layout { return &layout }

// Entry implements host.Wiring. The host shows the model the status in place of the line.
func (Host) Entry(call settings.Call, e settings.Event, closed bool) settings.Handler {
	h := layout.Entry(call, e, closed)
	h.FailClosed = closed
	if compacts(e.Name) && !call.Fallback {
		// After /compact the model reads these lines in full, and would believe their advice.
		h.Command = layout.BareLine(call, e)
	}
	return h
}

func compacts(name string) bool { return name == "PreCompact" || name == "PostCompact" }

func settingsDir(sc scope.Scope) string { return sc.Dir }

// runningIsOld relies on later clients naming themselves.
func runningIsOld() bool {
	return os.Getenv("CLAUDE_CODE_ENTRYPOINT") != "" && os.Getenv("AI_AGENT") == ""
}

func voidsFile(name string) bool {
	kind, _ := event.Lookup(name)
	return kind.Is(event.BeforeCall)
}

func setMember(h *settings.Handler, key string, value gjson.Result) (known bool) {
	switch key {
	case "statusMessage":
		h.Status = h.Text(key, value)
	case "if":
		h.If = h.Text(key, value)
	case "args":
		h.Direct = h.Require(value.IsArray(), key, "a list of strings")
		for _, arg := range value.Array() {
			h.Require(arg.Type == gjson.String, key, "a list of strings")
			h.Args = append(h.Args, arg.Str)
		}
	case "timeout":
		if h.Require(value.Type == gjson.Number && value.Num > 0, key, "a number of seconds above 0") {
			h.Timeout = settings.Duration(value.Num, time.Second)
		}
	case "async", "asyncRewake":
		h.Require(value.IsBool(), key, "true or false")
		h.Async = h.Async || value.Bool()
	case "onFailure":
		h.FailClosed = value.Str == "block"
		h.Require(h.FailClosed || value.Str == "continue", key, `"block" or "continue"`)
	default:
		return false
	}
	return true
}

func members(h settings.Handler) []event.Member {
	args, onFailure := "", ""
	if h.Direct {
		quoted := make([]string, len(h.Args))
		for i, arg := range h.Args {
			quoted[i] = event.Quote(arg)
		}
		args = "[" + strings.Join(quoted, ",") + "]"
	}
	if h.FailClosed {
		onFailure = `"block"`
	}
	return []event.Member{
		{Name: "args", Value: args},
		{Name: "if", Value: settings.Quote(h.If)},
		{Name: "timeout", Value: settings.Number(h.Timeout, time.Second)},
		{Name: "onFailure", Value: onFailure},
		{Name: "statusMessage", Value: settings.Quote(h.Status)},
	}
}

func variables(f *settings.File) (env []string) {
	for name, value := range f.Get("env").Map() {
		env = append(env, name+"="+value.String())
	}
	return env
}

// toolNames lists the host's own tools. It gains more with each release, so a name
// that is merely absent proves nothing.
const toolNames = "Agent AskUserQuestion Bash CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree " +
	"ExitPlanMode ExitWorktree Glob Grep ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell Read " +
	"ReadMcpResourceTool SendMessage Skill Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate " +
	"TodoWrite ToolSearch WebFetch WebSearch Write"

func subjects(kind *event.Kind) []string {
	switch {
	case kind.Is(event.HasTool):
		return strings.Fields(toolNames)
	case kind.Name == event.SessionEnd:
		return []string{"clear", "resume", "logout", "prompt_input_exit", "other"}
	}
	return kind.Subjects()
}
