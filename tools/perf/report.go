//go:build unix

package main

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const megabyte = 1_000_000

// row is one line of a table: a job that was timed, and what follows from it.
type row struct {
	*job
	figures []figure
}

func (j *job) row(figures ...figure) row { return row{j, figures} }

// figure is a result, and its target if it has one.
type figure struct {
	text, target string
	missed       bool
}

// atMost is a value with an upper bound. The format has one verb, for the value.
func atMost(format string, value, bound float64) figure {
	return figure{fmt.Sprintf(format, value), fmt.Sprintf("≤ %g", bound), value > bound}
}

func atLeast(format string, value, bound float64) figure {
	return figure{fmt.Sprintf(format, value), fmt.Sprintf("≥ %g", bound), value < bound}
}

func plain(format string, value float64) figure { return figure{text: fmt.Sprintf(format, value)} }

func (j *job) peakUnder(megabytes int) figure {
	return figure{
		target: fmt.Sprintf("< %d MB", megabytes), missed: j.peak >= int64(megabytes)*megabyte,
	}
}

func ratio[T ~int64](a, b T) float64 { return float64(a) / float64(b) }

// report prints a table and says whether every target in it was met.
func report(w io.Writer, title string, rows []row) (met bool) {
	met = true
	fmt.Fprintf(w, "\n### %s\n\n| Case | Wall | CPU | Peak memory | Result | Target |\n|---|--:|--:|--:|---|---|\n", title)
	for _, r := range rows {
		var results, targets []string
		for _, f := range r.figures {
			if f.missed {
				met = false
				f.target += " **missed**"
			}
			if f.text != "" {
				results = append(results, f.text)
			}
			if f.target != "" {
				targets = append(targets, f.target)
			}
		}
		peak := ""
		if r.peak > 0 {
			peak = fmt.Sprintf("%.1f MB", ratio(r.peak, megabyte))
		}
		fmt.Fprintf(w, "| %s | %s | %s | %s | %s | %s |\n",
			r.name, duration(r.wall), duration(r.cpu), peak, strings.Join(results, ", "), strings.Join(targets, ", "))
	}
	return met
}

func duration(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.2f ms", ratio(d, time.Millisecond))
	case d < time.Second:
		return fmt.Sprintf("%.1f ms", ratio(d, time.Millisecond))
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}
