package transcript

import "sync"

// queue is a channel whose capacity is in bytes, since one item can be a
// thousand times the size of the next. An empty queue takes any item.
type queue[T any] struct {
	changed     sync.Cond
	items       []T
	sizes       []int
	held, limit int
	closed      bool
}

func newQueue[T any](limit int) *queue[T] {
	return &queue[T]{changed: sync.Cond{L: new(sync.Mutex)}, limit: limit}
}

// put adds an item, and waits until there is room for another. It reports
// false once the queue is closed.
func (q *queue[T]) put(item T, size int) bool {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	if q.closed {
		return false
	}
	q.items, q.sizes, q.held = append(q.items, item), append(q.sizes, size), q.held+size
	q.changed.Broadcast()
	for q.held >= q.limit && !q.closed {
		q.changed.Wait()
	}
	return !q.closed
}

// take waits for an item. It reports false once the queue is closed and empty.
func (q *queue[T]) take() (item T, ok bool) {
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
	q.items, q.sizes = q.items[1:], q.sizes[1:]
	q.changed.Broadcast()
	return item, true
}

// close may be called from either end.
func (q *queue[T]) close() {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	q.closed = true
	q.changed.Broadcast()
}
