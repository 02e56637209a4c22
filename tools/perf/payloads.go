//go:build unix

package main

import (
	"maps"

	"github.com/goccy/go-json"

	"hookmux/e2e/rig"
)

// everyday are commands that no rule stops. Most are compound and several name
// a guarded program, as in real sessions. They are only data.
var everyday = []string{
	`git status --short && git diff --stat`,
	`go test ./internal/... 2>&1 | tail -n 30`,
	`grep -rn "func Parse" --include='*.go' . | head -20`,
	`cd web && pnpm run build`,
	`git add -A && git commit -m "Handle an empty list in the parser"`,
	`ls -la src/`,
	`rm -f build/app.o && make -j4 2>&1 | grep -i error`,
	`python3 -m pytest -q tests/test_parser.py -k 'empty or nested'`,
	`sed -n '120,180p' src/parser.py`,
}

type object = map[string]any

func encode[T any](value T) string { return string(must(json.Marshal(value))) }

// session makes the payloads of one session, with the fields that the host sends.
type session struct {
	*rig.Project
	id string
}

func firstSession(p *rig.Project) session {
	return session{p, "3f6c1d52-8b0e-4a7d-9c21-000000000001"}
}

func (s session) event(name string, fields object) string {
	payload := object{
		"hook_event_name": name, "session_id": s.id, "cwd": s.Dir,
		"transcript_path": s.Home + "/.claude/projects/project/" + s.id + ".jsonl",
		"prompt_id":       "a41e07c9-52d3-4f18-b6aa-0d9e4c7b3f25",
		"permission_mode": "default", "effort": object{"level": "medium"},
	}
	maps.Copy(payload, fields)
	return encode(payload) + "\n"
}

func (s session) before(tool string, input object) string {
	return s.event("PreToolUse", object{
		"tool_name": tool, "tool_input": input, "tool_use_id": "toolu_01Hq7Zk2Vd9Xw4Lm8Tn3Bc6R",
	})
}

func (s session) after(tool string, input, response object) string {
	return s.event("PostToolUse", object{
		"tool_name": tool, "tool_input": input, "tool_response": response,
		"tool_use_id": "toolu_01Hq7Zk2Vd9Xw4Lm8Tn3Bc6R", "duration_ms": 12,
	})
}

// bash returns a PreToolUse payload for each command.
func (s session) bash(commands ...string) (payloads []string) {
	for _, command := range commands {
		payloads = append(payloads,
			s.before("Bash", object{"command": command, "description": "Take the next step"}))
	}
	return payloads
}
