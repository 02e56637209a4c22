// Package version names this release, and compares it with others.
package version

import (
	"slices"
	"strconv"
	"strings"
)

// Release is the version of this source. The Makefile reads it from here.
const Release = "0.3.0"

// Number is a version's major, minor and patch numbers.
type Number [3]int

// Parse reads 1.2.3, v1.2.3 or 1.2.
func Parse(s string) (n Number, ok bool) {
	parts := strings.Split(strings.TrimPrefix(s, "v"), ".")
	if len(parts) > len(n) {
		return n, false
	}
	for i, part := range parts {
		number, err := strconv.ParseUint(part, 10, 31)
		if err != nil {
			return n, false
		}
		n[i] = int(number)
	}
	return n, true
}

// Reached reports whether this release is at least n.
func (n Number) Reached() bool {
	ours, _ := Parse(Release)
	return slices.Compare(ours[:], n[:]) >= 0
}
