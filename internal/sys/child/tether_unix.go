//go:build unix

package child

import (
	"os"
	"os/exec"
)

// watchdog leaves a process in the child's group that waits for a line on
// descriptor 3. If the pipe closes without one, hookmux has died.
const watchdog = `( (read -r _ <&3 || kill -KILL 0) >/dev/null 2>&1 & ); exec "$@" 3<&-`

// tether makes the group of cmd end with hookmux, even when that is killed
// outright and can enforce no deadline. untie is for when cmd has ended.
func tether(cmd *exec.Cmd) (untie func()) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		cmd.Err = err
		return func() {}
	}
	cmd.Args = Shell(watchdog, cmd.Args...)
	cmd.Path = cmd.Args[0]
	cmd.ExtraFiles = []*os.File{theirs}
	return func() {
		_, _ = ours.WriteString("\n")
		_ = ours.Close()
		_ = theirs.Close()
	}
}
