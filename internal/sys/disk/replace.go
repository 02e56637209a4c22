package disk

import (
	"errors"
	"io/fs"
	"os"

	"hookmux/internal/sys/paths"
)

// Replace writes a whole file atomically: a reader sees the old contents or the
// new. A symbolic link is written through, and an existing file keeps its mode.
// A new file gets mode, and new directories get the matching one.
func Replace(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, false)
}

// ReplaceDurably is Replace for a user's file, which must outlast a power cut.
// Our own state can be rebuilt.
func ReplaceDurably(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, true)
}

func replace(path string, data []byte, mode fs.FileMode, durable bool) error {
	path = Resolve(path)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	dir := paths.Dir(path)
	if err := os.MkdirAll(dir, mode|(mode&0o444)>>2); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, ".hookmux-*.tmp")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err == nil && durable {
		err = temp.Sync()
	}
	err = errors.Join(err, temp.Chmod(mode), temp.Close())
	if err == nil {
		err = Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
	}
	return err
}
