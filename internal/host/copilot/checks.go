package copilot

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Obstacles implements host.Wiring.
func (Wiring) Obstacles(s *settings.Survey) []string {
	isOwnName := func(name string) bool { return slices.Contains(strings.Fields(ownToolNames), name) }
	reasons := make([]string, len(s.Hooks))
	for i, h := range s.Hooks {
		matcher := h.Selector()
		isList := settings.IsNameList(matcher) && !strings.ContainsAny(matcher, ", ")
		hasOwnName := slices.ContainsFunc(strings.Split(matcher, "|"), isOwnName)
		switch {
		case h.Command == "":
			reasons[i] = `it has no "command"`
		case h.Event == event.PostToolUseFailure:
			reasons[i] = "as a script it would run after a failed command too"
		case matcher == "":
		case !h.Kind().Is(event.HasTool) || !isList || hasOwnName:
			reasons[i] = "Copilot CLI reads its matcher otherwise than rules do; name tools as in Bash|Edit"
		}
	}
	return reasons
}

// Check implements host.Wiring.
func (Wiring) Check(s *settings.Survey) {
	checkSwitch(s)
	if !s.Scope.User && hasHooks(s) && !trusted(s) {
		s.Add("untrusted-project", s.Scope.Root,
			"Copilot CLI does not trust this folder, so copilot -p runs tools without the project's hooks",
			"start copilot there, and trust the folder for future sessions")
	}
	for _, h := range s.Hooks {
		s.CheckSeconds(h)
		if h.Script {
			continue
		}
		if strings.Contains(h.Code, "file_path") && h.Event != event.PermissionRequest {
			s.Add("unsent-field", h.Position,
				"it reads file_path, which Copilot CLI calls path, so it misses every file",
				"read tool_input.path, or use a rule")
		}
		if h.Member("args") != "" || h.Member("if") != "" {
			s.Add("ignored-key", h.Position,
				`Copilot CLI ignores "args" and "if", so the command runs bare, and always`,
				"put them into the command")
		}
	}
	s.CheckStopGuards("stop_hook_active")
}

// setting returns a top-level setting of a file, which may be missing.
func setting(s *settings.Survey, path, key string) (value gjson.Result) {
	if f, err := layout.Read(s.Scope, settings.Place{Path: path}); err == nil {
		value = f.Get(key)
	}
	return value
}

// hasHooks reports whether the project has any, in the host's file or in Claude Code's.
func hasHooks(s *settings.Survey) bool {
	own := func(f *settings.File) bool { return !f.User && len(f.Handlers()) > 0 }
	return slices.ContainsFunc(s.Files, own) ||
		setting(s, paths.Join(s.Scope.Dir, "settings.json"), "hooks").IsObject()
}

func checkSwitch(s *settings.Survey) {
	user := userDirOf(s)
	files := []string{paths.Join(user, "config.json"), paths.Join(user, "settings.json")}
	for _, name := range [...]string{"settings.json", "settings.local.json"} {
		files = append(files, paths.Join(s.Scope.Root, ".github", "copilot", name))
		files = append(files, paths.Join(s.Scope.Root, ".claude", name))
	}
	for _, f := range s.Files {
		files = append(files, f.Path)
	}
	for _, path := range files {
		if setting(s, path, "disableAllHooks").Bool() {
			s.Add("hooks-disabled", s.Scope.Show(path),
				"disableAllHooks is set, so no hook runs", "remove that setting")
		}
	}
}

func userDirOf(s *settings.Survey) string { return settingsDir(s.Scope.Other(true)) }

func trusted(s *settings.Survey) bool {
	folders := setting(s, paths.Join(userDirOf(s), "config.json"), "trustedFolders").Array()
	root := disk.Resolve(s.Scope.Root)
	return slices.ContainsFunc(folders, func(folder gjson.Result) bool {
		return folder.Str != "" && paths.Inside(disk.Resolve(folder.Str), root)
	})
}
