package claude

import (
	"regexp"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
)

// Obstacles implements host.Wiring.
func (Host) Obstacles(s *settings.Survey) []string {
	detaches := regexp.MustCompile(`async\\?["']?\s*:\s*[Tt]rue`)
	reasons := make([]string, len(s.Hooks))
	for i, h := range s.Hooks {
		switch {
		case detaches.MatchString(h.Code):
			reasons[i] = `it may answer {"async": true}, and what it says after that would be lost`
		case h.Event == event.SessionStart && strings.Contains(h.Code, "CLAUDE_ENV_FILE"):
			reasons[i] = "it writes CLAUDE_ENV_FILE, of which the host gives each hook its own"
		case h.Event == event.StopFailure && strings.ContainsAny(h.Matcher, ", -"):
			reasons[i] = "the host splits this event's matchers at | only"
		}
	}
	return reasons
}

// madeUp matches the variables that guides to hooks have made up.
const madeUp = `CLAUDE_(?:FILE|TOOL|HOOK|USER_PROMPT|PROMPT|COMMAND|NOTIFICATION|SESSION_ID|TRANSCRIPT|WORKING|` +
	`WORKSPACE|PROJECT_ROOT|PROJECT_PATH|PLUGIN_ROOT|CWD)\w*`

// Check implements host.Wiring.
func (Host) Check(s *settings.Survey) {
	checkSwitch(s)
	for _, h := range s.Hooks {
		checkHook(s, h)
	}
	s.CheckVariables(madeUp,
		"read the JSON on standard input, as in jq -r .tool_input.file_path, or use a rule with {file}")
	s.CheckSocket()
	s.CheckStopGuards("stop_hook_active")
}

func checkSwitch(s *settings.Survey) {
	disabledBy := ""
	for _, f := range s.Files {
		if disabled := f.Get("disableAllHooks"); disabled.Bool() {
			disabledBy = f.Name
		} else if disabled.Exists() {
			disabledBy = ""
		}
	}
	if disabledBy != "" {
		s.Add("hooks-disabled", disabledBy,
			"disableAllHooks is set, so no hook runs", "remove that setting")
	}
}

func checkHook(s *settings.Survey, h settings.Hook) {
	s.CheckSeconds(h)
	if h.If != "" && !h.Kind().Is(event.HasTool) {
		s.Add("dead-if", h.Position, `"if" tests a tool call, so on `+h.Event+" this hook never runs",
			`remove "if"`)
	}
	if !h.Script && !h.Async && h.Kind().Is(event.EndsTurn) && strings.Contains(h.Code, "additionalContext") {
		what := "it can give additionalContext on " + h.Event +
			", which makes the model answer again, so the reply appears twice"
		s.Add("stop-context", h.Position, what,
			"run hookmux migrate: hookmux queues such context for the next prompt")
	}
}
