package codex

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/paths"
)

// Obstacles implements host.Wiring. A hook that Codex skips must not come to life
// behind an entry that the user approved earlier.
func (Wiring) Obstacles(s *settings.Survey) []string {
	trust := trustOf(s)
	live := map[string]bool{}
	for _, h := range s.Edited.Handlers() {
		if h.IsOwn() && trust.status(s.Edited, h) == trustGiven {
			live[h.Event] = true
		}
	}
	reasons := make([]string, len(s.Hooks))
	for i, h := range s.Hooks {
		switch status := trust.status(s.Edited, h.Handler); {
		case status == trustDisabled:
			reasons[i] = "you have switched it off in Codex, and as a script it would run"
		case status != trustGiven && live[h.Event]:
			reasons[i] = "it is " + string(status) +
				", and as a script it would run; approve it in Codex's /hooks"
		case hasDeadList(h):
			reasons[i] = "its matcher matches nothing in Codex, which splits names at | only"
		}
	}
	return reasons
}

func hasDeadList(h settings.Hook) bool {
	return !h.Script && settings.IsNameList(h.Selector()) && strings.ContainsAny(h.Matcher, ", ")
}

// Check implements host.Wiring.
func (Wiring) Check(s *settings.Survey) {
	checkSwitch(s)
	checkTrust(s)
	for _, h := range s.Hooks {
		s.CheckSeconds(h)
		if hasDeadList(h) {
			s.Add("dead-matcher", h.Position,
				"Codex splits names at | only", "write the names with | between them")
		}
		if !h.Script && h.FailClosed && h.Kind().Is(event.EndsTurn) {
			s.Add("stop-loop", h.Position,
				"if it fails, Codex refuses every stop, without end", `remove "onFailure"`)
		}
	}
	s.CheckVariables(`CLAUDE_\w+|CODEX_PROJECT\w*`,
		"read the JSON on standard input, and find the project with git rev-parse --show-toplevel")
	s.CheckStopGuards("stop_hook_active")
}

func checkSwitch(s *settings.Survey) {
	disabledBy := ""
	for _, f := range s.Files {
		if enabled := f.Get("features").Get("hooks"); enabled.Type == gjson.False {
			disabledBy = f.Name
		} else if enabled.Exists() {
			disabledBy = ""
		}
	}
	if disabledBy != "" {
		s.Add("hooks-disabled", disabledBy,
			"features.hooks is false, so no hook runs", "remove that setting")
	}
}

func checkTrust(s *settings.Survey) {
	trust := trustOf(s)
	hasHooks := func(f *settings.File) bool { return !f.User && len(f.Handlers()) > 0 }
	if dir := settingsDir(s.Scope); slices.ContainsFunc(s.Files, hasHooks) && !trust.trustsProject(dir) {
		s.Add("untrusted-project", paths.Dir(dir),
			"Codex does not trust this project, so none of its hooks runs",
			"start codex there, and answer that you trust it")
	}
	for _, f := range s.Files {
		checkApprovals(s, trust, f)
	}
}

// checkApprovals reports each hook that Codex skips, and hookmux's own entries together.
func checkApprovals(s *settings.Survey, trust trustRecord, f *settings.File) {
	const fix = "start codex, type /hooks, and approve "
	var statuses []trustStatus
	events := map[trustStatus][]string{}
	for _, h := range f.Handlers() {
		if _, known := layout.Event(h.Event); !known || h.Type != settings.Command || h.Fault != "" {
			continue
		}
		switch status := trust.status(f, h); {
		case status == trustGiven:
		case h.Dispatches():
			if events[status] == nil {
				statuses = append(statuses, status)
			}
			events[status] = append(events[status], h.Event)
		case status != trustDisabled:
			s.Add("untrusted-hook", h.Position, "Codex skips this hook, which is "+string(status), fix+"it")
		}
	}
	for _, status := range statuses {
		what := "Codex runs no rule or script on " + strings.Join(events[status], ", ") +
			", where hookmux's entries are " + string(status)
		s.Add("untrusted-hook", f.Name, what, fix+"each entry that runs hookmux")
	}
}
