// Package startup sizes the main goroutine's stack once, before other packages
// initialise. Otherwise it is copied several times as it grows, and each copy
// reads the tables of every function on it: about 30 page faults a call.
//
// Packages that are ready initialise in the order of their paths, so this one,
// which imports nothing, comes before all that need the standard library.
package startup

func init() { reserve(0) }

// reserve has a frame that makes the stack 32 KB, and touches none of it when at is 0.
//
//go:noinline
func reserve(at int) byte {
	if at == 0 {
		return 0
	}
	var frame [20 << 10]byte
	frame[at] = 1
	return frame[at/2]
}
