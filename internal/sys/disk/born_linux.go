package disk

import (
	"time"

	"golang.org/x/sys/unix"
)

// Born says when a file was made, if the file system keeps that.
func Born(path string) (made time.Time, ok bool) {
	var info unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_BTIME, &info)
	return time.Unix(info.Btime.Sec, int64(info.Btime.Nsec)), err == nil && info.Mask&unix.STATX_BTIME != 0
}
