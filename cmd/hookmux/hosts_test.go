package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

const hostScenarios = "../../testdata/hosts"

// TestHosts runs each scenario in testdata/hosts under each of host.All. The scenarios spell no
// host's JSON: an actor's commands write and read it through the host itself. $HOST is its
// name, $SETTINGS its file in the project, and $SHELL_TOOL its tool for a command.
func TestHosts(t *testing.T) {
	for _, h := range host.All {
		t.Run(h.Name(), func(t *testing.T) {
			t.Parallel()
			params := scenarios(t, hostScenarios)
			params.Cmds = actor{h}.commands()
			params.Condition = actor{h}.condition
			common := params.Setup
			params.Setup = func(env *testscript.Env) error {
				env.Setenv("HOST", h.Name())
				env.Setenv("SETTINGS", h.Settings().Place(scope.Scope{}.At(env.WorkDir), false).Path)
				env.Setenv("SHELL_TOOL", h.Table().Own(event.Bash).Name)
				return common(env)
			}
			testscript.Run(t, params)
		})
	}
}

func TestEveryVerbRunsUnderEveryHost(t *testing.T) {
	paths, _ := filepath.Glob(hostScenarios + "/*.txtar")
	var all []byte
	for _, path := range paths {
		scenario, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, scenario...)
	}
	for _, verb := range rootCommand().Commands() {
		if !verb.Hidden && !regexp.MustCompile(`(?m)^(! )?exec hookmux `+verb.Name()+`\b`).Match(all) {
			t.Errorf("no scenario in testdata/hosts runs %s", verb.Name())
		}
	}
}

// actor plays a host in a scenario.
type actor struct{ host.Host }

func (a actor) commands() map[string]func(*testscript.TestScript, bool, []string) {
	return map[string]func(*testscript.TestScript, bool, []string){
		"guard": a.guard, "payload": a.payload, "call": a.call,
	}
}

// condition answers [bridge]: whether the host has no command hooks of its own.
func (a actor) condition(name string) (bool, error) {
	if name != "bridge" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return a.Settings().IsBridge(), nil
}

// guard writes the settings, with one hook before each call of the shell tool.
//
//	guard COMMAND
func (a actor) guard(ts *testscript.TestScript, _ bool, args []string) {
	kind, _ := event.Lookup(event.PreToolUse)
	row, _ := a.Table().Row(kind)
	handler := a.Settings().Handler(row.HostName(), args[0])
	handler.Select(ts.Getenv("SHELL_TOOL"))
	file := a.Settings().None()
	ts.Check(file.Add(handler))
	ts.Check(disk.Replace(ts.Getenv("SETTINGS"), []byte(file.Text()), disk.PrivateFile))
}

// payload saves what the host sends before it runs a command.
//
//	payload FILE COMMAND
func (a actor) payload(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(a.before(ts, args[1])), 0o600))
}

func (a actor) before(ts *testscript.TestScript, command string) string {
	sketch := call(command)
	sketch.Session = "s1"
	return a.Payload(&sketch, ts.MkAbs("."))
}

// call runs the hook before a command, and prints what the host makes of the answer.
//
//	call COMMAND
func (a actor) call(ts *testscript.TestScript, _ bool, args []string) {
	raw := a.before(ts, args[0])
	e, err := a.Parse(raw, ts.Getenv("HOME"))
	ts.Check(err)
	dir := ts.Getenv("TMPDIR")
	ts.Check(os.WriteFile(dir+"/payload", []byte(raw), 0o600))
	ts.Check(ts.Exec("sh", "-c", `hookmux hook --host "$HOST" <"$0/payload" >"$0/answer"`, dir))
	answer, err := a.Read(&event.Ending{Stdout: ts.ReadFile(dir + "/answer")}, e)
	ts.Check(err)
	fmt.Fprintf(ts.Stdout(), "[%s] %s\n", answer.Action(), answer.Reason)
}
