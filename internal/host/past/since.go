package past

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// ParseSince reads a date, a time, or how long before now. "" is the beginning of time.
func ParseSince(when string, now time.Time) (time.Time, error) {
	if when == "" {
		return time.Time{}, nil
	}
	layouts := [...]string{
		time.DateOnly, time.RFC3339, time.DateTime,
		"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02 15:04",
	}
	for _, layout := range layouts {
		if at, err := time.ParseInLocation(layout, when, now.Location()); err == nil {
			return at, nil
		}
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		count, ok := strings.CutSuffix(when, unit)
		if n, err := strconv.ParseUint(count, 10, 16); ok && err == nil {
			return now.AddDate(0, 0, -days*int(n)), nil
		}
	}
	if ago, err := time.ParseDuration(when); err == nil && ago >= 0 {
		return now.Add(-ago), nil
	}
	return time.Time{}, fmt.Errorf("cannot read %q as a time; write a date such as 2026-11-30, "+
		"or a time ago such as 12h, 7d or 4w", when)
}
