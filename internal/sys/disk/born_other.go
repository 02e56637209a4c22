//go:build !linux && !darwin

package disk

import "time"

// Born says when a file was made, which is not known on this system.
func Born(string) (made time.Time, ok bool) { return made, false }
