package page

import "hookmux/internal/text"

// None stands for a figure that has no data.
const None = "-"

// Share is part of whole, and 0 of nothing.
func Share(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Percent writes a share, unless it is a share of nothing.
func Percent(part, whole int) string {
	if whole == 0 {
		return None
	}
	return text.Percent(Share(part, whole))
}
