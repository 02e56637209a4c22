package text

import (
	"strconv"
	"time"
)

// Count writes a number with its thousands set apart: 116,022.
func Count(n int) string {
	s := strconv.Itoa(n)
	for at := len(s) - 3; at > 0 && s[at-1] != '-'; at -= 3 {
		s = s[:at] + "," + s[at:]
	}
	return s
}

// Percent writes a share between 0 and 1, with enough digits that a small
// one is not 0% nor a large one 100%.
func Percent(share float64) string {
	digits := 1
	for limit := 0.01; (share < limit || 1-share < limit/10) && digits < 6; limit /= 10 {
		digits++
	}
	if share == 0 || share == 1 {
		digits = 0
	}
	return strconv.FormatFloat(100*share, 'f', digits, 64) + "%"
}

// Duration writes a time to about three digits: 310µs, 12.4ms, 3.1s, 2m5s.
func Duration(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return strconv.FormatInt(d.Microseconds(), 10) + "µs"
	case d < time.Second:
		return strconv.FormatFloat(d.Seconds()*1000, 'f', 1, 64) + "ms"
	case d < time.Minute:
		return strconv.FormatFloat(d.Seconds(), 'f', 1, 64) + "s"
	}
	return d.Round(time.Second).String()
}
