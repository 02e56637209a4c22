package dispatch

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"hookmux/internal/sys/process"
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
		w.signaled, _ = process.Interruptible(context.Background())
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

// interrupted reports whether a signal has come.
func (w *watch) interrupted() bool { return w.signaled != nil && w.signaled.Err() != nil }

// interruptibleReader reads a file whose writer may stall. A signal then ends the
// input, so that what has arrived is still answered and traced.
type interruptibleReader struct {
	file  *os.File
	watch *watch
	fresh bool // something has arrived since the last errStalled
}

// errStalled says that the writer has paused after its latest bytes. Reading can go on.
var errStalled = errors.New("the payload's writer has paused")

func (r *interruptibleReader) Read(buf []byte) (int, error) {
	const stall = 10 * time.Millisecond
	for !process.Readable(r.file, stall) {
		if r.fresh {
			r.fresh = false
			return 0, errStalled
		}
		if r.watch.signals().Err() != nil {
			return 0, io.EOF
		}
	}
	r.fresh = true
	return r.file.Read(buf)
}
