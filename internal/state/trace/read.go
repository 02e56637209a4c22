package trace

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"hookmux/internal/sys/disk"
)

// Entry is a line as it was read. It is valid only until the next one.
type Entry struct {
	Line
	Raw []byte // without the newline
}

// Clone returns an entry that stays valid.
func (e *Entry) Clone() *Entry {
	kept := &Entry{e.Line, slices.Clone(e.Raw)}
	kept.Rules = slices.Clone(e.Rules)
	return kept
}

// Skips counts the lines that could not be used.
type Skips struct {
	Unreadable int `json:"unreadable"` // torn or corrupt
	Newer      int `json:"newer"`      // in a format that a later hookmux wrote
}

// Reader is a view of one scope's trace in which each run appears once, as a
// line or in the counts, whatever rotations happen meanwhile. It takes no lock.
type Reader struct {
	Counts  Counts
	Skipped Skips

	state   string
	files   []*file // oldest first
	growing bool    // a later export goes on from here, so an unfinished last line is left for it
	corrupt error   // of the counts
}

// Open returns a reader of the trace in the directory state. A missing trace is an empty one.
func Open(state string) (*Reader, error) {
	r := &Reader{state: state}
	if err := r.open(); err != nil {
		r.Close()
		return nil, err
	}
	// The counts are read last: a file that was gone by now is in them.
	var err error
	r.Counts, err = readCounts(state)
	if errors.Is(err, errCorrupt) {
		r.corrupt = err
	} else if err != nil {
		r.Close()
		return nil, err
	}
	r.drop(func(f *file) bool { return f.number > 0 && f.number <= r.Counts.Through })
	return r, nil
}

// open adds the files that the reader does not yet hold. It takes the current
// file first, so that a rotation in between shows it twice and not never.
func (r *Reader) open() error {
	current, err := openFile(Path(r.state))
	if err != nil && !disk.Missing(err) {
		return err
	}
	defer r.hold(current)
	numbers, err := rotated(r.state)
	if err != nil {
		return err
	}
	for _, n := range numbers {
		held := slices.ContainsFunc(r.files, func(f *file) bool { return f.number == n })
		if held || n <= r.Counts.Through {
			continue
		}
		f, err := openFile(rotatedPath(r.state, n))
		if disk.Missing(err) {
			continue
		} else if err != nil {
			return err
		}
		f.number = n
		r.hold(f)
	}
	return nil
}

func (r *Reader) hold(f *file) {
	if f == nil {
		return
	}
	for _, held := range r.files {
		if os.SameFile(held.info, f.info) {
			held.number = max(held.number, f.number)
			_ = f.Close()
			return
		}
	}
	r.files = append(r.files, f)
}

func (r *Reader) drop(unwanted func(*file) bool) {
	r.files = slices.DeleteFunc(r.files, func(f *file) bool {
		if !unwanted(f) {
			return false
		}
		_ = f.Close()
		return true
	})
}

// Empty reports whether nothing has ever been traced.
func (r *Reader) Empty() bool { return len(r.files) == 0 && len(r.Counts.Rows) == 0 }

// Close releases the files.
func (r *Reader) Close() { r.drop(func(*file) bool { return true }) }

// Each visits the lines, oldest first, until visit returns an error.
func (r *Reader) Each(visit func(*Entry) error) error { return r.read(!r.growing, visit) }

// Rewind makes the next Each start again from the oldest line.
func (r *Reader) Rewind() {
	r.Skipped = Skips{}
	for _, f := range r.files {
		f.offset = 0
	}
}

func (r *Reader) read(final bool, visit func(*Entry) error) error {
	for _, f := range r.files {
		if err := f.read(final, &r.Skipped, visit); err != nil {
			return err
		}
	}
	return nil
}

// Warnings says which lines were left out, if any.
func (s Skips) Warnings() (warnings []string) {
	if s.Unreadable > 0 {
		warnings = append(warnings, fmt.Sprintf("torn or corrupt trace lines left out: %d", s.Unreadable))
	}
	if s.Newer > 0 {
		const newer = "trace lines left out because a newer hookmux wrote them: %d; upgrade to read them"
		warnings = append(warnings, fmt.Sprintf(newer, s.Newer))
	}
	return warnings
}

// Warnings says what the user should know about the lines read so far.
func (r *Reader) Warnings() []string {
	warnings := r.Skipped.Warnings()
	if HasGap(r.state) {
		warnings = append(warnings, GapWarning)
	}
	_, badBound := Bound(os.Getenv(SizeVariable))
	for _, err := range []error{r.corrupt, badBound} {
		if err != nil {
			warnings = append(warnings, err.Error())
		}
	}
	return warnings
}
