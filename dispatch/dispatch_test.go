//go:build unix

package dispatch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/state/trace"
)

func project(t *testing.T, rules string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("HOOKMUX_STATE_DIR", t.TempDir())
	t.Setenv("CLAUDE_PROJECT_DIR", dir)
	if err := errors.Join(os.MkdirAll(dir+"/.git", 0o700), os.WriteFile(dir+"/.git/HEAD", []byte("ref: refs/heads/main\n"), 0o600),
		os.Mkdir(dir+"/.claude", 0o700), os.WriteFile(dir+"/.claude/hookmux.yaml", []byte(rules), 0o600)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func bash(dir, command string) io.Reader {
	sketch := event.Sketch{Event: event.PreToolUse, Session: "s1", Tool: event.Bash, Command: command}
	return strings.NewReader(host.Default().Payload(&sketch, dir))
}

// Work is counted, not timed: parsing a rule or compiling its regex takes dozens
// of allocations, and a child that was waited for shows in the kernel's accounts.
func TestCommonCallParsesNoYAMLAndStartsNoProcess(t *testing.T) {
	const rules = 200
	yaml := "use: [force-push, secret-files]\ngates:\n  - {id: branch, when: {git: {branch: main}, shell: {program: git}}, ask: On main.}\n"
	for i := range rules {
		yaml += fmt.Sprintf("  - {id: r%d, when: {command: '(?i)\\btool%d\\s+(a|b)'}, deny: No.}\n", i, i)
	}
	dir := project(t, yaml)
	var before, after syscall.Rusage
	var out strings.Builder
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &before)
	allocations := testing.AllocsPerRun(1, func() { // after one run that is not counted
		out.Reset()
		Hook(bash(dir, "git status && cat README.md"), &out, Registration{Host: "claude"})
	})
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &after)
	if !strings.Contains(out.String(), "On main.") {
		t.Errorf("the rules did not run: %s", &out)
	}
	if allocations > 10*rules {
		t.Errorf("%v allocations for %d rules", allocations, rules)
	}
	if before != after {
		t.Error("a process was started")
	}
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("broken") }

func TestPanicIsAnsweredAndTraced(t *testing.T) {
	project(t, "")
	for event, want := range map[string]string{
		event.PreToolUse: `{"hookSpecificOutput":{"permissionDecision":"ask","permissionDecisionReason":"hookmux could not judge this PreToolUse: panic: broken"`,
		event.Stop:       `{"systemMessage":"hookmux could not judge this Stop: panic: broken"}`,
	} {
		var out strings.Builder
		if Hook(panicking{}, &out, Registration{Host: "claude", Event: event}); !strings.HasPrefix(out.String(), want) {
			t.Errorf("got %s, want %s", &out, want)
		}
	}
	lines, err := os.ReadFile(trace.Path(host.Client(host.Default()).Find(false, "").State))
	if err != nil || strings.Count(string(lines), `"exit":"panic"`) != 2 {
		t.Errorf("trace %s, %v", lines, err)
	}
}
