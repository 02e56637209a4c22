package drain

import (
	"context"

	"hookmux/internal/rules/rule"
)

// Preview says whether edits to some files of the worktree at root would concern
// an entry, and which targets it would get as the disk is now. It runs no entry.
func Preview(entry *rule.Drain, root string, paths []string) (targets []string, concerned bool) {
	files := map[string]edited{}
	for _, path := range paths {
		files[path] = edited{count: 1}
	}
	jobs := plan(context.Background(), entry, root, files)
	for _, j := range jobs {
		targets = append(targets, relative(root, j.targets)...)
	}
	return targets, len(jobs) > 0
}
