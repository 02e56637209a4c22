package past

import (
	"fmt"
	"io"
	"time"

	"hookmux/internal/text"
)

// Meter returns a Stream's Progress that keeps one line of a terminal up to
// date, and clears it at the end. A quick read shows nothing.
func Meter(terminal io.Writer, total int64) func(bytes int64, done bool) {
	const pause, clearLine = 150 * time.Millisecond, "\r\x1b[K"
	last := time.Now()
	shown := false
	return func(bytes int64, done bool) {
		switch {
		case done && shown:
			fmt.Fprint(terminal, clearLine)
		case !done && time.Since(last) >= pause:
			last, shown, total = time.Now(), true, max(total, bytes, 1) // a file may grow while it is read
			fmt.Fprintf(terminal, "%sReading transcripts: %d%% of %s MB",
				clearLine, 100*bytes/total, text.Count(int(total/1e6)))
		}
	}
}
