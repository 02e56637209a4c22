package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// Open opens a file for reading. It never waits, even if a FIFO stands where a file should.
func Open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) }

// Removed reports whether an open file, of which info is the present state, no longer has a name.
func Removed(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 0
}
