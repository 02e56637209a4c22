package trace

import (
	"os"

	"hookmux/internal/sys/disk"
)

// GapWarning is what the user is told when HasGap.
const GapWarning = "some runs are missing from the trace, " +
	"because it could not be written; is the disk full?"

// gapPath is an empty file, which even a full disk has room for.
func gapPath(state string) string { return state + "/trace.gap" }

// HasGap reports whether a line could not be written since the last ForgetGap.
func HasGap(state string) bool { return disk.Exists(gapPath(state)) }

// ForgetGap is for when the user has been told.
func ForgetGap(state string) { _ = os.Remove(gapPath(state)) }
