package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
)

// projectVariable is how the host tells a hook where the project is.
const projectVariable = "CLAUDE_PROJECT_DIR"

// Project implements host.Protocol.
func (Host) Project() string { return paths.Form(os.Getenv(projectVariable)) }

// UserDir is the host's folder for the user: settings, skills and transcripts.
func (Host) UserDir(env func(name string) string, home string) string {
	if dir := env("CLAUDE_CONFIG_DIR"); dir != "" {
		dir = paths.Abs(dir)
		return dir
	}
	return paths.Join(cmp.Or(home, os.DevNull), ".claude")
}

// Start implements host.Protocol.
func (Host) Start(words []string, direct bool, e *event.Event, project string) wire.Process {
	process := wire.Process{Argv: words, Dir: e.Cwd}
	if direct {
		project = filepath.FromSlash(project)
		for i, word := range words {
			words[i] = strings.ReplaceAll(word, "${"+projectVariable+"}", project)
		}
	} else {
		shell := hookShell()
		process.Argv = shell.argv(words[0])
		if shell.isPowerShell {
			project = filepath.FromSlash(project)
		}
	}
	process.Env = []string{projectVariable + "=" + project}
	return process
}

// Recast implements host.Protocol. A script for Bash sees a Monitor's command as
// a Bash call, as it does under the host, and a skill's inline command likewise.
func (Host) Recast(e *event.Event) *event.Event {
	p, ours := e.Details.(*payload)
	switch {
	case !ours || e.Class != event.Shell:
		return e
	case !e.Is(event.BeforeCall) || e.Dialect != event.Bourne:
		return nil
	}
	raw := p.Body
	if as := e.CountsAs(); as != nil {
		raw = event.SetField(raw, "hook_event_name", event.Quote(as.Name))
	}
	if e.Tool == monitor {
		var input event.Object
		input.JSON("command", p.Arg("command").Raw)
		input.JSON("description", p.Arg("description").Raw)
		raw = event.SetField(raw, "tool_name", event.Quote(event.Bash))
		raw = event.SetField(raw, "tool_input", input.String())
	}
	return &decode(raw+"\n", p.Home).Event
}
