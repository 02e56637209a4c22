// Package disk reads and writes files with the fewest system calls. On the hook
// path it stands in for package os, which sets up a poller for the first file
// that it opens.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"unsafe"
)

// Modes of everything in the state directory.
const (
	PrivateFile = 0o600
	PrivateDir  = 0o700
)

// ErrTooLarge is the cause when a file passes the limit given to Read.
var ErrTooLarge = errors.New("file too large")

// Missing reports whether err says that a path does not exist.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// open never waits, even if a FIFO stands where a file should.
func open(path string, flags int) (int, error) {
	fd, err := syscall.Open(path, flags|syscall.O_CLOEXEC|syscall.O_NONBLOCK, PrivateFile)
	if err != nil {
		return -1, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return fd, nil
}

// Read returns a file's contents, if they are at most limit bytes.
func Read(path string, limit int) (string, error) {
	fd, err := open(path, syscall.O_RDONLY)
	if err != nil {
		return "", err
	}
	defer func() { _ = syscall.Close(fd) }()
	var info syscall.Stat_t
	if err := syscall.Fstat(fd, &info); err != nil {
		return "", &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	contents, err := readAll(fd, min(int(info.Size), limit)+1, limit)
	if err == nil && len(contents) > limit {
		err = ErrTooLarge
	}
	if err != nil {
		return "", &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return contents, nil
}

// readAll reads a descriptor to its end, or until it has more than limit bytes.
// It starts with room for expected bytes.
func readAll(fd, expected, limit int) (string, error) {
	buf := make([]byte, 0, expected)
	for len(buf) <= limit {
		if len(buf) == cap(buf) {
			buf = slices.Grow(buf, min(3*len(buf), limit-len(buf))+1)
		}
		n, err := syscall.Read(fd, buf[len(buf):cap(buf)])
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		if n <= 0 {
			return view(buf), err
		}
		buf = buf[:len(buf)+n]
	}
	return view(buf), nil
}

// view turns bytes that nobody will change into a string without copying them.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Append adds data to a private file in one write, so that writers never
// interleave, and returns the file's new size. It creates what is missing.
func Append(path string, data []byte) (size int64, err error) {
	const flags = syscall.O_WRONLY | syscall.O_APPEND | syscall.O_CREAT
	fd, err := open(path, flags)
	if Missing(err) {
		err = os.MkdirAll(filepath.Dir(path), PrivateDir)
		if err == nil {
			fd, err = open(path, flags)
		}
	}
	if err != nil {
		return 0, err
	}
	defer func() { _ = syscall.Close(fd) }()
	n, err := syscall.Write(fd, data)
	if err == nil && n < len(data) {
		err = io.ErrShortWrite
	}
	if err != nil {
		return 0, &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return syscall.Seek(fd, 0, io.SeekCurrent)
}

// Exists reports whether there is anything at path.
func Exists(path string) bool { return syscall.Access(path, syscall.F_OK) == nil }

// Touch makes an empty private file unless there is one. That succeeds on most full disks.
func Touch(path string) error {
	_, err := Append(path, nil)
	return err
}
