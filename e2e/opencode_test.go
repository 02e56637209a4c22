//go:build e2e

package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hookmux/e2e/rig"
)

const underOpenCode = `
-- .claude/hookmux.yaml --
use: [self-protect]
gates:
  - {id: generated, matcher: Bash|Edit|Write, when: {writes: db/}, deny: It is generated.}
  - {id: late, on: PostToolUse, matcher: Edit, when: {path: "**/late.md"}, deny: Undo that.}
  - {id: no-wiping, matcher: mcp__notes__wipe, deny: Keep the notes.}
  - {id: ours, matcher: Bash, when: {command: touch twice}, deny: The project objects.}
  - {id: passwords, on: UserPromptSubmit, when: {prompt: hunter2}, deny: That is a password.}
nudges:
  - {id: failure, on: PostToolUseFailure, context: Words on a failure.}
  - {id: listed, on: PostToolUse, matcher: mcp__notes__list, context: Words after the list.}
  - {id: briefs, on: SubagentStart, context: Words for the subagent.}
scripts:
  - {id: halts, hosts: [opencode], on: PostToolUse, matcher: Bash, command: sh ../halt.sh}
drain:
  - {id: checks, map: {"src/{name}.txt": "src/{name}.txt"}, run: "! grep -H broken {targets}"}
-- halt.sh --
if grep -q 'touch last'; then echo '{"continue": false, "stopReason": "That is enough."}'; fi
-- opencode.json --
{"permission": {"external_directory": "allow"}, "mcp": {"notes": {"type": "local", "command": ["node", "notes.js"]}}}
-- src/notes.js --
const tools = ["list", "wipe"].map((name) => ({ name, inputSchema: { type: "object" } }));
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "n", version: "1" } },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: "The server has answered." }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
});
-- db/schema.sql --
`

// withAPromptAfterEachStop fits steps to a host that cannot be sent back. There all that a stop
// has to say comes with the next prompt.
func withAPromptAfterEachStop(steps []step) []step {
	for i := range steps[1:] {
		if steps[i].reply.EndsTurn() {
			steps[i].misses = ""
			if steps[i+1].prompt == "" {
				steps[i+1].prompt = "Continue."
			}
		}
	}
	return steps
}

// The client is started in a subdirectory, with a GPT model and the user's bridge as well.
func TestOpenCodeLosesNoRefusalAndNoEdit(t *testing.T) {
	t.Parallel()
	p := newProject(t, underOpenCode)
	home := rig.Project{Dir: p.Home}
	p.must(home.Write(".claude/hookmux.yaml",
		"gates: [{id: mine, matcher: Bash, when: {command: touch twice}, deny: The user objects.}]\n"))
	p.run("hookmux", "install", "--host", "opencode", "--user")
	p.wire("install", rig.OpenCode)

	src := p.below("src")
	scenario := rig.Scenario{
		Host: rig.OpenCode, Prompts: []string{"Begin."}, Model: "gpt-5.4",
		Replies: []rig.Reply{
			rig.Call("bash", rig.Input{"command": "touch moved", "workdir": "../db"}),
			rig.Patch("*** Add File: ok.md", "+x", "*** Delete File: ../db/schema.sql"),
			rig.Patch("*** Delete File: ../.opencode/plugins/hookmux.js"),
			rig.Patch("*** Add File: late.md", "+x"),
			rig.Read("absent.md"),
			rig.Call("notes_wipe", rig.Input{}),
			rig.Call("notes_list", rig.Input{}),
			rig.Bash("touch twice"),
			rig.Call("task", rig.Input{"description": "d", "prompt": "Errand", "subagent_type": "general"}),
			rig.Say("Done."),
		},
		Agents: map[string][]rig.Reply{"Errand": {rig.Patch("*** Add File: a.txt", "+broken")}},
	}
	s := src.play(scenario)
	wantRequests(t, s.Requests, len(scenario.Replies))
	for i, phrases := range [][]string{
		{"It is generated."},
		{"It is generated."},
		{"This changes hookmux itself"},
		{"Success.", "Undo that."},
		{"not found"},
		{"Keep the notes."},
		{"The server has answered.", "Words after the list.", "Words on a failure."},
		{"The user objects.", "The project objects."},
	} {
		wantText(t, s.Requests[i+1].News(), phrases...)
	}
	wantCount(t, s.Requests[len(s.Requests)-1].Text(), "Words on a failure.", 1) // a refusal is none
	wantText(t, s.Agents["Errand"][0].News(), "Words for the subagent.")
	wantText(t, s.Stderr, "a.txt:broken")
	if slices.ContainsFunc([]string{"db/moved", "src/ok.md", "src/twice"}, p.exists) {
		t.Error("a refused call ran")
	}

	// The subagent's red edit reaches its parent, and one allow lifts both refusals.
	way := regexp.MustCompile(`hookmux allow \w+`).FindString(s.Requests[8].News())
	src.run(strings.Fields(way)...)
	scenario.Args = []string{"--session", s.ID}
	scenario.Replies = []rig.Reply{rig.Bash("touch twice"), rig.Bash("touch last"), rig.Bash("touch after")}
	s, _ = src.Play(scenario) // a turn that is halted may count as failed
	wantRequests(t, s.Requests, 2)
	wantText(t, s.Requests[0].News(), "a.txt:broken")
	wantText(t, s.Stderr, "That is enough.")
	if !p.exists("src/twice") || p.exists("src/after") {
		t.Errorf("the allowed call did not run, or the halted turn went on:\n%s", s.Requests[1].News())
	}

	s, _ = src.Play(rig.Scenario{Host: rig.OpenCode, Prompts: []string{"hunter2"}})
	wantRequests(t, s.Requests, 0)
	wantText(t, s.Stderr, "That is a password.")
}

func TestOpenCodesBridgeRefusesACallThatGetsNoAnswer(t *testing.T) {
	t.Parallel()
	p := newProject(t, everywhere)
	p.wire("install", rig.OpenCode)
	p.must(os.Remove(p.Bin + "/hookmux"))
	bin := rig.Project{Dir: p.Bin}
	p.must(bin.Write("hookmux", `#!/bin/sh
case $(cat) in
*killed*) kill -KILL $$ ;;
*failed*) exit 1 ;;
*garbled*) echo '{"decision' ;;
*number*) echo 42 ;;
*PreToolUse*stuck*) trap 'exit 0' TERM; sleep 30 >/dev/null 2>&1 & wait ;;
esac
`))
	bridge := settingsFiles[rig.OpenCode]
	p.must(p.Write(bridge, strings.ReplaceAll(p.read(bridge), `"timeout": 900`, `"timeout": 5`)))
	const none = "hookmux did not answer"
	p.playSteps(rig.OpenCode, []step{
		{name: "a signal", prompt: "Begin.", reply: rig.Bash("touch killed"), hears: none, spares: "killed"},
		{name: "a status", reply: rig.Bash("touch failed"), hears: none, spares: "failed"},
		{name: "half an answer", reply: rig.Bash("touch garbled"), hears: none, spares: "garbled"},
		{name: "no object", reply: rig.Bash("touch number"), hears: none, spares: "number"},
		{name: "a time-out", reply: rig.Bash("touch stuck"), hears: none, spares: "stuck"},
		{name: "silence", reply: rig.Bash("touch plain"), misses: none, makes: "plain"},
		{name: "the stop", reply: rig.Say("Done.")},
	})
}
