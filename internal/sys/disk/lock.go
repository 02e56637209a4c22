package disk

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"

	"hookmux/internal/sys/paths"
)

// ErrBusy says that another process held a lock for the whole wait.
var ErrBusy = errors.New("another process holds the lock")

// Lock takes the kernel lock at path, waiting at most wait for it. The lock dies
// with its process, so none is ever stale, and children do not inherit it.
func Lock(ctx context.Context, path string, wait time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(paths.Dir(path), PrivateDir); err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetPermissions(PrivateFile))
	held, err := lock.TryLock()
	if err == nil && !held && wait > 0 {
		ctx, cancel := context.WithTimeout(ctx, wait)
		defer cancel()
		held, err = lock.TryLockContext(ctx, min(max(wait/1000, time.Millisecond), 25*time.Millisecond))
	}
	switch {
	case held:
		return func() { _ = lock.Unlock() }, nil
	case err == nil || errors.Is(err, context.DeadlineExceeded):
		return nil, ErrBusy
	}
	return nil, err
}

// Held reports whether a process holds the lock at path. It creates nothing.
func Held(path string) bool {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }()
	got, err := lock.TryRLock()
	return err == nil && !got
}
