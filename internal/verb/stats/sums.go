package stats

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// table is a map that makes its values on demand and remembers their order.
type table[K comparable, V any] struct {
	index map[K]*V
	keys  []K
}

func (t *table[K, V]) at(key K) *V {
	value := t.index[key]
	if value == nil {
		if t.index == nil {
			t.index = map[K]*V{}
		}
		value = new(V)
		t.index[key] = value
		t.keys = append(t.keys, key)
	}
	return value
}

func (t *table[K, V]) values() []*V {
	values := make([]*V, len(t.keys))
	for i, key := range t.keys {
		values[i] = t.index[key]
	}
	return values
}

// counter counts by name.
type counter map[string]int

// String lists the counts, largest first.
func (c counter) String() string {
	names := slices.SortedFunc(maps.Keys(c), c.largestFirst)
	for i, name := range names {
		names[i] = name + " " + text.Count(c[name])
	}
	return strings.Join(names, ", ")
}

func (c counter) largestFirst(a, b string) int {
	return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a, b))
}

// Cost is the time that some runs took.
type Cost struct {
	Runs   int   `json:"runs"`
	Micros int64 `json:"total_us"`
	// Latency covers the lines that are still kept, and is nil if there are none.
	Latency *Latency `json:"latency_us"`
}

func (c *Cost) add(row trace.Row) { c.Runs, c.Micros = c.Runs+row.N, c.Micros+row.Micros }

// Latency holds nearest-rank percentiles, in microseconds.
type Latency struct {
	P50 int64 `json:"p50"`
	P90 int64 `json:"p90"`
	P99 int64 `json:"p99"`
	Max int64 `json:"max"`
}

// histogram counts each time. It stays small: a million different ones would take days of running.
type histogram struct {
	counts map[int64]int
	n      int
	max    int64
}

func (h *histogram) add(micros int64) {
	if h.counts == nil {
		h.counts = map[int64]int{}
	}
	h.counts[micros]++
	h.n++
	h.max = max(h.max, micros)
}

func (h *histogram) percentiles() *Latency {
	if h.n == 0 {
		return nil
	}
	times := slices.Sorted(maps.Keys(h.counts))
	at := func(percent int) int64 {
		seen := 0
		for _, t := range times {
			seen += h.counts[t]
			if 100*seen >= percent*h.n {
				return t
			}
		}
		return h.max
	}
	return &Latency{at(50), at(90), at(99), h.max}
}
