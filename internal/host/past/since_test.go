package past

import (
	"testing"
	"time"
)

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.FixedZone("", 3600))
	for when, want := range map[string]string{
		"2026-01-02": "2026-01-01 23:00:00", "2026-01-02T03:04:05Z": "2026-01-02 03:04:05",
		"90m": "2026-03-15 09:30:00",
		"7d":  "2026-03-08 11:00:00", "2w": "2026-03-01 11:00:00",
		"-1h": "", "-1d": "", "7": "", "soon": "",
		"2026-13-01": "",
	} {
		got, err := ParseSince(when, now)
		if (err != nil) != (want == "") || (err == nil && got.UTC().Format(time.DateTime) != want) {
			t.Errorf("%s is %v, %v; want %q", when, got, err, want)
		}
	}
}
