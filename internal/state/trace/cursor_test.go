package trace

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"hookmux/internal/sys/disk"
)

// export returns the sessions of the lines that are new, and the warnings.
func export(t *testing.T, state string, save bool) (sessions, warnings []string) {
	t.Helper()
	r, err := Open(state)
	must(t, err)
	defer r.Close()
	cursor, err := r.Resume("test")
	must(t, err)
	defer cursor.Close()
	if _, err := r.Resume("test"); err == nil {
		t.Error("two exports run at once")
	}
	must(t, r.Each(func(e *Entry) error {
		sessions = append(sessions, e.Session)
		return nil
	}))
	if save {
		must(t, cursor.Save())
	}
	return sessions, append(cursor.Warnings, r.Warnings()...)
}

func TestResumedExportsHaveEachLineOnceAcrossRotations(t *testing.T) {
	t.Setenv(SizeVariable, "16K")
	state, written := t.TempDir(), 0
	for _, more := range []int{0, 1, 2, 0, 3, 30, 1, 7, 25, 25, 25} {
		fill(t, state, written, written+more)
		var want []string
		for i := range more {
			want = append(want, fmt.Sprint(written+i))
		}
		written += more
		for _, save := range []bool{false, true} { // an export that failed is repeated
			if got, warnings := export(t, state, save); !slices.Equal(got, want) || warnings != nil {
				t.Fatalf("got %v and %v, want %v", got, warnings, want)
			}
		}
	}
	fill(t, state, written, written+200)
	if _, warnings := export(t, state, true); len(warnings) != 1 || !strings.Contains(warnings[0], "folded") {
		t.Errorf("after lines were dropped, got %v", warnings)
	}
}

func TestAResumedExportTakesLateAndUnfinishedLines(t *testing.T) {
	state := t.TempDir()
	add := func(path string, data []byte) {
		_, err := disk.Append(path, data)
		must(t, err)
	}
	expect := func(want ...string) {
		t.Helper()
		if got, warnings := export(t, state, true); !slices.Equal(got, want) || warnings != nil {
			t.Errorf("got %v and %v, want %v", got, warnings, want)
		}
	}
	second := encode(sample(2), "")
	add(Path(state), append(encode(sample(1), ""), second[:40]...))
	expect("1")
	add(Path(state), second[40:])
	must(t, os.Rename(Path(state), rotatedPath(state, 1)))
	fill(t, state, 3, 4)
	expect("2", "3")
	add(rotatedPath(state, 1), encode(sample(4), "")) // by a hook that had opened it before the rotation
	expect("4")
	must(t, os.RemoveAll(Path(state)))
	fill(t, state, 5, 7)
	expect("5", "6")
}

func TestAnExportOfSeveralBlocksIsReadWhole(t *testing.T) {
	line := string(encode(sample(1), ""))
	lines := 2*blockSize/len(line) + 7
	text := strings.TrimSuffix(strings.Repeat(line, lines), "\n")
	read := 0
	skipped, err := ReadExport(iotest.HalfReader(strings.NewReader(text)), func(*Entry) error {
		read++
		return nil
	})
	if read != lines || skipped != (Skips{}) || err != nil {
		t.Errorf("read %d of %d; %+v, %v", read, lines, skipped, err)
	}
}
