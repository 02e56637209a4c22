package child

import (
	"errors"
	"io"
	"os/exec"
)

// Detach starts a child that outlives hookmux, and discards its output. It has no deadline.
// Its input is a file with no name, so that nobody has to stay and feed it.
func Detach(spec Spec) error {
	input, err := nameless()
	if err != nil {
		return err
	}
	defer func() { _ = input.Close() }()
	_, errWrite := input.WriteString(spec.Stdin)
	_, errSeek := input.Seek(0, io.SeekStart)
	if err := errors.Join(errWrite, errSeek); err != nil {
		return err
	}
	cmd := exec.Command(spec.Argv[0], spec.Argv[1:]...)
	cmd.Dir = spec.Dir
	cmd.Env = spec.Env
	cmd.Stdin = input
	if err := startAlone(cmd); err != nil {
		return err
	}
	return cmd.Process.Release()
}
