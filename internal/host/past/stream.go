package past

import (
	"iter"
	"runtime"
	"sync"

	"hookmux/internal/event"
)

// Stream reads sessions. Lines are decoded on every core, but what is yielded,
// and which copy of a repeated line counts, never depends on timing.
type Stream struct {
	Format Format
	Found
	// Records asks for what hooks did and the assistant wrote, too.
	Records bool
	// Progress, if set, is told now and then how many bytes have been read.
	Progress func(bytes int64, done bool)

	// Summary is complete when the last moment has been yielded.
	Summary Summary

	seen *seen
}

// Empty reports whether no transcript was found.
func (s *Stream) Empty() bool { return s.Read == nil }

// All yields the moments of one session after another. A session's subagents
// are merged into it by time.
func (s *Stream) All() iter.Seq[*Moment] {
	return func(yield func(*Moment) bool) {
		s.Summary = Summary{Problems: []Problem{}}
		if s.Empty() {
			return
		}
		s.seen = new(seen)
		defer s.progress(true)
		for moments := range s.Read(s) {
			if !s.yieldSession(moments, yield) {
				return
			}
		}
	}
}

// Count adds to the Summary what a Format has read.
func (s *Stream) Count(lines, bytes int) {
	s.Summary.Lines += lines
	s.Summary.Bytes += int64(bytes)
	s.progress(false)
}

func (s *Stream) progress(done bool) {
	if s.Progress != nil {
		s.Progress(s.Summary.Bytes, done)
	}
}

// yieldSession marks repeats, and adds the start that a session's first moment
// of its own implies.
func (s *Stream) yieldSession(moments iter.Seq[*Moment], yield func(*Moment) bool) bool {
	first := true
	copied := false
	started := false
	start := ""
	for m := range moments {
		if m.Opens = m.Opens || first; m.Opens {
			first = false
			copied = false
			started = false
			start = m.Start
		}
		m.Start = start
		if m.Repeat = m.Key != 0 && !s.seen.add(m.Key); m.Repeat {
			copied = true
			if !m.Record() {
				s.Summary.Repeated++
			}
		} else if !started {
			started = true
			s.Summary.Sessions++
			if m.Event != event.SessionStart && m.Agent == "" && !yield(impliedStart(m, copied)) {
				return false
			}
		}
		if !yield(m) {
			return false
		}
	}
	return true
}

func impliedStart(m *Moment, copied bool) *Moment {
	start := &Moment{Place: m.Place, Time: m.Time, Start: m.Start, Opens: m.Opens}
	start.Sketch = event.Sketch{
		Event: event.SessionStart, Session: m.Session, Transcript: m.Transcript, Cwd: m.Cwd,
	}
	m.Opens = false
	if copied {
		start.Set("source", "fork")
	} else {
		start.Set("source", "startup")
	}
	return start
}

// Each calls read for every conversation, for as many at once as there are
// cores, and waits for them all.
func (s *Stream) Each(read func(moments iter.Seq[*Moment])) {
	const batchSize, backlog = 128 << 10, 2 << 20
	var (
		running sync.WaitGroup
		slots   = make(chan struct{}, runtime.GOMAXPROCS(0))
		batches *Queue[[]*Moment]
		batch   []*Moment
		size    int
	)
	send := func(last bool) {
		if len(batch) > 0 {
			batches.Put(batch, size)
		}
		if batch, size = nil, 0; last && batches != nil {
			batches.Close()
		}
	}
	for m := range s.All() {
		if m.Opens {
			send(true)
			slots <- struct{}{}
			own := NewQueue[[]*Moment](backlog)
			batches = own
			running.Go(func() {
				read(flatten(own))
				own.Close()
				<-slots
			})
		}
		if batch, size = append(batch, m), size+m.size(); size >= batchSize {
			send(false)
		}
	}
	send(true)
	running.Wait()
}

func flatten(batches *Queue[[]*Moment]) iter.Seq[*Moment] {
	return func(yield func(*Moment) bool) {
		for batch, ok := batches.Take(); ok; batch, ok = batches.Take() {
			for _, m := range batch {
				if !yield(m) {
					return
				}
			}
		}
	}
}
