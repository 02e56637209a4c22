package opencode

import (
	"cmp"
	_ "embed"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Wiring is how OpenCode is told to run hookmux.
type Wiring struct{}

// bridge ends where its settings begin, with no newline.
//
//go:embed bridge.js
var bridge string

var layout = settings.Layout{
	Title:   "OpenCode",
	Program: "opencode",
	Flag:    " --host opencode",

	Dir:    settingsDir,
	Shared: "plugins/hookmux.js",
	// Any other plugin can change a call after the bridge has passed it, and a configuration
	// can name one.
	Guarded: []string{
		"**/opencode.json{,c}", "**/.opencode/opencode.json{,c}", "**/.opencode/plugin*/*",
		"~/.config/opencode/*.json*", "~/.config/opencode/plugin*/*",
		"{$XDG_CONFIG_HOME}/opencode/*.json*", "{$XDG_CONFIG_HOME}/opencode/plugin*/*",
		"{$OPENCODE_CONFIG_DIR}/plugin*/*",
	},
	Bridge: &bridge,

	Table:   &table,
	Types:   []settings.Type{{Name: settings.Command, Needs: "command"}},
	Set:     setMember,
	Members: members,
	Fatal:   voidsFile,

	Subjects: subjects,
	Shell:    "/bin/sh",
}

// Settings implements host.Wiring.
func (Wiring) Settings() *settings.Layout { return &layout }

// Entry implements host.Wiring. If closed, the bridge refuses the call however hookmux fails.
func (Wiring) Entry(call settings.Call, e settings.Event, closed bool) settings.Handler {
	h := layout.Entry(call, e, closed)
	h.FailClosed = closed
	h.Status = ""
	return h
}

// Obstacles implements host.Wiring.
func (Wiring) Obstacles(s *settings.Survey) []string {
	return slices.Repeat([]string{"the bridge is for hookmux's own entries"}, len(s.Hooks))
}

// Check implements host.Wiring.
func (Wiring) Check(s *settings.Survey) {
	for _, f := range s.Files {
		if f.Outdated() {
			install := "run hookmux install" + layout.Flag
			if f.User {
				install += " --user"
			}
			s.Add("altered-bridge", f.Name, "this is not the bridge that this hookmux writes, "+
				"and OpenCode skips a broken plugin without a word", install)
		}
	}
	checkSwitch(s, "OPENCODE_PURE", "OpenCode loads no plugin")
	if !s.Scope.User {
		checkSwitch(s, "OPENCODE_DISABLE_PROJECT_CONFIG", "OpenCode loads none of the project's plugins")
	}
}

func checkSwitch(s *settings.Survey, variable, effect string) {
	if slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(os.Getenv(variable))) {
		s.Add("hooks-disabled", "$"+variable, "with it "+effect+", so no rule runs", "unset it")
	}
}

func settingsDir(sc scope.Scope) string {
	if !sc.User {
		return paths.Join(sc.Root, ".opencode")
	}
	return userDir(os.Getenv, sc.Home)
}

func userDir(env func(name string) string, home string) string {
	usual := paths.Join(cmp.Or(home, os.DevNull), ".config")
	return paths.Join(cmp.Or(env("XDG_CONFIG_HOME"), usual), "opencode")
}

// SkillFolders lists the project's skills and the user's, in the client's own folder and in
// those of other agents.
func (Host) SkillFolders(root, home string, env func(name string) string) []wire.SkillFolder {
	folders := []wire.SkillFolder{
		{Path: paths.Join(root, ".opencode", "skills"), Owner: wire.ProjectSkill},
		{Path: paths.Join(userDir(env, home), "skills"), Owner: wire.UserSkill},
	}
	for _, dir := range [...]string{".claude", ".agents"} {
		folders = append(folders,
			wire.SkillFolder{Path: paths.Join(root, dir, "skills"), Owner: wire.ProjectSkill},
			wire.SkillFolder{Path: paths.Join(cmp.Or(home, os.DevNull), dir, "skills"), Owner: wire.UserSkill})
	}
	return folders
}

func voidsFile(string) bool { return false }

func setMember(h *settings.Handler, key string, value gjson.Result) (known bool) {
	switch {
	case key == "timeout" && value.Type == gjson.Number && value.Num > 0:
		h.Timeout = settings.Duration(value.Num, time.Second)
	case key == "failClosed" && value.Type == gjson.True:
		h.FailClosed = true
	default:
		return false
	}
	return true
}

func members(h settings.Handler) []event.Member {
	members := []event.Member{{Name: "timeout", Value: settings.Number(h.Timeout, time.Second)}}
	if h.FailClosed {
		members = append(members, event.Member{Name: "failClosed", Value: "true"})
	}
	return members
}

func subjects(kind *event.Kind) (names []string) {
	switch {
	case kind.Is(event.HasTool):
		for _, tool := range table.Tools {
			names = append(names, tool.Name)
		}
	case kind.Name == event.SessionStart:
		return []string{"startup", "resume"}
	}
	return names
}
