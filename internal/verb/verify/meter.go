package verify

import (
	"fmt"
	"io"
	"time"

	"hookmux/internal/text"
)

// Meter shows Progress. On a terminal it keeps one line up to date, and elsewhere it
// writes a line now and then. A quick run shows nothing.
type Meter struct {
	out      io.Writer
	terminal bool
	last     time.Time
	shown    bool
}

const clearLine = "\r\x1b[K"

// NewMeter returns a meter whose run starts now.
func NewMeter(out io.Writer, terminal bool) *Meter {
	return &Meter{out: out, terminal: terminal, last: time.Now()}
}

// Show writes the progress, unless it has just done so.
func (m *Meter) Show(p Progress) {
	pause, format := 5*time.Second, "%s\n"
	if m.terminal {
		pause, format = 150*time.Millisecond, clearLine+"%s"
	}
	if time.Since(m.last) < pause {
		return
	}
	m.last = time.Now()
	m.shown = true
	fmt.Fprintf(m.out, format,
		fmt.Sprintf("%s, script %d of %d: %s", p.Script, p.Index, p.Of, text.Plural(p.Cases, "made case")))
}

// Close clears a terminal's line.
func (m *Meter) Close() {
	if m.terminal && m.shown {
		fmt.Fprint(m.out, clearLine)
	}
}
