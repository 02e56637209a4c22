package rule

import (
	"strings"

	"hookmux/internal/event"
)

// Events is a set of rows of event.Kinds.
type Events uint64

// Only returns the set that holds one event, which is empty for an unknown event.
func Only(kind *event.Kind) Events {
	for i := range event.Kinds {
		if kind == &event.Kinds[i] {
			return 1 << i
		}
	}
	return 0
}

// For returns the events whose rules judge one event.
func For(kind *event.Kind) Events {
	if as := kind.CountsAs(); as != nil {
		return Only(kind) | Only(as)
	}
	return Only(kind)
}

// Has reports whether the set holds an event.
func (s Events) Has(kind *event.Kind) bool { return s&Only(kind) != 0 }

// Any reports whether one of the set's events has one of the traits.
func (s Events) Any(t event.Trait) bool {
	return s&Where(func(kind *event.Kind) bool { return kind.Is(t) }) != 0
}

// Kinds lists the set's events.
func (s Events) Kinds() []*event.Kind {
	var kinds []*event.Kind
	for i := range event.Kinds {
		if s&(1<<i) != 0 {
			kinds = append(kinds, &event.Kinds[i])
		}
	}
	return kinds
}

// Where returns the events that pass a test.
func Where(test func(*event.Kind) bool) (events Events) {
	for i := range event.Kinds {
		if test(&event.Kinds[i]) {
			events |= 1 << i
		}
	}
	return events
}

// String names the events as "A, B or C".
func (s Events) String() string {
	var names []string
	for _, kind := range s.Kinds() {
		names = append(names, kind.Name)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}
