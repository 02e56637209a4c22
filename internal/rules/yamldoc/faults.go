package yamldoc

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hookmux/internal/text"
)

// Faults collects what is wrong with some files, so that one run shows it all.
type Faults struct {
	lines []string
	more  bool
}

// Add records a fault. The message reads "cause; next step".
func (f *Faults) Add(at Position, format string, args ...any) {
	const most, longest = 20, 600
	if f.more {
		return
	}
	line := text.Line(at.String() + ": " + text.Head(fmt.Sprintf(format, args...), longest))
	if slices.Contains(f.lines, line) { // an anchor's fault comes up once for each alias
		return
	}
	f.more = len(f.lines) == most
	if f.more {
		line = text.Line(at.String()) + ": there are more faults from here on; mend those above first"
	}
	f.lines = append(f.lines, line)
}

// Err returns the faults, one a line, or nil.
func (f *Faults) Err() error {
	if len(f.lines) == 0 {
		return nil
	}
	return errors.New(strings.Join(f.lines, "\n"))
}

func fault(at Position, format string, args ...any) error {
	var f Faults
	f.Add(at, format, args...)
	return f.Err()
}
