// Package disk reads and writes files with the fewest system calls. On the hook
// path it stands in for package os, which sets up a poller for the first file
// that it opens.
//
// Read takes a whole file, Append adds a record and Replace rewrites a file, each so that
// other processes never see half of it. Lock keeps them out for longer. Resolve follows
// links. What depends on the system is in the files that are named for it.
package disk

import (
	"errors"
)

// Modes of everything in the state directory.
const (
	PrivateFile = 0o600
	PrivateDir  = 0o700
)

// ErrTooLarge is the cause when a file passes the limit given to Read.
var ErrTooLarge = errors.New("file too large")

// Touch makes an empty private file unless there is one. That succeeds on most full disks.
func Touch(path string) error {
	_, err := Append(path, nil)
	return err
}

// Use is something that a process may be allowed to do with a file.
type Use uint32

// The uses, numbered as access(2) numbers them.
const (
	Execute Use = 1 << iota
	Write
	View
)
