//go:build unix

package baseline

import (
	"os"
	"os/exec"
	"testing"

	"hookmux/internal/sys/disk"
)

func TestAnIgnoredLinkThatLeadsNowhereIsNotRemoved(t *testing.T) {
	top := disk.Resolve(t.TempDir())
	setUp := exec.Command("sh", "-c", "git init -q && ln -s absent result && echo result >.gitignore && "+
		"git add . && git -c user.name=a -c user.email=a@a.test commit -qm a")
	setUp.Dir = top
	if out, err := setUp.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s, err := Take(t.Context(), top, t.TempDir(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Before(t.Context(), Edits{}); err != nil {
		t.Errorf("with the link: %v", err)
	}
	if err := os.Remove(top + "/result"); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Before(t.Context(), Edits{}); err == nil {
		t.Error("without the link, the past still counts as known")
	}
}
