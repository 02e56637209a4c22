package codex

import (
	"cmp"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Wiring is how Codex is told to run hooks.
type Wiring struct{}

// contextLimit is the key by which a handler lifts the cap on its context.
const contextLimit = "additionalContextLimit"

var layout = settings.Layout{
	Title:   "Codex",
	Program: "codex",
	Flag:    " --host codex",

	Dir:    settingsDir,
	Shared: "hooks.json",
	TOML:   "config.toml",
	Guarded: []string{
		"**/.codex/hooks.json", "**/.codex/config.toml", "{$CODEX_HOME}/hooks.json",
		"{$CODEX_HOME}/config.toml",
	},

	OptionalMembers: true,
	Keys:            "hooks description",
	Options:         "state",

	Table: &table,
	Events: []settings.Event{
		{Name: event.SessionEnd, Limit: 3 * time.Second},
		{Name: "Interrupt", Limit: 3 * time.Second, Unmatched: true},
		{Name: "PreModelRequest"},
		{Name: "PostModelRequest"},
	},
	Types: []settings.Type{
		{Name: settings.Command, Needs: "command"},
		{Name: "prompt"},
		{Name: "agent"},
		{Name: "mcp_tool", Needs: "tool"},
	},
	Set:     setMember,
	Members: members,
	Fatal:   voidsFile,

	Subjects:       subjects,
	Shell:          "/bin/bash",
	LoginShell:     true,
	Aliases:        "Edit Write Agent",
	ReadsByCommand: true,
	RunsDuplicates: true,
	Positional:     true,
}

// Settings implements host.Wiring.
func (Wiring) Settings() *settings.Layout { return &layout }

// Entry implements host.Wiring. Any change to it costs every user a new approval.
func (Wiring) Entry(call settings.Call, e settings.Event, closed bool) settings.Handler {
	h := layout.Entry(call, e, closed)
	h.FailClosed = closed
	if takesContext(e.Name) {
		h.Other = []event.Member{{Name: contextLimit, Value: "0"}} // hookmux keeps to a cap of its own
	}
	return h
}

func takesContext(name string) bool {
	switch name {
	case event.PreToolUse, event.PostToolUse, event.UserPromptSubmit, event.SessionStart, "SubagentStart":
		return true
	}
	return false
}

// settingsDir is the main checkout's in a linked worktree.
func settingsDir(sc scope.Scope) string {
	if !sc.User {
		return paths.Join(cmp.Or(git.MainCheckout(sc.Root), sc.Root), ".codex")
	}
	if dir := os.Getenv("CODEX_HOME"); dir != "" {
		dir = paths.Abs(dir)
		return dir
	}
	return paths.Join(cmp.Or(sc.Home, os.DevNull), ".codex")
}

func voidsFile(string) bool { return true }

func setMember(h *settings.Handler, key string, value gjson.Result) (known bool) {
	switch {
	case value.Type == gjson.Null:
	case key == "statusMessage":
		h.Status = h.Text(key, value)
	case key == "timeout":
		seconds, err := strconv.ParseUint(value.Raw, 10, 64)
		h.Require(err == nil, key, "a whole number of seconds")
		h.Timeout = settings.Duration(float64(max(seconds, 1)), time.Second)
	case key == "async":
		h.Require(value.IsBool(), key, "true or false")
		h.Async = value.Bool()
	case key == "onFailure":
		h.FailClosed = value.Str == "block"
		h.Require(h.FailClosed || value.Str == "continue", key, `"block" or "continue"`)
		h.FailOpen = value.Str == "continue"
	default:
		return false
	}
	return true
}

func members(h settings.Handler) []event.Member {
	onFailure := ""
	if h.FailClosed {
		onFailure = `"block"`
	}
	whole := (h.Timeout + time.Second - 1).Truncate(time.Second) // a fraction would void the file
	return []event.Member{
		{Name: "timeout", Value: settings.Number(whole, time.Second)},
		{Name: "onFailure", Value: onFailure},
		{Name: "statusMessage", Value: settings.Quote(h.Status)},
	}
}

func subjects(kind *event.Kind) []string {
	if kind.Is(event.HasTool) {
		return strings.Fields("Bash apply_patch Edit Write spawn_agent Agent view_image")
	}
	return kind.Subjects()
}
