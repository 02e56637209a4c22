//go:build unix

package rig

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const patchTool = "apply_patch"

// Patch is a reply that applies one of Codex's patches, given without its first and last line.
func Patch(lines ...string) Reply {
	patch := "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch\n"
	return Reply{{tool: patchTool, text: patch}}
}

// codex drives the Codex CLI, which speaks the Responses API.
type codex struct{}

func (codex) variable() string { return "HOOKMUX_CODEX" }

// codexOptions points the client at a model, and at nothing else.
func codexOptions(url string) (args []string) {
	for _, setting := range []string{
		`model="gpt-5.5"`, // newer ones call their tools from a script
		`model_provider="rig"`,
		`model_providers.rig={name="rig", base_url="` + url + `/v1", ` +
			`request_max_retries=0, stream_max_retries=0}`,
		`sandbox_mode="danger-full-access"`,
		`analytics.enabled=false`,
		`features.plugins=false`,
	} {
		args = append(args, "--config", setting)
	}
	return args
}

func (codex) play(l *launcher, scenario Scenario, s *Session) error {
	for _, prompt := range scenario.Prompts {
		args := slices.Concat(codexOptions(l.url), []string{"exec", "--json"}, scenario.Args)
		if s.ID != "" {
			args = append(args, "resume", s.ID)
		}
		if err := s.runTurn(l.command(append(args, prompt)...), "thread_id"); err != nil {
			return err
		}
	}
	return nil
}

// trustInCodex records what its /hooks dialog would, with the hashes that the client
// itself computes.
func (p *Project) trustInCodex() error {
	const file = ".codex/config.toml"
	config := fmt.Sprintf("[projects.%q]\ntrust_level = \"trusted\"\n", p.Dir)
	if err := p.writeHome(file, config); err != nil {
		return err
	}
	hooks, err := p.codexHooks() // it lists none until the project is trusted
	if err != nil {
		return err
	}
	for _, hook := range hooks {
		config += fmt.Sprintf("\n[hooks.state.%q]\ntrusted_hash = %q\n",
			hook.Get("key"), hook.Get("currentHash"))
	}
	return p.writeHome(file, config)
}

// codexHooks asks the client's app server for the project's hooks.
func (p *Project) codexHooks() ([]gjson.Result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), promptTimeout)
	defer cancel()
	l, err := p.launcher(ctx, Codex, "")
	if err != nil {
		return nil, err
	}
	cmd := l.command(append(codexOptions("http://127.0.0.1"), "app-server")...) // it calls no model
	stdin, errIn := cmd.StdinPipe()
	stdout, errOut := cmd.StdoutPipe()
	if err := errors.Join(errIn, errOut, cmd.Start()); err != nil {
		return nil, err
	}
	lines := bufio.NewReader(stdout)
	call := func(method string, params object) gjson.Result {
		fmt.Fprintln(stdin, encode(object{"id": method, "method": method, "params": params}))
		for {
			line, err := lines.ReadString('\n')
			if err != nil || gjson.Get(line, "id").Str == method {
				return gjson.Parse(line)
			}
		}
	}
	call("initialize", object{"clientInfo": object{"name": "rig", "version": "0"}})
	fmt.Fprintln(stdin, encode(object{"method": "initialized"}))
	answer := call("hooks/list", object{"cwds": []string{p.Dir}})
	err = errors.Join(stdin.Close(), cmd.Wait())

	found := answer.Get("result.data.0")
	if !found.Exists() || found.Get("errors.0").Exists() || found.Get("warnings.0").Exists() {
		return nil, errors.Join(fmt.Errorf("hooks/list: %s\n%s", answer.Raw, &l.stderr), err)
	}
	return found.Get("hooks").Array(), err
}

func (codex) serve(w http.ResponseWriter, r *http.Request, _ string, next func() Reply) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/responses" {
		http.NotFound(w, r)
		return
	}
	reply := Say("ok")
	kind := gjson.Get(r.Header.Get("X-Codex-Turn-Metadata"), "request_kind").Str
	if kind == "" || kind == "turn" {
		reply = next()
	}
	id := fmt.Sprint(time.Now().UnixNano())
	send(w, "response.created", object{"response": object{"id": "resp_" + id}})
	for i, b := range reply {
		item := codexItem(inCodex(b), fmt.Sprint(id, "_", i))
		send(w, "response.output_item.done", object{"item": item})
	}
	usage := object{"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
	send(w, "response.completed", object{"response": object{"id": "resp_" + id, "usage": usage}})
}

// inCodex translates a call. Codex reads with a command, and writes with a patch.
func inCodex(b block) block {
	path := b.arg("file_path")
	switch b.tool {
	case "Bash":
		return block{tool: "exec_command", input: Input{"cmd": b.arg("command"), "login": false}}
	case "Read":
		return inCodex(Bash("cat '" + path + "'")[0])
	case "Write":
		return Patch("*** Add File: "+path, marked("+", b.arg("content")))[0]
	case "Edit":
		from, to := marked("-", b.arg("old_string")), marked("+", b.arg("new_string"))
		return Patch("*** Update File: "+path, "@@", from, to)[0]
	}
	return b
}

// marked starts each line of a text with a mark.
func marked(mark, text string) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark)
}

func codexItem(b block, id string) object {
	switch b.tool {
	case "":
		content := []object{{"type": "output_text", "text": b.text}}
		return object{"type": "message", "id": "msg_" + id, "role": "assistant", "content": content}
	case patchTool:
		return object{
			"type": "custom_tool_call", "call_id": "call_" + id, "name": b.tool, "input": b.text,
		}
	}
	return object{
		"type": "function_call", "call_id": "call_" + id, "name": b.tool, "arguments": encode(b.input),
	}
}

func (codex) conversation(body string) (messages []message) {
	for _, item := range gjson.Get(body, "input").Array() {
		byModel := item.Get("role").Str == "assistant" || strings.HasSuffix(item.Get("type").Str, "_call")
		messages = append(messages, message{
			byModel: byModel, text: flatten(item.Get("content"), item.Get("output")),
		})
	}
	return messages
}
