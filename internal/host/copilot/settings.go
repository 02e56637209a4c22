package copilot

import (
	"cmp"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Wiring is how Copilot CLI is told to run hooks.
type Wiring struct{}

const (
	homeVariable = "COPILOT_HOME"
	hooksFolder  = "hooks" // the host loads every .json file in it
	ownFile      = "hookmux.json"
)

var layout = settings.Layout{
	Title:   "Copilot CLI",
	Program: "copilot",
	Flag:    " --host copilot",

	Dir:    settingsDir,
	Shared: hooksFolder + "/" + ownFile,
	Guarded: []string{
		"**/.github/hooks/hookmux.json", "**/.github/copilot/settings*.json",
		"**/.copilot/hooks/hookmux.json", "**/.copilot/settings.json", "**/.copilot/config.json",
		"{$COPILOT_HOME}/hooks/hookmux.json", "{$COPILOT_HOME}/settings.json",
		"{$COPILOT_HOME}/config.json",
	},

	Comments:        true,
	OptionalMembers: true,

	Table:   &table,
	Events:  []settings.Event{{Name: "ErrorOccurred"}},
	Types:   []settings.Type{{Name: settings.Command}, {Name: "http"}, {Name: "prompt"}},
	Set:     setMember,
	Members: members,
	Fatal:   voidsFile,

	Subjects:        subjects,
	Bundles:         otherFiles,
	ProjectVariable: "COPILOT_PROJECT_DIR",
	Shell:           "/bin/bash",
	Refusal:         `{"permissionDecision":"deny","permissionDecisionReason":%s}`,
	Aliases:         "Edit Task",
	MCPTools:        ".+-.+",
	RunsDuplicates:  true,
}

// Settings implements host.Wiring.
func (Wiring) Settings() *settings.Layout { return &layout }

// Entry implements host.Wiring. Before a call any status but 0 refuses, so an entry that is
// not closed has to end quietly.
func (Wiring) Entry(call settings.Call, e settings.Event, closed bool) settings.Handler {
	call.Fallback = call.Fallback || (e.Guards() && !closed)
	h := layout.Entry(call, e, closed)
	h.FailClosed = closed
	return h
}

func settingsDir(sc scope.Scope) string {
	if sc.User {
		return userDir(os.Getenv, sc.Home)
	}
	return paths.Join(sc.Root, ".github")
}

func userDir(env func(name string) string, home string) string {
	if dir := env(homeVariable); dir != "" {
		return paths.Abs(dir)
	}
	return paths.Join(cmp.Or(home, os.DevNull), ".copilot")
}

// SkillFolders lists the project's skills and the user's.
func (Host) SkillFolders(root, home string, env func(name string) string) (folders []wire.SkillFolder) {
	for _, dir := range [...]string{".github", ".agents", ".claude"} {
		folders = append(folders,
			wire.SkillFolder{Path: paths.Join(root, dir, "skills"), Owner: wire.ProjectSkill})
	}
	for _, dir := range [...]string{userDir(env, home), paths.Join(cmp.Or(home, os.DevNull), ".agents")} {
		folders = append(folders, wire.SkillFolder{Path: paths.Join(dir, "skills"), Owner: wire.UserSkill})
	}
	return folders
}

// otherFiles lists the files of hooks that lie beside hookmux's.
func otherFiles(l *settings.Layout, sc scope.Scope, _ []*settings.File) (all []settings.Bundle) {
	for _, place := range l.Loaded(sc) {
		folder := paths.Dir(place.Path)
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if entry.Name() == ownFile || paths.Ext(entry.Name()) != ".json" {
				continue
			}
			place.Path = paths.Join(folder, entry.Name())
			b := settings.Bundle{
				Name: sc.Show(place.Path), Why: "only the hooks in " + ownFile + " are moved", Dir: folder,
			}
			f, err := l.Read(sc, place)
			if b.Err = err; err == nil {
				b.Handlers = f.Handlers()
			}
			if b.Handlers != nil || b.Err != nil {
				all = append(all, b)
			}
		}
	}
	return all
}

func voidsFile(string) bool { return false }

func setMember(h *settings.Handler, key string, value gjson.Result) (known bool) {
	switch {
	case key == "statusMessage" && value.Type == gjson.String:
		h.Status = value.Str
	case key == "timeout" && value.Type == gjson.Number && value.Num > 0:
		h.Timeout = settings.Duration(value.Num, time.Second)
	case key == "onFailure" && value.Str == "block":
		h.FailClosed = true
	default:
		return false
	}
	return true
}

// members has onFailure, which the host ignores, so that a later install can tell an entry
// that was meant to be closed.
func members(h settings.Handler) []event.Member {
	onFailure := ""
	if h.FailClosed {
		onFailure = `"block"`
	}
	return []event.Member{
		{Name: "timeout", Value: settings.Number(h.Timeout, time.Second)},
		{Name: "onFailure", Value: onFailure},
		{Name: "statusMessage", Value: settings.Quote(h.Status)},
	}
}

// ownToolNames are those that the host's matchers try beside Claude Code's.
const ownToolNames = "bash view create edit grep rg glob task web_fetch web_search"

func subjects(kind *event.Kind) (names []string) {
	if !kind.Is(event.HasTool) {
		return nil
	}
	for _, tool := range table.Tools {
		names = append(names, tool.Name)
	}
	return append(names, strings.Fields(ownToolNames)...)
}
