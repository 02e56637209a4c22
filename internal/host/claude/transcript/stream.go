package transcript

import (
	"iter"
	"runtime"
	"slices"
	"sync"

	"hookmux/internal/event"
)

// Stream reads sessions. Lines are decoded on every core, but what is yielded,
// and which copy of a repeated line counts, never depends on timing.
type Stream struct {
	Sessions []Session
	// Records asks for what hooks did and the assistant wrote, too.
	Records bool
	// Progress, if set, is told now and then how many bytes have been read.
	Progress func(bytes int64, done bool)

	// Summary is complete when the last moment has been yielded.
	Summary Summary

	seen *seen
}

// All yields the moments of one session after another. A session's subagents
// are merged into it by time.
func (s *Stream) All() iter.Seq[*Moment] {
	return func(yield func(*Moment) bool) {
		s.Summary, s.seen = Summary{Problems: []Problem{}}, new(seen)
		var ahead []*reader
		defer func() {
			for _, r := range ahead {
				r.close()
			}
			s.progress(true)
		}()
		window := min(runtime.GOMAXPROCS(0)+1, 8)
		for i, session := range s.Sessions {
			for next := i + len(ahead); next < len(s.Sessions) && len(ahead) < window; next++ {
				shared := &conversation{transcript: s.Sessions[next].Path, agentTypes: map[uint64]string{}}
				r := &reader{Stream: s, File: s.Sessions[next].File, session: shared}
				r.open()
				ahead = append(ahead, r)
			}
			if !s.yieldSession(merge(ahead[0], session.Subagents), yield) {
				return
			}
			ahead = slices.Delete(ahead, 0, 1)
		}
	}
}

func (s *Stream) progress(done bool) {
	if s.Progress != nil {
		s.Progress(s.Summary.Bytes, done)
	}
}

// merge yields the moments of a session's files by time. It opens a subagent's
// file only when its turn has come.
func merge(main *reader, waiting []File) iter.Seq[*Moment] {
	return func(yield func(*Moment) bool) {
		open := []*reader{main}
		defer func() {
			for _, r := range open {
				r.close()
			}
		}()
		for {
			open = slices.DeleteFunc(open, func(r *reader) bool { return r.peek() == nil })
			var first *reader
			if len(open) > 0 {
				first = slices.MinFunc(open, func(a, b *reader) int { return a.peek().Time.Compare(b.peek().Time) })
			}
			switch {
			case len(waiting) > 0 && (first == nil || waiting[0].Began.Before(first.peek().Time)):
				open = append(open, &reader{Stream: main.Stream, File: waiting[0], session: main.session})
				waiting = waiting[1:]
			case first == nil:
				return
			default:
				m := first.peek()
				first.pop()
				if !yield(m) {
					return
				}
			}
		}
	}
}

// yieldSession marks repeats, and adds the start that a session's first moment
// of its own implies.
func (s *Stream) yieldSession(moments iter.Seq[*Moment], yield func(*Moment) bool) bool {
	first, copied, started, start := true, false, false, ""
	for m := range moments {
		if m.Opens = m.Opens || first; m.Opens {
			first, copied, started, start = false, false, false, m.Start
		}
		m.Start = start
		if m.Repeat = m.key != 0 && !s.seen.add(m.key); m.Repeat {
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
	start.Sketch = event.Sketch{Event: event.SessionStart, Session: m.Session, Transcript: m.Transcript, Cwd: m.Cwd}
	m.Opens = false
	if copied {
		start.set("source", "fork")
	} else {
		start.set("source", "startup")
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
		batches *queue[[]*Moment]
		batch   []*Moment
		size    int
	)
	send := func(last bool) {
		if len(batch) > 0 {
			batches.put(batch, size)
		}
		if batch, size = nil, 0; last && batches != nil {
			batches.close()
		}
	}
	for m := range s.All() {
		if m.Opens {
			send(true)
			slots <- struct{}{}
			own := newQueue[[]*Moment](backlog)
			batches = own
			running.Go(func() {
				read(flatten(own))
				own.close()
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

func flatten(batches *queue[[]*Moment]) iter.Seq[*Moment] {
	return func(yield func(*Moment) bool) {
		for batch, ok := batches.take(); ok; batch, ok = batches.take() {
			for _, m := range batch {
				if !yield(m) {
					return
				}
			}
		}
	}
}
