//go:build unix

package main

import (
	"fmt"
	"strings"

	"hookmux/e2e/rig"
)

// guard is a rule on Bash commands that can be written both in YAML and in Python.
type guard struct {
	id, verdict, pattern string
	caught               string // a command that it stops; only data
}

var guards = []guard{
	{"no-push-to-main", "deny", `\bgit\s+push\b.*\b(main|master)\b`, "git push origin main"},
	{"no-history-rewrite", "deny", `\bgit\s+(filter-branch|filter-repo)\b`, "git filter-branch --all"},
	{"no-root-removal", "deny", `\brm\s+-[a-zA-Z]*r[a-zA-Z]*\s+(/|~)(\s|$)`, "rm -rf ~"},
	{"no-sudo", "ask", `(^|[;&|]\s*)sudo\s`, "sudo make install"},
	{"no-open-modes", "deny", `\bchmod\s+(-R\s+)?0?777\b`, "chmod -R 777 data"},
	{"no-drop", "ask", `(?i)\bdrop\s+(database|table)\b`, "psql -c 'DROP TABLE users'"},
	{"no-publish", "ask", `\b(npm|pnpm|cargo)\s+publish\b`, "cargo publish"},
	{"pnpm-only", "deny", `\b(npm|yarn)\s+(install|add|ci)\b`, "npm install left-pad"},
	{"no-system-pip", "deny", `\bpip3?\s+install\b.*--break-system-packages`, "pip install x --break-system-packages"},
	{"no-destroy", "ask", `\bterraform\s+(destroy|apply\b.*-auto-approve)`, "terraform destroy"},
	{"no-namespace-removal", "ask", `\bkubectl\s+delete\s+(ns|namespace)\b`, "kubectl delete ns staging"},
	{"no-prune", "ask", `\bdocker\s+(system|volume)\s+prune\b`, "docker system prune -a"},
}

const (
	builtinGates = "force-push, discard-work, skip-hooks, rm-outside, secret-files, pipe-to-shell"
	allGates     = builtinGates + ", self-protect, drop-data, docker-data, cloud-destroy, publish, read-only" +
		", wreck-system, broad-kill, print-secret, untracked-work"
	builtinStops = "own-the-decision, unverified-claim"
)

func (g guard) reason() string { return "This project's rule " + g.id + " does not permit that." }

// gates returns n rules in YAML: the guards, then others, each with a pattern of its own.
func gates(n int) string {
	programs := []string{"aws", "gcloud", "az", "helm", "flyctl", "vault", "gh", "heroku", "redis-cli"}
	verbs := strings.Fields("purge revoke rollback terminate wipe rotate detach disable evict expire unseal transfer")
	var yaml strings.Builder
	yaml.WriteString("gates:\n")
	for i := range n {
		g := guard{id: fmt.Sprint("rule-", i), verdict: "ask"}
		program := programs[i%len(programs)]
		verb := verbs[i/len(programs)%len(verbs)]
		g.pattern = fmt.Sprintf(`\b%s\s+(\S+\s+)*%s\b.*\bprod-%d\b`, program, verb, i)
		if i < len(guards) {
			g = guards[i]
		}
		fmt.Fprintf(&yaml, "  - id: %s\n    matcher: Bash\n    when: {command: '%s'}\n    %s: %s\n",
			g.id, g.pattern, g.verdict, g.reason())
	}
	return yaml.String()
}

const python = `import json
import re
import sys

command = json.load(sys.stdin).get("tool_input", {}).get("command", "")
if re.search(r"%s", command):
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": %q,
        "permissionDecisionReason": %q,
    }}))
`

// writeScripts writes each guard as a Python hook, and returns their command lines.
func writeScripts(p *rig.Project) (lines []string) {
	for _, g := range guards {
		file := ".claude/hooks/" + g.id + ".py"
		check(p.Write(file, fmt.Sprintf(python, g.pattern, g.verdict, g.reason())))
		lines = append(lines, `python3 "$CLAUDE_PROJECT_DIR"/`+file)
	}
	return lines
}
