package engine

import "hookmux/internal/sys/git"

// repositories keeps what git has said during one call, by the worktree's top.
type repositories struct {
	statuses map[string]answer[[]git.Change]
	indexes  map[string]answer[[]string]
}

type answer[T any] struct {
	value T
	err   error
}

// askOnce asks git unless it has answered before, even if with a fault.
func askOnce[T any](
	known *map[string]answer[T], top string, ask func(string) (T, error),
) (T, error) {
	a := remember(known, top, func(top string) (a answer[T]) {
		a.value, a.err = ask(top)
		return a
	})
	return a.value, a.err
}

// Status lists the changes in the worktree at top, as they were when the call first asked.
func (s *Situation) Status(top string) ([]git.Change, error) {
	return askOnce(&s.statuses, top, s.world.Machine.Status)
}

func (s *Situation) tracked(top string) ([]string, error) {
	return askOnce(&s.indexes, top, s.world.Machine.Tracked)
}
