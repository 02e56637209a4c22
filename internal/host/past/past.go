// Package past holds what any host's transcripts become: a Stream of the events that hooks
// would have seen, each a Moment. host.Transcripts gives a host's Format, where it has one.
//
//	stream, err := past.Open(format, sc, past.Query{Paths: args})
//	for m := range stream.All() {
//		if !m.Repeat {
//			use(format.Rebuild(&m.Sketch, m.Start, home))
//		}
//	}
//	// stream.Summary counts the lines that could not be read.
package past

import (
	"errors"
	"iter"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/sys/scope"
)

// Format is how one host keeps its transcripts.
type Format interface {
	// Find lists transcripts. If there are none, its error wraps ErrNone and says
	// where it looked and what to do next.
	Find(sc scope.Scope, q Query) (Found, error)
	// Shows reports whether an event can be rebuilt from a transcript.
	Shows(eventName string) bool
	// ShowsField reports whether a rebuilt event has a top-level field, where the live one had it.
	ShowsField(name string) bool
	// Rebuild returns the event of a moment, in the project at root.
	Rebuild(s *event.Sketch, root, home string) *event.Event
	// Outline is a faster Rebuild, for a caller that needs of the payload only the tool's input.
	Outline(s *event.Sketch, root, home string) *event.Event
}

// ErrNone is wrapped by the error of a search that found nothing.
var ErrNone = errors.New("no transcripts")

// Query says which transcripts to find. The zero Query finds those of the
// project, its subdirectories and its worktrees; in the user's scope, all.
type Query struct {
	Paths []string // files, and folders to search
	All   bool     // those of every project
	// Since leaves out sessions that were last written before it. The others
	// are read whole, since their earlier part is their history.
	Since time.Time
}

// Found is the result of a search.
type Found struct {
	Bytes int64
	// Read yields each session's moments, oldest session first. It keeps the stream's
	// Summary and honours its Records. It is nil if nothing was found.
	Read func(*Stream) iter.Seq[iter.Seq[*Moment]]
}

// Open finds transcripts. With an error the stream is empty.
func Open(format Format, sc scope.Scope, q Query) (*Stream, error) {
	found, err := format.Find(sc, q)
	return &Stream{Format: format, Found: found}, err
}
