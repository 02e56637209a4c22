package disk

import "syscall"

// Use is something that a process may be allowed to do with a file.
type Use uint32

// The uses, numbered as access(2) numbers them.
const (
	Execute Use = 1 << iota
	Write
	View
)

// Allows reports whether this process may use path so.
func Allows(path string, use Use) bool { return syscall.Access(path, uint32(use)) == nil }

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
