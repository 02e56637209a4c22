//go:build unix

package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"unsafe"

	"hookmux/internal/sys/paths"
)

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
		err = os.MkdirAll(paths.Dir(path), PrivateDir)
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

// Slice returns up to size bytes of a file from offset on, and nothing if it cannot be read.
func Slice(path string, offset int64, size int) string {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = syscall.Close(fd) }()
	buf := make([]byte, size)
	n, _ := syscall.Pread(fd, buf, offset)
	return string(buf[:max(n, 0)])
}

// Open opens a file for reading. It never waits, even if a FIFO stands where a file should.
func Open(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Rename moves a file into another's place, in one step.
func Rename(from, to string) error { return os.Rename(from, to) }

// RenameLock gives a lock that is held a new name, and then releases it.
func RenameLock(from, to string, unlock func()) error {
	defer unlock()
	return os.Rename(from, to)
}
