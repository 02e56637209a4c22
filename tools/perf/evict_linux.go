package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// evict drops a file from the page cache, so that its next use reads it from the disk.
func evict(path string) {
	file := must(os.Open(path))
	defer file.Close()
	check(file.Sync())
	check(unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED))
}
