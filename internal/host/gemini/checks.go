package gemini

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
)

// Obstacles implements host.Wiring.
func (Wiring) Obstacles(s *settings.Survey) []string {
	sequential := map[string]bool{}
	for _, f := range s.Files {
		for _, h := range f.Handlers() {
			sequential[h.Event] = sequential[h.Event] || h.Member("sequential") == "true"
		}
	}
	disabled := disabledIn(s)
	reasons := make([]string, len(s.Hooks))
	for i, h := range s.Hooks {
		switch {
		case disabled[nameOf(h.Handler)] != "":
			reasons[i] = "hooksConfig.disabled names it, and as a script it would run"
		case sequential[h.Event]:
			reasons[i] = "the hooks on " + h.Event + " run in sequence, and scripts run side by side"
		case hasDeadSource(h):
			reasons[i] = "its matcher matches nothing in Gemini CLI, which takes it as one exact word"
		}
	}
	return reasons
}

// disabledIn returns the hooks that are switched off, each with a file that says so.
func disabledIn(s *settings.Survey) map[string]string {
	files := map[string]string{}
	for _, f := range s.Files {
		for _, name := range f.Get("hooksConfig").Get("disabled").Array() {
			files[name.Str] = f.Name
		}
	}
	return files
}

func nameOf(h settings.Handler) string { return cmp.Or(h.Status, h.Command) }

func hasDeadSource(h settings.Hook) bool {
	word := strings.TrimSpace(h.Matcher)
	pattern := !settings.IsNameList(word) || strings.ContainsAny(word, "|,")
	return !h.Script && h.Kind().Subject != "" && !h.On().Unmatched && !h.Kind().Is(event.HasTool) &&
		word != "" && word != "*" && pattern
}

// Check implements host.Wiring.
func (Wiring) Check(s *settings.Survey) {
	checkSwitches(s)
	hasHooks := func(f *settings.File) bool { return len(f.Handlers()) > 0 }
	if !s.Scope.User && slices.ContainsFunc(s.Files, hasHooks) {
		checkFolder(s)
	}
	for _, h := range s.Hooks {
		checkTimeout(s, h)
		checkMatcher(s, h)
		for _, quoted := range []string{`"$GEMINI_PROJECT_DIR`, `"$CLAUDE_PROJECT_DIR`} {
			if !h.Script && strings.Contains(h.Command, quoted) && strings.Contains(s.Scope.Root, " ") {
				s.Add("unquoted-path", h.Position, "the client pastes a quoted path over "+quoted[1:]+
					", which breaks in double quotes", `write "${GEMINI_PROJECT_DIR}"`)
			}
		}
	}
	s.CheckVariables(`(?:CLAUDE|GEMINI)_(?:FILE|TOOL|HOOK|PROMPT|COMMAND|TRANSCRIPT|ENV_FILE)\w*`,
		"read the JSON on standard input, as in jq -r .tool_input.file_path, or use a rule with {file}")
	s.CheckSocket()
}

// checkFolder finds where the client would work on, without a word, and without the
// project's hooks.
func checkFolder(s *settings.Survey) {
	sc := s.Scope
	if !trusted(s) {
		s.Add("untrusted-project", sc.Root,
			"Gemini CLI does not trust this folder, so no hook runs in it, even with --skip-trust",
			`start gemini there, and choose "Trust folder" or type /permissions`)
	}
	if sc.Start != sc.Root {
		s.Add("below-root", sc.Start,
			"started in this subdirectory, Gemini CLI runs none of the project's hooks",
			"start gemini in "+sc.Root)
	}
}

func checkSwitches(s *settings.Survey) {
	disabled := disabledIn(s)
	disabledBy := ""
	for _, f := range s.Files {
		if enabled := f.Get("hooksConfig").Get("enabled"); enabled.Type == gjson.False {
			disabledBy = f.Name
		} else if enabled.Exists() {
			disabledBy = ""
		}
		for _, h := range f.Handlers() {
			if name := nameOf(h); h.Dispatches() && disabled[name] != "" {
				what := fmt.Sprintf("hooksConfig.disabled names %q, so no rule or script runs", name)
				s.Add("hooks-disabled", disabled[name], what, "remove it from that list")
				delete(disabled, name)
			}
		}
	}
	if disabledBy != "" {
		s.Add("hooks-disabled", disabledBy,
			"hooksConfig.enabled is false, so no hook runs", "remove that setting")
	}
}

func checkTimeout(s *settings.Survey, h settings.Hook) {
	// Hardly a hook starts in less, and 600 is other hosts' default in seconds.
	if ms := h.Timeout.Milliseconds(); h.Timeout > 0 && (ms < 500 || ms == 600) {
		fix := fmt.Sprintf("write %d", ms*time.Second.Milliseconds())
		if h.Script {
			fix = fmt.Sprintf("write %d", ms)
		}
		s.Add("timeout-unit", h.Position, fmt.Sprintf("it is ended after %d milliseconds", ms), fix)
	}
}

func checkMatcher(s *settings.Survey, h settings.Hook) {
	if hasDeadSource(h) {
		s.Add("dead-matcher", h.Position,
			"on "+h.Event+" a matcher is one exact word", "register it once for each")
	}
	if h.Script || !h.Kind().Is(event.HasTool) {
		return
	}
	// The names of an MCP server's tools are unknown, but the host's own have no capitals.
	pattern, err := regexp.Compile(h.Selector())
	foreign := h.Matcher != strings.ToLower(h.Matcher) && !strings.Contains(h.Matcher, "mcp")
	if err == nil && foreign && !slices.ContainsFunc(subjects(h.Kind()), pattern.MatchString) {
		s.Add("dead-matcher", h.Position,
			fmt.Sprintf("the matcher %q names none of Gemini CLI's tools", h.Matcher),
			"use its own names, such as run_shell_command, write_file and replace")
	}
}
