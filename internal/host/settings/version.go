package settings

import (
	"fmt"
	"slices"
	"strings"
)

// Version is a release of a client. The zero value is none.
type Version [3]int

// ParseVersion returns the first word of text that starts like 1.2.3.
func ParseVersion(text string) (v Version, found bool) {
	for word := range strings.FieldsSeq(text) {
		if _, err := fmt.Sscanf(strings.TrimPrefix(word, "v"), "%d.%d.%d", &v[0], &v[1], &v[2]); err == nil {
			return v, true
		}
	}
	return Version{}, false
}

// Known reports whether v is a release.
func (v Version) Known() bool { return v != Version{} }

// Before reports whether v is older than o.
func (v Version) Before(o Version) bool { return slices.Compare(v[:], o[:]) < 0 }

func (v Version) String() string {
	if !v.Known() {
		return ""
	}
	return fmt.Sprintf("%d.%d.%d", v[0], v[1], v[2])
}
