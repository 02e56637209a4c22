//go:build unix

package main

import (
	"strings"
	"testing"
	"time"
)

func TestReportFailsOnlyForAMissedTarget(t *testing.T) {
	j := &job{name: "case", wall: 1500 * time.Microsecond, cpu: 2 * time.Second, peak: 15 * megabyte}
	for _, c := range []struct {
		figure figure
		cells  string
		met    bool
	}{
		{atMost("%.2f", 1.75, 1.75), "1.75 | ≤ 1.75", true},
		{atMost("%.2f", 1.76, 1.75), "1.76 | ≤ 1.75 **missed**", false},
		{atLeast("%.0f", 30, 30), "30 | ≥ 30", true},
		{atLeast("%.0f", 29, 30), "29 | ≥ 30 **missed**", false},
		{j.peakUnder(16), " | < 16 MB", true},
		{j.peakUnder(15), " | < 15 MB **missed**", false},
		{plain("%.0f", 99), "99 | ", true},
	} {
		var table strings.Builder
		met := report(&table, "Title", []row{j.row(c.figure)})
		want := "| case | 1.50 ms | 2.00 s | 15.0 MB | " + c.cells + " |\n"
		if met != c.met || !strings.HasSuffix(table.String(), want) {
			t.Errorf("got %t and%s\nwant %t and %s", met, &table, c.met, want)
		}
	}
}
