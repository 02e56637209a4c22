//go:build unix

package rig

import "cmp"

// opencode drives OpenCode, which speaks the Chat Completions API.
type opencode struct{ chat }

func (opencode) variable() string { return "HOOKMUX_OPENCODE" }

func (opencode) play(l *launcher, scenario Scenario, s *Session) error {
	model := cmp.Or(scenario.Model, "claude-sonnet-4.5")
	provider := object{
		"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": l.url + "/v1"},
		"models": object{model: object{}},
	}
	config := object{
		"provider": object{"mock": provider}, "enabled_providers": []string{"mock"},
		"model": "mock/" + model, "share": "disabled", "snapshot": false,
	}
	l.env = []string{
		"OPENCODE_CONFIG_CONTENT=" + encode(config),
		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		"npm_config_offline=true", // beside a plugin it first tries to install a package of its own
	}
	for _, prompt := range scenario.Prompts {
		args := append([]string{"run", "--format=json"}, scenario.Args...)
		if s.ID != "" {
			args = append(args, "--session", s.ID)
		}
		if err := s.runTurn(l.command(append(args, "--", prompt)...), "sessionID"); err != nil {
			return err
		}
	}
	return nil
}

// inOpenCode translates a call.
func inOpenCode(b block) block {
	path := b.arg("file_path")
	switch b.tool {
	case "Bash":
		b.tool = "bash"
	case patchTool:
		b.input = Input{"patchText": b.text}
	case "Read":
		return block{tool: "read", input: Input{"filePath": path}}
	case "Write":
		return block{tool: "write", input: Input{"filePath": path, "content": b.arg("content")}}
	case "Edit":
		b.tool = "edit"
		b.input = Input{
			"filePath": path, "oldString": b.arg("old_string"), "newString": b.arg("new_string"),
		}
	}
	return b
}
