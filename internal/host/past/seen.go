package past

import (
	"slices"

	"github.com/cespare/xxhash/v2"
)

// seen is a set of hashes. It grows with every event read, so it spends little
// more than their eight bytes, where a map would spend three times that.
type seen [1 << 16][]uint64

// add reports whether key is new.
func (s *seen) add(key uint64) bool {
	shard := &s[key>>48]
	i, found := slices.BinarySearch(*shard, key)
	if found {
		return false
	}
	if n := len(*shard); n == cap(*shard) {
		*shard = append(make([]uint64, 0, n+n/4+4), *shard...)
	}
	*shard = slices.Insert(*shard, i, key)
	return true
}

// Identify returns the Key of an event on the line with that id. A copy of the
// line keeps the id, though it may name another session and directory.
func Identify(id, event, detail string) uint64 {
	if id == "" {
		return 0
	}
	var digest xxhash.Digest
	digest.Reset()
	for _, part := range [...]string{id, "\x00", event, "\x00", detail} {
		_, _ = digest.WriteString(part)
	}
	return digest.Sum64()
}
