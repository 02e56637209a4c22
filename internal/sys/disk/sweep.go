package disk

import (
	"os"
	"path/filepath"
	"time"

	"hookmux/internal/sys/paths"
)

// Sweep removes from dir the temporary files of processes that were killed during a Replace.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir) // what is missed now is found the next time
	for _, entry := range entries {
		if ours, _ := filepath.Match(".hookmux-*.tmp", entry.Name()); !ours {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(paths.Join(dir, entry.Name()))
		}
	}
}
