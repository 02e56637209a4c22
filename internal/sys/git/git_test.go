package git_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
)

// repository makes one with a commit on main, and runs git there with each further line.
func repository(t *testing.T, initFlags string, lines ...string) string {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	top := filepath.Join(disk.Resolve(t.TempDir()), "app")
	if _, err := git.Run(t.Context(), "/", strings.Fields("init -b main "+initFlags+" "+top)...); err != nil {
		t.Skip("this git cannot make the repository: ", err)
	}
	const commit = "-c user.name=test -c user.email=test@example.com commit --allow-empty -m first"
	for _, line := range append([]string{commit}, lines...) {
		if _, err := git.Run(t.Context(), top, strings.Fields(line)...); err != nil {
			t.Fatal(err)
		}
	}
	return top
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestBranch(t *testing.T) {
	for _, format := range []string{"", "--ref-format=reftable", "--object-format=sha256"} {
		for _, c := range []struct{ line, where, want string }{
			{"switch -c fix/a", ".", "fix/a"},
			{"switch --orphan unborn", ".", "unborn"},
			{"switch --detach", ".", ""},
			{"worktree add -b side ../side", "../side", "side"},
			{"-c core.preferSymlinkRefs=true switch -c linked", ".", "linked"},
		} {
			t.Run(format+" "+c.line, func(t *testing.T) {
				got, err := git.Branch(t.Context, filepath.Join(repository(t, format, c.line), c.where))
				if got != c.want || err != nil {
					t.Errorf("got %q, %v; want %q", got, err, c.want)
				}
			})
		}
	}
}

func TestAPlainBranchNeedsNoProcess(t *testing.T) {
	started := func() context.Context {
		t.Error("git was started")
		return t.Context()
	}
	if got, _ := git.Branch(started, repository(t, "")); got != "main" {
		t.Errorf("got %q", got)
	}
}

func TestAnUnknownBranchIsAFault(t *testing.T) {
	top := repository(t, "")
	t.Setenv("PATH", "")
	for _, head := range []string{"ref: refs/heads/.invalid\n", "", "garbage"} {
		write(t, top+"/.git/HEAD", head)
		if got, err := git.Branch(t.Context, top); err == nil {
			t.Errorf("HEAD %q: got %q and no error", head, got)
		}
	}
}

func TestLayout(t *testing.T) {
	main := repository(t, "", "worktree add ../side")
	side := filepath.Join(main, "../side")
	for _, pointer := range []string{main + "/.git/worktrees/side\n", "../app/.git/worktrees/side\r\n"} {
		write(t, side+"/.git", "gitdir: "+pointer)
		if dir, linked := git.Repository(side); dir != main+"/.git" || !linked || git.MainCheckout(side) != main {
			t.Errorf("%q: repository %s, linked %v, checkout %s", pointer, dir, linked, git.MainCheckout(side))
		}
	}
	if dir, linked := git.Repository(main); dir != main+"/.git" || linked || git.MainCheckout(main) != "" {
		t.Errorf("the main checkout: repository %s, linked %v", dir, linked)
	}
	for _, top := range []string{main, side} {
		if got := git.Worktrees(top); !slices.Equal(got, []string{main, side}) {
			t.Errorf("from %s: %v", top, got)
		}
		if got := git.Top(top + "/no/such/file"); got != top {
			t.Errorf("top of %s: %s", top, got)
		}
	}
}

func TestStatus(t *testing.T) {
	top := repository(t, "")
	write(t, top+"/a b", "")
	write(t, top+"/new", "")
	if _, err := git.Run(t.Context(), top, "add", "a b"); err != nil {
		t.Fatal(err)
	}
	got, err := git.Status(t.Context(), top)
	want := []git.Change{{Path: top + "/a b", Staged: true}, {Path: top + "/new", Untracked: true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
