package trace

import (
	"context"
	"errors"
	"iter"
	"time"
)

// Together reads several scopes' traces as one.
type Together []*Reader

// Visit takes a line, with the index of its reader.
type Visit func(reader int, e *Entry) error

// Each is Reader.Each, with the lines of all in the order of time.
func (t Together) Each(visit Visit) error { return t.merge((*Reader).Each, visit) }

// Follow is Each, but goes on with the lines that are added, across rotations,
// until ctx ends. It calls idle whenever it has caught up.
func (t Together) Follow(ctx context.Context, visit Visit, idle func() error) error {
	const pause = 100 * time.Millisecond
	soFar := func(r *Reader, visit func(*Entry) error) error { return r.read(false, visit) }
	for {
		if err := t.merge(soFar, visit); err != nil {
			return err
		}
		if err := idle(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		for _, r := range t {
			r.drop((*file).spent)
			if err := r.open(); err != nil {
				return err
			}
		}
	}
}

var errEnough = errors.New("no more lines are wanted")

func (t Together) merge(each func(*Reader, func(*Entry) error) error, visit Visit) error {
	if len(t) == 1 {
		return each(t[0], func(e *Entry) error { return visit(0, e) })
	}
	faults := make([]error, len(t))
	heads := make([]*Entry, len(t)) // nil once a reader has no more
	nexts := make([]func() (*Entry, bool), len(t))
	for i, r := range t {
		next, stop := iter.Pull(func(yield func(*Entry) bool) {
			faults[i] = each(r, func(e *Entry) error {
				if !yield(e) {
					return errEnough
				}
				return nil
			})
		})
		defer stop()
		nexts[i] = next
		heads[i], _ = next()
	}
	for i := oldest(heads); i >= 0; i = oldest(heads) {
		if err := visit(i, heads[i]); err != nil {
			return err
		}
		heads[i], _ = nexts[i]()
	}
	return errors.Join(faults...)
}

func oldest(heads []*Entry) int {
	first := -1
	for i, e := range heads {
		if e != nil && (first < 0 || e.Time.Before(heads[first].Time)) {
			first = i
		}
	}
	return first
}
