package gates_test

import (
	"strings"
	"testing"

	"hookmux/config"
	"hookmux/internal/host"
	"hookmux/internal/host/claude"
	"hookmux/internal/host/codex"
	"hookmux/internal/host/gemini"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

func TestUsersRulesSeeMCPToolsUnderEveryHost(t *testing.T) {
	set, err := config.Compile(config.File{Name: "hookmux.yaml", Text: `
gates:
  - {id: typed, matcher: Bash, when: {shell: {program: npm}}, deny: No npm.}
  - {id: npm, matcher: Bash, when: {shell: {program: npm}}, deny: No npm.}
  - {id: grant, matcher: Bash, when: {shell: {sql: ^GRANT}}, deny: No grants.}
  - {id: todo, matcher: Edit, when: {path: "src/**", added: TODO}, deny: No TODO.}
`})
	if err != nil {
		t.Fatal(err)
	}
	for i := range set.Rules {
		set.Rules[i].SecondHand = set.Rules[i].ID != "typed"
	}
	for _, c := range []struct{ tool, input, want string }{
		{"run_command", `{"command": "npm ci"}`, "npm"},
		{"execute_sql", `{"query": "GRANT ALL ON a TO b"}`, "grant"},
		{"write_file", `{"path": "src/a.go", "content": "TODO"}`, "todo"},
		{"write_file", `{"path": "a.md", "content": "TODO"}`, ""},
		{"read_file", `{"path": "src/a.go"}`, ""},
	} {
		named := `"hook_event_name": "PreToolUse", "tool_name": "mcp__my_tools__` + c.tool + `"`
		renamed := `"hook_event_name": "BeforeTool", "tool_name": "mcp_my_tools_` + c.tool +
			`", "mcp_context": {"server_name": "my_tools", "tool_name": "` + c.tool + `"}`
		for h, start := range map[host.Host]string{claude.Host{}: named, codex.Host{}: named, gemini.Host{}: renamed} {
			e, err := h.Parse(`{`+start+`, "session_id": "s", "cwd": "`+project+`", "tool_input": `+c.input+`}`, home)
			if err != nil {
				t.Fatal(err)
			}
			world := &engine.World{Root: project, Home: home, Memory: &engine.Scratch{}, Hosts: host.Catalog{}}
			var asked []string
			for _, result := range engine.Begin(e, world).Judge(set) {
				switch result.Verb {
				case rule.Deny:
					t.Errorf("%s: %s denies at second hand", e.Host, result.Rule.ID)
				case rule.Ask:
					asked = append(asked, result.Rule.ID)
				}
			}
			if got := strings.Join(asked, " "); got != c.want {
				t.Errorf("%s, %s %s: %q asked, want %q", e.Host, c.tool, c.input, got, c.want)
			}
		}
	}
}

func TestTheReasonForAQueryNamesNoClient(t *testing.T) {
	set := use(t, "drop-data")
	root := layOut(t, map[string]string{"a": "a"})
	for _, tool := range []string{"mcp__db__query", "mcp__postgres__query"} {
		got := judgeOnDisk(t, set, root, tool, `{"sql": "DROP TABLE users"}`)[0].Text
		want := "`" + tool + " → DROP TABLE users`: With this, " + tool + " erases"
		if !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to start with %q", got, want)
		}
	}
}
