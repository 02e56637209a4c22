// Package probe proves that a command in a host's settings starts a working hookmux.
// Install asks before it writes the command, and doctor asks afterwards. Start at Run.
package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

const (
	probeTool    = "HookmuxProbe"
	probeReason  = "The probe arrived."
	probeRules   = "gates: [{id: probe, matcher: " + probeTool + ", deny: " + probeReason + "}]\n"
	probeTimeout = 20 * time.Second
)

// Run starts one of hookmux's own handlers as the host would, on a call that
// it must refuse. Rules and state are throw-away ones, so none of the user's
// scripts runs and the trace gains no line.
func Run(ctx context.Context, h host.Host, sc scope.Scope, entry settings.Handler) error {
	dir, err := os.MkdirTemp("", "hookmux-probe-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	user := scope.Scope{User: true, Root: dir, Dir: paths.Join(dir, "user")}
	for _, stage := range []scope.Scope{sc.At(dir), user} {
		if err := disk.Replace(stage.RuleFile(false), []byte(probeRules), disk.PrivateFile); err != nil {
			return err
		}
	}
	payload := h.Payload(&event.Sketch{Event: event.PreToolUse, Session: "probe", Tool: probeTool}, dir)
	e, err := h.Parse(payload, sc.Home)
	if err != nil {
		return err
	}
	process := h.Start(probeWords(h, sc, entry), entry.Direct, e, dir)
	env := slices.Concat(os.Environ(), process.Env, settings.Placement(user))
	stdout, stderr := child.Capture{Keep: 4096}, child.Capture{Keep: 4096}
	result := child.Run(ctx, child.Spec{
		Argv: process.Argv, Dir: dir, Env: append(env, "HOOKMUX_STATE_DIR="+dir+"/state"),
		Stdin: payload, Stdout: &stdout, Stderr: &stderr, Timeout: probeTimeout,
	})
	switch {
	case result.Err != nil:
		return result.Err
	case result.TimedOut:
		return fmt.Errorf("it gave no answer in %s", probeTimeout)
	case !result.OK():
		complaint := text.Head(strings.TrimSpace(stderr.String()), 200)
		return fmt.Errorf("it exited with status %d: %s", result.Code, complaint)
	}
	if answer, _ := h.Read(&event.Ending{Stdout: stdout.String()}, e); answer.Decision != event.Deny {
		return fmt.Errorf("it answered %q where a refusal was due", text.Head(stdout.String(), 200))
	}
	return nil
}

// probeWords returns the entry's command. The probe's project is not the one that may
// hold the binary.
func probeWords(h host.Host, sc scope.Scope, entry settings.Handler) []string {
	call, _ := entry.Own()
	moves := strings.Contains(call.Program, "/") && !paths.IsAbs(call.Program)
	if moves {
		call.Program = call.Path(sc)
	}
	switch {
	case entry.Direct:
		return append([]string{call.Program}, entry.Args...)
	case moves:
		return []string{h.Entry(call, entry.On(), false).Command}
	}
	return []string{entry.Command}
}

// IsSelf reports whether a program's name or path leads to the running binary.
func IsSelf(program string) bool {
	path, errPath := exec.LookPath(program)
	self, errSelf := os.Executable()
	theirs, errTheirs := os.Stat(path)
	ours, errOurs := os.Stat(self)
	return errors.Join(errPath, errSelf, errTheirs, errOurs) == nil && os.SameFile(ours, theirs)
}
