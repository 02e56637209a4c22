package process

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Interruptible returns a context that ends at Ctrl-C, or when the console closes.
// Until stop is called, these do nothing else.
func Interruptible(parent context.Context) (ctx context.Context, stop context.CancelFunc) {
	return signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
}

// SurviveClosedOutput has nothing to do: a write to a reader that has gone only fails.
func SurviveClosedOutput() {}

// Readable waits for a moment at most, and reports whether a read would then return at once.
// Of anything but a pipe it says so without knowing.
func Readable(file *os.File, wait time.Duration) bool {
	peek := windows.NewLazySystemDLL("kernel32.dll").NewProc("PeekNamedPipe")
	for deadline := time.Now().Add(wait); ; time.Sleep(time.Millisecond) {
		var available uint32
		ok, _, _ := peek.Call(file.Fd(), 0, 0, 0, uintptr(unsafe.Pointer(&available)), 0)
		if ok == 0 || available > 0 {
			return true
		}
		if time.Now().After(deadline) {
			return false
		}
	}
}
