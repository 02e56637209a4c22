package past

import (
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// Roots lists the places where a project is checked out: root, and the same
// directory in each of its repository's worktrees.
func Roots(root string) []string {
	roots := []string{root, disk.Resolve(root)}
	top := git.Top(root)
	rel, ok := paths.Below(top, root)
	if !ok {
		return roots
	}
	for _, worktree := range git.Worktrees(top) {
		roots = append(roots, paths.Join(worktree, rel))
	}
	return roots
}

// Within returns the innermost of the roots that holds dir, or "".
func Within(roots []string, dir string) (innermost string) {
	for _, root := range roots {
		if paths.Inside(root, dir) && len(root) > len(innermost) {
			innermost = root
		}
	}
	return innermost
}
