package dispatch

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// slowPayload is a size, in bytes, whose judging takes long enough to be interrupted.
const slowPayload = 1 << 20

// watch ends waiting at a signal, and just before the host's timeout, which
// would cost even a printed refusal. A call that never waits pays nothing for it.
type watch struct {
	deadline time.Time
	signaled context.Context // nil until something waits
	ctx      context.Context
	release  context.CancelFunc
}

// signals returns a context that ends at a signal. The handler stays until exit,
// so that a second signal cannot cut the answer short.
func (w *watch) signals() context.Context {
	if w.signaled == nil {
		w.signaled, _ = signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	}
	return w.signaled
}

// wait returns the context for waiting on a child or a lock.
func (w *watch) wait() context.Context {
	if w.ctx == nil {
		w.ctx, w.release = context.WithDeadline(w.signals(), w.deadline)
	}
	return w.ctx
}

// patient reads a file whose writer may stall. A signal then ends the input, so
// that what has arrived is still answered and traced.
type patient struct {
	file  *os.File
	watch *watch
}

func (p patient) Read(buf []byte) (int, error) {
	const stall = 10 // milliseconds
	fds := []unix.PollFd{{Fd: int32(p.file.Fd()), Events: unix.POLLIN}}
	for {
		if ready, err := unix.Poll(fds, stall); ready != 0 && !errors.Is(err, unix.EINTR) {
			return p.file.Read(buf)
		}
		if p.watch.signals().Err() != nil {
			return 0, io.EOF
		}
	}
}
