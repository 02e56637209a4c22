package find

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hookmux/internal/rules/pattern"
)

func TestAFoldersNameIsNoGlob(t *testing.T) {
	for _, name := range []string{"a[x]", "{a,b}", "a*", "a?", `a\b`, `a\*`} {
		dir := filepath.Join(t.TempDir(), name)
		file := filepath.Join(dir, "test_m.py")
		if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(file, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
		for _, below := range []string{"test_m.py", "**/test_*.py"} {
			if got := New().Glob(pattern.Literal(dir) + "/" + below); !slices.Equal(got, []string{file}) {
				t.Errorf("%s/%s: got %q", name, below, got)
			}
		}
	}
}
