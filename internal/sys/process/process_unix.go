//go:build unix

package process

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Interruptible returns a context that ends when the process is asked to end.
// Until stop is called, such a signal does nothing else.
func Interruptible(parent context.Context) (ctx context.Context, stop context.CancelFunc) {
	return signal.NotifyContext(parent, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
}

// SurviveClosedOutput makes a write to a reader that has gone fail, and not end the process.
func SurviveClosedOutput() { signal.Ignore(syscall.SIGPIPE) }

// Readable waits for a moment at most, and reports whether a read would then return at once.
func Readable(file *os.File, wait time.Duration) bool {
	watched := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}
	ready, err := unix.Poll(watched, int(wait.Milliseconds()))
	return ready != 0 && !errors.Is(err, unix.EINTR)
}
