//go:build unix

package child

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// Sh returns the program that runs lines for a POSIX shell.
func Sh() (path string, exists bool) { return "/bin/sh", true }

// TooLong reports whether the arguments were more than the system passes to a program.
func (r Result) TooLong() bool { return errors.Is(r.Err, syscall.E2BIG) }

// group is a process group: a child and all that it starts.
type group struct{ untie func() }

// start starts a command as the leader of the group.
func (g *group) start(cmd *exec.Cmd, tethered bool) error {
	if tethered {
		g.untie = tether(cmd)
	}
	return startAlone(cmd)
}

// release lets what is left of the group live on.
func (g *group) release() {
	if g.untie != nil {
		g.untie()
	}
}

// startAlone makes a command the leader of all that it starts, with no terminal.
func startAlone(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Start()
}

// end asks the group to end, and kills what is left of it after killGrace.
func (*group) end(cmd *exec.Cmd) {
	leader := cmd.Process.Pid
	_ = syscall.Kill(-leader, syscall.SIGTERM)
	for deadline := time.Now().Add(killGrace); time.Now().Before(deadline); {
		if syscall.Kill(-leader, 0) != nil {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	_ = syscall.Kill(-leader, syscall.SIGKILL)
}

// nameless returns a new file that goes when the last process closes it.
func nameless() (*os.File, error) {
	file, err := os.CreateTemp("", "hookmux-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}

// StopReading ends, by the deadline, a goroutine that reads a child's pipe and then sends
// its error to done. If a process still holds the pipe, a reader of its own takes over,
// since a closed pipe would kill it.
func StopReading(pipe *os.File, done <-chan error, deadline time.Time) {
	_ = pipe.SetReadDeadline(deadline)
	if errors.Is(<-done, os.ErrDeadlineExceeded) {
		reader := Shell("cat <&2 >/dev/null 2>&1 &")
		Run(context.Background(), Spec{Argv: reader, Stderr: pipe, Timeout: time.Second})
	}
}
