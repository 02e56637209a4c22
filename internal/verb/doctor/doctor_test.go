package doctor

import (
	"path/filepath"
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

func TestMatchersThatCanMatchNothing(t *testing.T) {
	for _, c := range []struct{ event, matcher, fix string }{
		{"PreToolUse", "bash", `did you mean "Bash"?`},
		{"PreToolUse", "Edit|write", `did you mean "Write"?`},
		{"PreToolUse", "Edit Write", "put | between"},
		{"PreToolUse", "MultiEdit", "that tool is gone"},
		{"PreToolUse", "mcp__notes", "mcp__notes__.*"},
		{"PreToolUse", "Bash(git *)", "match Bash"},
		{"PreToolUse", `.*\.py$`, "not its input or a path"},
		{"PreToolUse", "*.ts", "with | between"},
		{"PreToolUse", "(?i)bash", "with | between"},
		{"SessionStart", "start", "startup"},
		{"FileChanged", "", "name the files"},
		{"PreToolUse", "Edit|MultiEdit|Write", ""},
		{"PreToolUse", "Task", ""},
		{"PreToolUse", "Ba(?=sh)", ""},
		{"PreToolUse", "mcp__.*__write.*", ""},
		{"PreToolUse", "mcp__notes__echo", ""},
		{"PreToolUse", "SomeFutureTool", ""},
		{"SubagentStop", "reviewer", ""},
	} {
		e := newExaminer(host.Default(), scope.Scope{})
		kind, _ := event.Lookup(c.event)
		e.checkMatcher("f", kind, c.matcher, e.layout.Subjects(kind))
		if (c.fix == "") != (len(e.Findings) == 0) || (c.fix != "" && !strings.Contains(e.Findings[0].Fix, c.fix)) {
			t.Errorf("%s %q: got %+v, want %q", c.event, c.matcher, e.Findings, c.fix)
		}
	}
}

func TestGuessesFromCode(t *testing.T) {
	for code, want := range map[string]string{
		`prettier "$CLAUDE_FILE_PATHS"`:                 "unset-variable",
		`path = os.environ.get("CLAUDE_TOOL_INPUT")`:    "unset-variable",
		`const p = process.env.CLAUDE_TOOL_NAME`:        "unset-variable",
		`FILE_PATH=$(jq -r .a); echo "$FILE_PATH"`:      "",
		`read -r TOOL_NAME; echo "$TOOL_NAME"`:          "",
		`echo "$CLAUDE_PROJECT_DIR $CLAUDE_ENV_FILE"`:   "",
		`npm run test -- --related`:                     "tests-on-edit",
		`subprocess.run(["go", "test", "./..."])`:       "tests-on-edit",
		`echo "Run npm test for $f"`:                    "",
		`print('then run pytest')`:                      "",
		`echo "said $(npm test)"`:                       "tests-on-edit",
		`echo "Testing" && pytest`:                      "tests-on-edit",
		`.venv/bin/pytest -q`:                           "tests-on-edit",
		`test -f jest.config.js && cat .pytest_cache/x`: "",
	} {
		e := newExaminer(host.Default(), scope.Scope{})
		h := settings.Handler{Event: event.PostToolUse, Matcher: "Edit"}
		e.set = new(rule.Set)
		e.survey.Hooks = []settings.Hook{{Handler: h, Code: code}}
		e.checkHooks()
		e.checkWithHost()
		got := ""
		for _, f := range e.Findings {
			got += f.Check
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestLinesThatCannotRunAsMeant(t *testing.T) {
	root := filepath.Join(t.TempDir(), "my $project")
	if err := disk.Replace(root+"/here.sh", nil, 0o700); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]string{
		`cd "$CLAUDE_PROJECT_DIR" && sh gone.sh 2>&1`:   "missing-script",
		`cd "$CLAUDE_PROJECT_DIR" || exit 1; ./here.sh`: "",
		`DEBUG=1 /bin/sh gone.sh "$(date)" || true`:     "missing-script",
		`./here.sh >/dev/null`:                          "relative-path",
		`cd web && sh gone.sh`:                          "",
		`[ -f gone.sh ] && sh gone.sh`:                  "",
		`if false; then exit; fi; sh gone.sh`:           "",
		`no-such-parser .a | cat`:                       "missing-program",
		`no-such-notifier || true`:                      "",
		`PATH=/opt/bin no-such-linter`:                  "",
		`sh $CLAUDE_PROJECT_DIR/here.sh`:                "unquoted-path",
		`d=$CLAUDE_PROJECT_DIR; sh "$d"/here.sh`:        "",
		`if [[ $f == *.env ]]; then exit 2; fi`:         "bash-syntax",
		`cat <<<"$in"`:                                  "bash-syntax",
		`sh -c 'echo "[[ a ]]"'`:                        "",
	} {
		e := newExaminer(host.Default(), scope.Scope{Root: root})
		h := settings.Hook{Handler: settings.Handler{Type: "command", Command: command}}
		e.checkFiles(h, settings.Bundle{})
		e.checkLine(h)
		got := ""
		for _, f := range e.Findings {
			got += f.Check
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
