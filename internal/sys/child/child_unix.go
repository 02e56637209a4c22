//go:build unix

package child

import (
	"errors"
	"os/exec"
	"syscall"
	"time"
)

// Shell returns the arguments that run script in /bin/sh, with args as $1, $2 and so on.
func Shell(script string, args ...string) []string {
	if len(args) == 0 {
		return []string{"/bin/sh", "-c", script}
	}
	return append([]string{"/bin/sh", "-c", script, "sh"}, args...)
}

// TooLong reports whether the arguments were more than the system passes to a program.
func (r Result) TooLong() bool { return errors.Is(r.Err, syscall.E2BIG) }

// inOwnGroup makes a command the leader of all that it starts, with no terminal.
func inOwnGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// endGroup asks a group to end, and kills what is left of it after killGrace.
func endGroup(leader int) {
	_ = syscall.Kill(-leader, syscall.SIGTERM)
	for deadline := time.Now().Add(killGrace); time.Now().Before(deadline); {
		if syscall.Kill(-leader, 0) != nil {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	_ = syscall.Kill(-leader, syscall.SIGKILL)
}
