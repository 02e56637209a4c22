package disk

import "golang.org/x/sys/unix"

// Writable returns why nothing can be created in a directory, or nil.
func Writable(dir string) error { return unix.Access(dir+"/.", unix.W_OK) }
