package register

import (
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host"
)

func TestStartsGoesByTheHostsOwnNames(t *testing.T) {
	for _, c := range []struct {
		host, event, matcher, tool string
		want                       bool
	}{
		{"claude", "PreToolUse", "Bash", "Bash", true},
		{"claude", "PreToolUse", "Bas", "Bash", false},
		{"claude", "PostToolUse", "", "Bash", false},
		{"codex", "PreToolUse", "Edit", "apply_patch", true},
		{"codex", "PreToolUse", "Read", "view_image", false},
		{"gemini", "BeforeTool", "", "run_shell_command", true},
		{"gemini", "BeforeTool", "shell", "run_shell_command", true},
		{"gemini", "BeforeTool", "Bash", "run_shell_command", false},
		{"gemini", "AfterTool", "", "run_shell_command", false},
	} {
		h, _ := host.Named(c.host)
		handler := h.Settings().Handler(c.event, "true")
		handler.Matcher = c.matcher
		e, _ := host.Stage(&event.Sketch{Host: c.host, Event: event.PreToolUse, Tool: c.tool}, "/shop", "")
		if got := Starts(h, handler, e); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
