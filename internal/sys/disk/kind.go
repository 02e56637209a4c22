package disk

import (
	"errors"
	"syscall"
)

// IsNonDir reports, in one system call, whether something other than a directory is at path.
func IsNonDir(path string) bool {
	return errors.Is(syscall.Access(path+"/.", syscall.F_OK), syscall.ENOTDIR)
}
