package trace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// SizeVariable is the environment variable that bounds the lines kept for one scope.
const SizeVariable = "HOOKMUX_TRACE_SIZE"

const (
	defaultBound = 64 << 20
	leastBound   = 16 << 10
	// parts is how many files share the bound.
	parts = 16
	// settling is how long a rotated file must have been still before it is
	// folded. Writers take no lock, so one that opened the file just before the
	// rotation may yet add its line.
	settling = 5 * time.Second
)

// Bound reads a size such as 500K, 64M or 1G. With an error it returns the default.
func Bound(setting string) (int64, error) {
	if setting == "" {
		return defaultBound, nil
	}
	size := strings.ToUpper(strings.TrimSpace(setting))
	digits := strings.TrimSuffix(strings.TrimSuffix(size, "B"), "I")
	shift := 0
	if unit := strings.IndexAny(digits, "KMG"); unit >= 0 && unit == len(digits)-1 {
		shift = 10 * (1 + strings.IndexByte("KMG", digits[unit]))
		digits = strings.TrimSpace(digits[:unit])
	}
	n, err := strconv.ParseUint(digits, 10, 32)
	if err != nil || n<<shift < leastBound {
		const format = "%s=%q is not a size of 16K or more, so the default holds; " +
			"write it like 500K, 64M or 1G"
		return defaultBound, fmt.Errorf(format, SizeVariable, setting)
	}
	return int64(n << shift), nil
}

// Path returns the file to which lines are being added.
func Path(state string) string { return state + "/trace.jsonl" }

func rotatedPath(state string, number int) string {
	return paths.Join(state, fmt.Sprintf("trace.%06d.jsonl", number))
}

// rotated lists the numbers of the rotated files, oldest first.
func rotated(state string) ([]int, error) {
	entries, err := os.ReadDir(state)
	if err != nil && !disk.Missing(err) {
		return nil, err
	}
	var numbers []int
	for _, entry := range entries {
		n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(entry.Name(), "trace."), ".jsonl"))
		if err == nil && entry.Name() == paths.Base(rotatedPath(state, n)) {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

// rotate sets a full file aside and folds what passes the bound. It never waits:
// if the lock is taken, the file grows until a later run gets it.
func rotate(state string, bound int64) error {
	unlock, err := disk.Lock(context.Background(), paths.Join(state, "trace.lock"), 0)
	if errors.Is(err, disk.ErrBusy) {
		return nil
	} else if err != nil {
		return err
	}
	defer unlock()
	if sizeOf(Path(state)) < bound/parts {
		return nil // another run came first
	}
	counts, err := readCounts(state)
	if errors.Is(err, errCorrupt) {
		err = disk.Rename(countsPath(state), countsPath(state)+".corrupt")
	}
	if err != nil {
		return err
	}
	numbers, err := rotated(state)
	if err != nil {
		return err
	}
	next := slices.Max(append(numbers, counts.Through)) + 1
	if err := disk.Rename(Path(state), rotatedPath(state, next)); err != nil {
		return err
	}
	return fold(state, counts, surplus(state, append(numbers, next), bound-bound/parts))
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// surplus returns the oldest files, without which the rest fit in room.
func surplus(state string, numbers []int, room int64) []int {
	for _, n := range numbers {
		room -= sizeOf(rotatedPath(state, n))
	}
	for i, n := range numbers {
		info, err := os.Stat(rotatedPath(state, n))
		if room >= 0 || err != nil || time.Since(info.ModTime()).Abs() < settling {
			return numbers[:i]
		}
		room += info.Size()
	}
	return numbers
}

// fold adds files to the counts, then removes them. The counts and the number of
// the last file in them are saved in one atomic step, so wherever the process
// dies, each line is counted once.
func fold(state string, counts Counts, numbers []int) error {
	if len(numbers) == 0 {
		return nil
	}
	tally := NewTally(counts)
	for _, n := range numbers {
		if n <= counts.Through {
			continue
		}
		f, err := openFile(rotatedPath(state, n))
		if err != nil {
			return err
		}
		var skipped Skips
		err = f.read(true, &skipped, func(e *Entry) error { tally.Add(&e.Line); return nil })
		if err := errors.Join(err, f.Close()); err != nil {
			return err
		}
		counts.Through = n
		counts.Unreadable += skipped.Unreadable + skipped.Newer
	}
	counts.Rows = tally.Rows()
	disk.Sweep(state)
	if err := writeCounts(state, counts); err != nil {
		return err
	}
	for _, n := range numbers {
		if err := os.Remove(rotatedPath(state, n)); err != nil {
			return err
		}
	}
	return nil
}
