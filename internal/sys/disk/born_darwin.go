package disk

import (
	"syscall"
	"time"
)

// Born says when a file was made, if the file system keeps that.
func Born(path string) (made time.Time, ok bool) {
	var info syscall.Stat_t
	err := syscall.Lstat(path, &info)
	return time.Unix(info.Birthtimespec.Unix()), err == nil
}
