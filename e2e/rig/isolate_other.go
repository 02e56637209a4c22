//go:build unix && !linux

package rig

import "errors"

// Isolate would move the program into a network namespace, which only Linux has.
func Isolate() error { return errors.New("no network namespace on this system") }
