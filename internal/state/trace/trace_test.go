package trace

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(n int) *Line {
	return &Line{
		Time: time.Now(), Session: fmt.Sprint(n), Event: "PreToolUse",
		Tool: "Bash", Exit: OK, Subject: "git status",
		Rules: []Rule{
			{ID: "a", Outcome: event.Fired, Rev: "1", Action: "deny", Reason: "No."},
			{ID: "b", Outcome: event.NoMatch, At: "shell"},
		},
	}
}

// survey returns the sessions of the lines that are kept, and how many fires of rule a were folded.
func survey(t *testing.T, state string) (sessions []string, folded int, skipped Skips) {
	t.Helper()
	r, err := Open(state)
	must(t, err)
	defer r.Close()
	must(t, r.Each(func(e *Entry) error { sessions = append(sessions, e.Session); return nil }))
	for _, row := range r.Counts.Rows {
		if row.Rule == "a" && row.Outcome == event.Fired && row.Rev == "1" {
			folded += row.N
		}
	}
	return sessions, folded, r.Skipped
}

// fill appends lines as if each came long after the last.
func fill(t *testing.T, state string, from, to int) {
	t.Helper()
	past := time.Now().Add(-time.Minute)
	for i := from; i < to; i++ {
		must(t, Append(state, "", sample(i)))
		numbers, err := rotated(state)
		must(t, err)
		if len(numbers) > 0 {
			must(t, os.Chtimes(rotatedPath(state, numbers[len(numbers)-1]), past, past))
		}
	}
}

// populate gives every field a value, so that one which the encoder forgets is noticed.
func populate(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("é \"x\"\n<\\")
	case reflect.Int, reflect.Int64:
		v.SetInt(Version)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		populate(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		populate(v.Index(0))
		populate(v.Index(1))
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				populate(v.Field(i))
			}
		}
	}
}

func TestEveryFieldSurvives(t *testing.T) {
	var line Line
	populate(reflect.ValueOf(&line).Elem())
	line.Time = time.Date(2026, 1, 2, 3, 4, 5, 60e6, time.UTC)
	var e Entry
	if raw := encode(&line, ""); !e.decode(raw) || !reflect.DeepEqual(e.Line, line) {
		t.Fatalf("%s reads back as %+v", raw, e.Line)
	}
	if !e.decode([]byte(`{"v":1,"ts":"2026-01-02T03:04:05Z","rules":[{"id":"a"}]}`)) ||
		!reflect.DeepEqual(e.Rules, []Rule{{ID: "a"}}) {
		t.Fatalf("the line before shows through: %+v", e.Rules)
	}
}

func TestLinesAreShortAndPrivate(t *testing.T) {
	line := sample(0)
	line.Subject = "cat > /home/me/.env <<EOF\nthe contents\nEOF"
	line.Error = strings.Repeat("x", maxReason-20) + " db://u:" + strings.Repeat("hunter2", 20) + "@host"
	line.Rules[0].Reason = "No: TOKEN=hunter2 " + strings.Repeat("é", 1<<20)
	got := string(encode(line, "/home/me"))
	if len(got) > 3000 || strings.Contains(got, "hunter2") ||
		!strings.Contains(got, `"cat > ~/.env <<EOF …"`) || !strings.Contains(got, "No: TOKEN=*** é") {
		t.Fatal(got)
	}
}

func TestEncodingAllocatesOnce(t *testing.T) {
	line := sample(0)
	for range 120 {
		miss := Rule{ID: "no-force-push", Outcome: event.NoMatch, At: "command", Rev: "0123456789abcdef"}
		line.Rules = append(line.Rules, miss)
	}
	if n := testing.AllocsPerRun(10, func() { encode(line, "/home/me") }); n > 1 {
		t.Fatalf("%v allocations", n)
	}
}

func TestRotationKeepsTheBoundAndTheDenominator(t *testing.T) {
	t.Setenv(SizeVariable, "16K")
	state := t.TempDir()
	fill(t, state, 0, 300)
	kept, folded, _ := survey(t, state)
	if folded == 0 || folded+len(kept) != 300 {
		t.Fatalf("%d folded and %d kept", folded, len(kept))
	}
	for i, session := range kept {
		if session != fmt.Sprint(folded+i) {
			t.Fatalf("out of order: %v", kept)
		}
	}
	files, _ := filepath.Glob(state + "/*.jsonl")
	var total int64
	for _, f := range files {
		total += sizeOf(f)
	}
	if total > 16<<10 {
		t.Fatalf("%d bytes are kept", total)
	}
}

func TestAFoldThatDiesMidwayCountsOnce(t *testing.T) {
	t.Setenv(SizeVariable, "16K")
	state := t.TempDir()
	fill(t, state, 0, 30)
	first, err := os.ReadFile(rotatedPath(state, 1))
	must(t, err)
	must(t, fold(state, Counts{}, []int{1}))
	must(t, os.WriteFile(rotatedPath(state, 1), first, 0o600)) // as if it died before the removal
	must(t, os.Chtimes(rotatedPath(state, 1), time.Unix(1, 0), time.Unix(1, 0)))
	abandoned := state + "/.hookmux-1.tmp" // or while it saved the counts
	must(t, os.WriteFile(abandoned, nil, 0o600))
	must(t, os.Chtimes(abandoned, time.Unix(1, 0), time.Unix(1, 0)))
	for _, total := range []int{30, 200} {
		fill(t, state, 30, total)
		if kept, folded, _ := survey(t, state); folded+len(kept) != total {
			t.Fatalf("%d folded and %d kept, of %d", folded, len(kept), total)
		}
	}
	if disk.Exists(rotatedPath(state, 1)) || disk.Exists(abandoned) {
		t.Fatal("its files were left")
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	t.Setenv(SizeVariable, "16K")
	state := t.TempDir()
	fill(t, state, 0, 100)
	var writers sync.WaitGroup
	for i := range 200 {
		writers.Go(func() {
			if err := Append(state, "", sample(100+i)); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if kept, folded, skipped := survey(t, state); folded+len(kept) != 300 || skipped != (Skips{}) {
		t.Fatalf("%d folded, %d kept, %+v", folded, len(kept), skipped)
	}
}

func TestAHeldLockStopsNoWriter(t *testing.T) {
	t.Setenv(SizeVariable, "16K")
	state := t.TempDir()
	unlock, err := disk.Lock(t.Context(), state+"/trace.lock", 0)
	must(t, err)
	defer unlock()
	fill(t, state, 0, 50)
	if kept, _, _ := survey(t, state); len(kept) != 50 {
		t.Fatalf("%d lines", len(kept))
	}
}

func TestCorruptCountsAreSetAside(t *testing.T) {
	t.Setenv(SizeVariable, "16K")
	state := t.TempDir()
	must(t, os.WriteFile(countsPath(state), []byte(`{"v":1,"rows":[{"da`), 0o600))
	fill(t, state, 0, 100)
	if kept, folded, _ := survey(t, state); folded+len(kept) != 100 || !disk.Exists(countsPath(state)+".corrupt") {
		t.Fatalf("%d folded and %d kept", folded, len(kept))
	}
}

func TestOldDaysMergeIntoMonths(t *testing.T) {
	state, today := t.TempDir(), time.Now().UTC().Format(time.DateOnly)
	must(t, writeCounts(state, Counts{Rows: []Row{
		{Key: Key{Day: "2020-01-01"}, N: 1},
		{Key: Key{Day: "2020-01-31"}, N: 2}, {Key: Key{Day: today}, N: 4},
	}}))
	counts, err := readCounts(state)
	must(t, err)
	want := []Row{{Key: Key{Day: "2020-01", Host: "claude"}, N: 3}, {Key: Key{Day: today, Host: "claude"}, N: 4}}
	if !reflect.DeepEqual(counts.Rows, want) {
		t.Fatalf("%+v", counts.Rows)
	}
}

func TestALineTornAnywhereSparesTheNext(t *testing.T) {
	state, whole := t.TempDir(), string(encode(sample(1), ""))
	for cut := 1; cut < len(whole)-1; cut++ {
		must(t, os.WriteFile(Path(state), []byte(whole[:cut]+whole), 0o600))
		if kept, _, skipped := survey(t, state); len(kept) != 1 || skipped.Unreadable != 1 {
			t.Fatalf("cut after %s: %d lines, %+v", whole[:cut], len(kept), skipped)
		}
	}
}

func TestALongRunOfZerosSparesTheNextLine(t *testing.T) {
	state := t.TempDir()
	must(t, os.WriteFile(Path(state), append(make([]byte, blockSize-10), encode(sample(1), "")...), 0o600))
	if kept, _, skipped := survey(t, state); len(kept) != 1 || skipped.Unreadable == 0 {
		t.Fatalf("%d lines, %+v", len(kept), skipped)
	}
}

func TestADamagedLineIsNeverPassedOnAsInvalidJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		raw := encode(sample(1), "")
		raw[rapid.IntRange(0, len(raw)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		_ = newDecoder().each(raw, &Skips{}, func(e *Entry) error {
			if !gjson.ValidBytes(e.Raw) {
				t.Fatalf("accepted %q", e.Raw)
			}
			return nil
		})
	})
}

func TestAHostileLineIsCountedAndSparesTheNext(t *testing.T) {
	const start = `{"v":1,"ts":"2026-01-02T03:04:05Z",`
	deep := strings.Repeat("[", 500_000) + strings.Repeat("]", 500_000)
	for _, line := range []string{
		`null`, `[]`, `{"v":"1"}`, `{"v":1,"ts":"yesterday"}`, `{"v":1,"ts":null}`,
		start + `"us":"12"}`,
		start + `"us":18446744073709551617}`,
		start + `"us":1.5}`,
		start + `"us":012}`,
		start + `"rules":{"id":"a"}}`,
		start + `"rules":[{"id":"a"},]}`,
		start + `"stop":[]}`,
		start + `"event":"\u12"}`,
		start + `"later":tru}`,
		start + `"later":` + deep + `}`,
		start + "\"event\":\"a\x00b\"}",
		start + "\"us\":1}\x00x",
	} {
		var skipped Skips
		var kept []string
		block := append([]byte(line+"\n"), encode(sample(1), "")...)
		must(t, newDecoder().each(block, &skipped, func(e *Entry) error {
			kept = append(kept, e.Session)
			return nil
		}))
		if len(kept) != 1 || kept[0] != sample(1).Session || skipped != (Skips{Unreadable: 1}) {
			t.Errorf("%.80q: kept %q, skipped %+v", line, kept, skipped)
		}
	}
}

func TestFollowCrossesRotations(t *testing.T) {
	t.Setenv(SizeVariable, "16K")
	state := t.TempDir() + "/not-yet"
	r, err := Open(state)
	must(t, err)
	defer r.Close()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	written, seen := 0, 0
	must(t, Together{r}.Follow(ctx, func(_ int, e *Entry) error {
		if e.Session != fmt.Sprint(seen) {
			return fmt.Errorf("line %d is %s", seen, e.Raw)
		}
		seen++
		return nil
	}, func() error {
		if written == 150 {
			stop()
			return nil
		}
		fill(t, state, written, written+30)
		written += 30
		return nil
	}))
	if seen != written {
		t.Fatalf("saw %d of %d", seen, written)
	}
}

func TestBound(t *testing.T) {
	for setting, want := range map[string]int64{
		"": 64 << 20, "20000": 20000, "500k": 500 << 10, "8 MB": 8 << 20, "2GiB": 2 << 30,
	} {
		if got, err := Bound(setting); got != want || err != nil {
			t.Errorf("Bound(%q) = %d, %v", setting, got, err)
		}
	}
	for _, setting := range []string{"0", "-1M", "1K", "lots", "M", "B", "1.5G"} {
		if got, err := Bound(setting); got != defaultBound || err == nil {
			t.Errorf("Bound(%q) = %d, %v", setting, got, err)
		}
	}
}
