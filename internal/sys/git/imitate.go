package git

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// AllIgnored lists the files and the topmost folders that git ignores in a worktree.
func AllIgnored(ctx context.Context, top string) ([]string, error) {
	names, err := Run(ctx, top,
		"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return listed(top, names), err
}

// Borrow stands in for copying the bulk of a repository. If from holds a
// repository's objects, it makes to a folder through which git reads them and
// never writes them. It reports whether from needs no copying.
func Borrow(from, to string) (borrowed bool, err error) {
	name := paths.Base(from)
	store := paths.Dir(from)
	isBulk := name == "objects" || name == "lfs"
	if !isBulk || !disk.Exists(store+"/HEAD") || !disk.Exists(store+"/refs") {
		return false, nil
	}
	if name == "lfs" {
		return true, nil
	}
	if err := os.MkdirAll(to+"/info", 0o700); err != nil {
		return true, err
	}
	return true, os.WriteFile(to+"/info/alternates", []byte(from+"\n"), 0o600)
}

// NamesWorktree reports whether a file is the one in which a repository keeps
// the path of a linked worktree. `git worktree remove` deletes what it names.
func NamesWorktree(path string) bool {
	return paths.Base(path) == "gitdir" && paths.Base(paths.Dir(paths.Dir(path))) == "worktrees"
}

// Confine returns the variables under which git finds no repository above dir, and
// reaches no remote.
func Confine(dir string) []string {
	return []string{ceilingVariable + "=" + dir, "GIT_ALLOW_PROTOCOL=none"}
}

// Imitate makes dir a new repository on a branch, with all but the uncommitted files in
// its one commit.
func Imitate(ctx context.Context, dir, branch string, uncommitted []string) error {
	const steps = `git init -q && git symbolic-ref HEAD "refs/heads/$1" && git add -A && shift &&
{ [ $# = 0 ] || git --literal-pathspecs rm -q --cached -- "$@"; } &&
git -c user.name=hookmux -c user.email=hookmux@localhost commit -q --allow-empty -m Example`
	var complaint strings.Builder
	result := child.Run(ctx, child.Spec{
		Argv: child.Shell(steps, append([]string{branch}, uncommitted...)...),
		Dir:  dir, Stderr: &complaint, Timeout: time.Minute,
		// Nothing of the user's: no hooks, no signing, and no GIT_DIR that leads to a real repository.
		Env: []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"},
	})
	if !result.OK() {
		return fmt.Errorf("git %s: %s", result.Ending(), strings.TrimSpace(complaint.String()))
	}
	return nil
}
