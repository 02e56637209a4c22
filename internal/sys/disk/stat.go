package disk

import (
	"time"

	"golang.org/x/sys/unix"
)

// Size returns a file's size in one system call, or 0 if there is none.
func Size(path string) int64 {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return 0
	}
	return info.Size
}

// Changed returns when a file, or a link itself, was last written, renamed or
// given another mode. Unlike its modification time, no program can set that back.
func Changed(path string) (when time.Time, exists bool) {
	var info unix.Stat_t
	if unix.Lstat(path, &info) != nil {
		return time.Time{}, false
	}
	return time.Unix(info.Ctim.Unix()), true
}

// SyncClock makes sure, where the system allows, that a file changed from now on
// is stamped with a later time than now. Linux stamps files by a clock that lags
// some milliseconds, and since 6.13 sets it right when it rewrites a file, here
// the one at path, whose time was just asked for.
func SyncClock(path string) {
	if Touch(path) != nil {
		return
	}
	for range 2 {
		Changed(path)
		_ = unix.Chmod(path, PrivateFile)
	}
}
