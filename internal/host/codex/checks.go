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
	checkShell(s)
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

// checkSwitch goes by the last file that sets the feature. Its older name counts only
// if no file has the newer.
func checkSwitch(s *settings.Survey) {
	for _, name := range [...]string{"hooks", "codex_hooks"} {
		for _, f := range slices.Backward(s.Files) {
			enabled := f.Get("features").Get(name)
			if enabled.Type == gjson.False {
				s.Add("hooks-disabled", f.Name,
					"features."+name+" is false, so no hook runs", "remove that setting")
			}
			if enabled.Exists() {
				return
			}
		}
	}
}

// checkShell finds entries of hookmux's that the account's shell cannot run.
func checkShell(s *settings.Survey) {
	for _, f := range s.Files {
		if slices.ContainsFunc(f.Handlers(), settings.Handler.FailsInZsh) && paths.Base(loginShell()) == "zsh" {
			s.Add("altered-entry", f.Name,
				"Codex runs hooks in zsh, your login shell, where hookmux's entries fail in a subdirectory",
				"run npx hookmux install --host codex, and approve them again in /hooks")
		}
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
