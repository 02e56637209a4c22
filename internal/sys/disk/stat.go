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
