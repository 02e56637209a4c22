package dispatch

import (
	"context"
	"os/signal"
	"syscall"
	"time"
)

// slowPayload is a size, in bytes, whose judging takes long enough to be interrupted.
const slowPayload = 1 << 20

// watch ends waiting at a signal, and just before the host's timeout, which
// would cost even a printed refusal. A call that never waits pays nothing for it.
type watch struct {
	deadline time.Time
	ctx      context.Context
	release  context.CancelFunc
}

// wait returns the context for waiting on a child or a lock.
func (w *watch) wait() context.Context {
	if w.ctx == nil {
		// The handler stays until exit, so that a second signal cannot cut the answer short.
		ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
		w.ctx, w.release = context.WithDeadline(ctx, w.deadline)
	}
	return w.ctx
}
