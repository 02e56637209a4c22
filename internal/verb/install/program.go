package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// program returns the word by which the host should start this binary: its name
// if PATH leads here, else the path as it was typed. A link that a package
// manager keeps outlasts the versioned file behind it.
func program() (string, error) {
	if IsSelf(settings.Name) {
		return settings.Name, nil
	}
	if path, err := exec.LookPath(os.Args[0]); err == nil && IsSelf(path) {
		return filepath.Abs(path)
	}
	return os.Executable()
}

// IsSelf reports whether a program's name or path leads to the running binary.
func IsSelf(program string) bool {
	path, errPath := exec.LookPath(program)
	self, errSelf := os.Executable()
	theirs, errTheirs := os.Stat(path)
	ours, errOurs := os.Stat(self)
	return errors.Join(errPath, errSelf, errTheirs, errOurs) == nil && os.SameFile(ours, theirs)
}

const (
	probeRules   = "gates: [{id: probe, matcher: HookmuxProbe, deny: The probe arrived.}]\n"
	probeCall    = `{"hook_event_name":"PreToolUse","session_id":"probe","tool_name":"HookmuxProbe","tool_input":{},"cwd":%s}` + "\n"
	probeTimeout = 20 * time.Second
)

// Probe starts one of hookmux's own handlers as the host would, on a call that
// it must refuse. Rules and state are throw-away ones, so none of the user's
// scripts runs and the trace gains no line.
func Probe(ctx context.Context, sc scope.Scope, h settings.Handler) error {
	dir, err := os.MkdirTemp("", "hookmux-probe-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for _, rules := range []string{".claude", "user"} {
		if err := disk.Replace(filepath.Join(dir, rules, "hookmux.yaml"), []byte(probeRules), disk.PrivateFile); err != nil {
			return err
		}
	}
	stdout, stderr := child.Capture{Keep: 4096}, child.Capture{Keep: 4096}
	result := child.Run(ctx, child.Spec{
		Argv: probeArgv(sc, h), Dir: sc.Root, Timeout: probeTimeout, Stdout: &stdout, Stderr: &stderr,
		Env:   append(os.Environ(), "CLAUDE_PROJECT_DIR="+dir, "CLAUDE_CONFIG_DIR="+dir+"/user", "HOOKMUX_STATE_DIR="+dir+"/state"),
		Stdin: fmt.Sprintf(probeCall, event.AppendString(nil, dir)),
	})
	answer := stdout.String()
	switch {
	case result.Err != nil:
		return result.Err
	case result.TimedOut:
		return fmt.Errorf("it gave no answer in %s", probeTimeout)
	case !result.OK():
		return fmt.Errorf("it exited with status %d: %s", result.Code, text.Head(strings.TrimSpace(stderr.String()), 200))
	case !gjson.Valid(answer) || gjson.Get(answer, "hookSpecificOutput.permissionDecision").Str != event.Deny.String():
		return fmt.Errorf("it answered %q where a refusal was due", text.Head(answer, 200))
	}
	return nil
}

func probeArgv(sc scope.Scope, h settings.Handler) []string {
	// The probe's project is not the one that may hold the binary.
	if call, _ := h.Own(); strings.Contains(call.Program, "${CLAUDE_PROJECT_DIR}") {
		h = settings.Entry(settings.Expand(sc, call.Program), call.User, h.Kind())
	}
	if h.Direct {
		return h.Words()
	}
	return child.Shell(h.Command)
}
