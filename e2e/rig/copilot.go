//go:build unix

package rig

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// copilot drives Copilot CLI in its offline mode, in which it speaks the Chat Completions API.
type copilot struct{ chat }

func (copilot) variable() string { return "HOOKMUX_COPILOT" }

// play takes the client's plain output, since its JSON leaves out what hooks tell the user.
func (copilot) play(l *launcher, scenario Scenario, s *Session) error {
	l.env = []string{
		"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=" + l.url,
		"COPILOT_MODEL=" + cmp.Or(scenario.Model, "claude-sonnet-4.5"),
		"COPILOT_CACHE_HOME=" + filepath.Dir(l.program) + "/unpacked", // or each home gets 235 MB
	}
	for i, prompt := range scenario.Prompts {
		args := []string{"--prompt=" + prompt}
		if !slices.ContainsFunc(scenario.Args, allowsTools) {
			args = append(args, "--allow-all-tools")
		}
		if i > 0 {
			args = append(args, "--continue")
		}
		shown, err := l.command(slices.Concat(args, scenario.Args)...).Output()
		s.Shown += string(shown)
		if err != nil {
			return err
		}
	}
	return nil
}

func allowsTools(arg string) bool { return strings.HasPrefix(arg, "--allow-tool") }

// inCopilot translates a call.
func inCopilot(b block) block {
	path := b.arg("file_path")
	switch b.tool {
	case "Bash":
		return block{tool: "bash", input: Input{"command": b.arg("command"), "description": "Run it"}}
	case "Read":
		return block{tool: "view", input: Input{"path": path}}
	case "Write":
		return block{tool: "create", input: Input{"path": path, "file_text": b.arg("content")}}
	case "Edit":
		input := Input{"path": path, "old_str": b.arg("old_string"), "new_str": b.arg("new_string")}
		return block{tool: "edit", input: input}
	}
	return b
}
