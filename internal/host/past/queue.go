package past

import "sync"

// Queue is a channel whose capacity is in bytes, since one item can be a
// thousand times the size of the next. An empty queue takes any item.
type Queue[T any] struct {
	changed     sync.Cond
	items       []T
	sizes       []int
	held, limit int
	closed      bool
}

// NewQueue returns a queue that holds about limit bytes.
func NewQueue[T any](limit int) *Queue[T] {
	return &Queue[T]{changed: sync.Cond{L: new(sync.Mutex)}, limit: limit}
}

// Put adds an item, and waits until there is room for another. It reports
// false once the queue is closed.
func (q *Queue[T]) Put(item T, size int) bool {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	if q.closed {
		return false
	}
	q.items = append(q.items, item)
	q.sizes = append(q.sizes, size)
	q.held += size
	q.changed.Broadcast()
	for q.held >= q.limit && !q.closed {
		q.changed.Wait()
	}
	return !q.closed
}

// Take waits for an item. It reports false once the queue is closed and empty.
func (q *Queue[T]) Take() (item T, ok bool) {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	for len(q.items) == 0 && !q.closed {
		q.changed.Wait()
	}
	if len(q.items) == 0 {
		return item, false
	}
	item, q.items[0] = q.items[0], item
	q.held -= q.sizes[0]
	q.items = q.items[1:]
	q.sizes = q.sizes[1:]
	q.changed.Broadcast()
	return item, true
}

// Close may be called from either end.
func (q *Queue[T]) Close() {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	q.closed = true
	q.changed.Broadcast()
}
