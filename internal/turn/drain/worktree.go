package drain

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// project finds the checkout in which an edited file is to be tested. Its
// paths have no symbolic links.
type project struct {
	user bool
	root string
	top  string // the worktree that holds root; "" outside git
	here string // the worktree in which the agent stopped
}

func projectOf(sc scope.Scope, cwd string) project {
	p := project{user: sc.User, root: disk.Resolve(sc.Root), here: git.Top(disk.Resolve(cwd))}
	p.top = git.Top(p.root)
	if p.user {
		p.root = cmp.Or(p.top, p.root)
	}
	return p
}

// rootOf returns the project's root in the worktree that holds path, or "" if
// the path is no part of the project.
func (p project) rootOf(path string) string {
	root := p.root
	for top := range paths.Upward(path) {
		if top == p.top || paths.IsRoot(top) {
			break
		}
		if git.IsTop(top) && p.isCheckout(top) {
			below, _ := paths.Below(p.top, p.root)
			root = paths.Join(top, below)
			break
		}
	}
	if !paths.Inside(root, path) {
		return ""
	}
	return root
}

// rootsOf returns the project's roots in the worktrees that hold some directories.
func (p project) rootsOf(dirs []string) (roots []string) {
	for _, dir := range distinct(dirs) {
		if root := p.rootOf(disk.Resolve(dir)); root != "" {
			roots = append(roots, root)
		}
	}
	return distinct(roots)
}

// isCheckout reports whether another worktree is tested by itself. A submodule
// is tested with its project, and a stranger's repository not at all.
func (p project) isCheckout(top string) bool {
	shared, linked := git.Repository(top)
	if paths.Inside(p.root, top) {
		return linked || p.user
	}
	ours, _ := git.Repository(p.top)
	return top == p.here || (p.top != "" && shared == ours)
}

// heldVariable lists, for a drain's command and whatever it starts, the locks
// that the drains above it hold.
const heldVariable = "HOOKMUX_DRAINING"

func lockDir(sc scope.Scope) string { return sc.Base + "/drain-locks" }

// lockName names the lock of the worktree that holds root.
func lockName(root string) string { return scope.Hash(cmp.Or(git.Top(root), root)) }

// nested reports whether this process descends from a drain of root.
func nested(root string) bool {
	return slices.Contains(strings.Fields(os.Getenv(heldVariable)), lockName(root))
}

// environment is what a command in root inherits.
func environment(root string) []string {
	held := strings.TrimSpace(os.Getenv(heldVariable) + " " + lockName(root))
	return append(os.Environ(), heldVariable+"="+held)
}

// lockWorktree takes the lock that every session and scope shares for root. A
// descendant of its holder would wait for itself, so it only tries.
func lockWorktree(
	ctx context.Context, sc scope.Scope, root string, wait time.Duration,
) (unlock func(), err error) {
	if nested(root) {
		wait = 0
	}
	path := paths.Join(lockDir(sc), lockName(root))
	now := time.Now()
	_ = os.Chtimes(path, now, now) // in use: it must not expire
	return disk.Lock(ctx, path, wait)
}
