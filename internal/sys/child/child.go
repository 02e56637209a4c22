// Package child is the one way in which hookmux starts a process: with a
// deadline, in a process group or job object of its own,
// and with its output captured.
//
// Fill in a Spec and call Run; its Result says how the child ended. Capture bounds the
// output that is kept, and Detach starts a child for which nobody waits.
package child

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const (
	// killGrace is how long a group has to end before it is killed. The host
	// kills hookmux itself 1.5 s after asking it to end.
	killGrace = 500 * time.Millisecond
	// pipeGrace is how long a background process may hold the output open after
	// the child has ended. The host waits as long.
	pipeGrace = 500 * time.Millisecond
)

// Spec says what to start.
type Spec struct {
	Argv    []string
	Dir     string
	Env     []string // nil passes hookmux's own
	Stdin   string
	Stdout  io.Writer // nil discards
	Stderr  io.Writer
	Timeout time.Duration
	// Tethered ends the group even if hookmux is killed outright.
	Tethered bool
}

// Shell returns the arguments that run script in Sh, with args as $1, $2 and so on.
func Shell(script string, args ...string) []string {
	sh, _ := Sh()
	if len(args) == 0 {
		return []string{sh, "-c", script}
	}
	return append([]string{sh, "-c", script, "sh"}, args...)
}

// Result says how a child ended.
type Result struct {
	Code     int   // the exit status; -1 if it never started or died of a signal
	Err      error // why it could not start
	TimedOut bool
	Canceled bool // the context ended first
	Took     time.Duration
	CPU      time.Duration // user and system, with the children that it waited for
}

// OK reports whether the child exited with status 0 in time.
func (r Result) OK() bool { return r.Code == 0 && !r.TimedOut && !r.Canceled }

// NotStarted reports whether the program was missing or not executable, also
// when a shell found that out.
func (r Result) NotStarted() bool { return r.Err != nil || r.Code == 126 || r.Code == 127 }

// Ending says in a few words how the child ended.
func (r Result) Ending() string {
	switch {
	case r.TimedOut:
		return "timed out after " + r.Took.Round(100*time.Millisecond).String()
	case r.Canceled:
		return "was interrupted"
	case r.NotStarted():
		return "could not start"
	case r.Code < 0:
		return "was killed"
	}
	return "exited with status " + strconv.Itoa(r.Code)
}

// Run starts a child and waits for it. At the deadline, or when ctx ends, its
// whole group ends. After a normal exit, background processes are left alive.
func Run(ctx context.Context, spec Spec) Result {
	began := time.Now()
	limited, cancel := context.WithTimeout(ctx, spec.Timeout)
	defer cancel()

	cmd := exec.CommandContext(limited, spec.Argv[0], spec.Argv[1:]...)
	cmd.Dir = spec.Dir
	cmd.Env = spec.Env
	cmd.Stdout = spec.Stdout
	cmd.Stderr = spec.Stderr
	if spec.Stdin != "" {
		cmd.Stdin = strings.NewReader(spec.Stdin)
	}
	var g group
	defer g.release()
	cmd.WaitDelay = pipeGrace
	var ended time.Duration // when the group was told to end, which can take it a while
	cmd.Cancel = func() error {
		ended = time.Since(began)
		g.end(cmd)
		return nil
	}
	err := g.start(cmd, spec.Tethered)
	if err == nil {
		err = cmd.Wait()
	}

	result := Result{Code: -1, Took: cmp.Or(ended, time.Since(began))}
	state := cmd.ProcessState
	switch {
	case ended > 0 || (state == nil && limited.Err() != nil):
		result.Canceled = errors.Is(ctx.Err(), context.Canceled)
		result.TimedOut = !result.Canceled
	case state == nil:
		result.Err = err
	default:
		result.Code = state.ExitCode()
		result.CPU = state.UserTime() + state.SystemTime()
	}
	return result
}
