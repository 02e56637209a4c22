package gemini

import (
	"cmp"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// Wiring is how Gemini CLI is told to run hooks.
type Wiring struct{}

var layout = settings.Layout{
	Title:   "Gemini CLI",
	Program: "gemini",
	Flag:    " --host gemini",

	Dir:     settingsDir,
	Shared:  "settings.json",
	Guarded: []string{"**/.gemini/settings.json", "**/.gemini/trustedFolders.json"},

	RootOnly: true,
	Comments: true,
	Options:  "enabled disabled notifications",

	Table: &table,
	Events: []settings.Event{
		{Name: "Notification", Unmatched: true},
		{Name: "PreCompress", Costly: true}, // it fires before every request to the model
		{Name: "BeforeModel"},
		{Name: "AfterModel"},
		{Name: "BeforeToolSelection"},
	},
	Types:   []settings.Type{{Name: settings.Command, Needs: "command"}, {Name: "plugin"}},
	Set:     setMember,
	Members: members,
	Fatal:   voidsFile,

	Subjects:        subjects,
	Bundles:         extensions,
	ProjectVariable: "GEMINI_PROJECT_DIR",
	QuotesProject:   true,
	Shell:           "bash",
	MCPTools:        "mcp_.*",
	Unanchored:      true,
}

// Settings implements host.Wiring.
func (Wiring) Settings() *settings.Layout { return &layout }

// Entry implements host.Wiring. Text with any status but 0 and 1 is a refusal, which
// on other events than a tool call would reject every prompt or never let the turn end.
func (Wiring) Entry(call settings.Call, e settings.Event, closed bool) settings.Handler {
	return layout.Entry(call, e, closed)
}

func settingsDir(sc scope.Scope) string {
	if sc.User {
		return paths.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), sc.Home, os.DevNull), ".gemini")
	}
	return paths.Join(sc.Root, ".gemini")
}

// extensions lists the installed extensions that have hooks.
func extensions(l *settings.Layout, sc scope.Scope, _ []*settings.File) (all []settings.Bundle) {
	folder := paths.Join(settingsDir(sc.Other(true)), "extensions")
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		b := settings.Bundle{
			Name: "extension " + entry.Name(), Why: "it runs wherever the extension is enabled",
			Variable: "extensionPath", Dir: paths.Join(folder, entry.Name()),
		}
		f, err := l.Read(sc, settings.Place{Path: paths.Join(b.Dir, "hooks", "hooks.json")})
		if b.Err = err; err == nil {
			b.Handlers = f.Handlers()
		}
		if b.Handlers != nil || b.Err != nil {
			all = append(all, b)
		}
	}
	return all
}

func voidsFile(string) bool { return false }

func setMember(h *settings.Handler, key string, value gjson.Result) (known bool) {
	switch {
	case key == "name" && value.Type == gjson.String:
		h.Status = value.Str
	case key == "description" && value.Type == gjson.String:
		h.About = value.Str
	case key == "timeout" && value.Type == gjson.Number && value.Num > 0:
		h.Timeout = settings.Duration(value.Num, time.Millisecond)
	default:
		return false
	}
	return true
}

func members(h settings.Handler) []event.Member {
	return []event.Member{
		{Name: "timeout", Value: settings.Number(h.Timeout, time.Millisecond)},
		{Name: "name", Value: settings.Quote(h.Status)},
		{Name: "description", Value: settings.Quote(h.About)},
	}
}

func subjects(kind *event.Kind) []string {
	switch {
	case kind.Is(event.HasTool):
		return strings.Fields("run_shell_command read_file read_many_files write_file replace glob grep_search " +
			"list_directory google_web_search web_fetch write_todos get_internal_docs activate_skill ask_user " +
			"enter_plan_mode exit_plan_mode invoke_agent read_mcp_resource list_mcp_resources")
	case kind.Name == event.SessionStart:
		return []string{"startup", "resume", "clear"}
	}
	return nil
}
