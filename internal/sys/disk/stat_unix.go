//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Missing reports whether err says that a path does not exist.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Exists reports whether there is anything at path.
func Exists(path string) bool { return syscall.Access(path, syscall.F_OK) == nil }

// IsNonDir reports, in one system call, whether something other than a directory is at path.
func IsNonDir(path string) bool {
	return errors.Is(syscall.Access(path+"/.", syscall.F_OK), syscall.ENOTDIR)
}

// Allows reports whether this process may use path so.
func Allows(path string, use Use) bool { return syscall.Access(path, uint32(use)) == nil }

// Writable returns why nothing can be created in a directory, or nil.
func Writable(dir string) error { return unix.Access(dir+"/.", unix.W_OK) }

// Removed reports whether an open file no longer has a name.
func Removed(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 0
}

// lookUp returns the path of a directory's entry, and where it leads if it is a link.
func lookUp(path string) (spelt, target string, exists bool) {
	// Nearly no entry is a link. The raw call says so without a buffer or a wrapped error.
	var probe [1]byte
	switch _, err := syscall.Readlink(path, probe[:]); err { //nolint:errorlint // it is a bare Errno
	case syscall.EINVAL:
		return path, "", true
	case syscall.ENOENT:
		return path, "", false
	}
	target, err := os.Readlink(path)
	return path, target, err == nil || errors.Is(err, syscall.EINVAL)
}

// SameFileSystem reports whether two paths exist, and lie on one file system.
func SameFileSystem(path, other string) bool {
	var ours, theirs unix.Stat_t
	return unix.Stat(path, &ours) == nil && unix.Stat(other, &theirs) == nil && ours.Dev == theirs.Dev
}

// Owned reports whether a file, or a link itself, belongs to this process's user.
func Owned(path string) bool {
	var info unix.Stat_t
	return unix.Lstat(path, &info) == nil && int(info.Uid) == os.Geteuid()
}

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
