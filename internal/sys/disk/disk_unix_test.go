//go:build unix

package disk

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestReplaceKeepsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Chmod(target, 0o640),
		os.Symlink("target", link), Replace(link, []byte("new"), 0o644)); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(target)
	if got, _ := Read(target, 10); err != nil || got != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("got %q, %v, %v", got, info, err)
	}
}

func TestResolveFollowsDanglingAndCircularLinks(t *testing.T) {
	dir := Resolve(t.TempDir())
	if err := errors.Join(os.Symlink("missing/a", dir+"/dangling"), os.Symlink("loop", dir+"/loop")); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"/dangling/b": "/missing/a/b", "/loop": "/loop", "/plain": "/plain"} {
		if got := Resolve(dir + path); got != dir+want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestReadDoesNotWaitForAFIFO(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(dir+"/fifo", 0o600); err != nil {
		t.Fatal(err)
	}
	if got, _ := Read(dir+"/fifo", 4); got != "" {
		t.Errorf("from a FIFO: got %q", got)
	}
}
