package find

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookmux/internal/rules/pattern"
)

func project(t *testing.T, names ...string) string {
	root := filepath.Join(t.TempDir(), "a[x]{y,z}")
	for _, name := range names {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestGlobsFindTheSameWithAndWithoutTheIndex(t *testing.T) {
	root := project(t, "a.py", "t/a_test.py", "t/u/test_a.py", "t/[b].py", "t/.ci/a.py", "env/pyvenv.cfg", "env/a.py")
	f := New()
	for range 10 {
		for glob, want := range map[string]string{
			"**/a.py":                "a.py",
			"**/{test_a,a_test}.py":  "t/a_test.py t/u/test_a.py",
			"**/u/*":                 "t/u/test_a.py",
			"*/*":                    "t/[b].py t/a_test.py t/u",
			`**/\[b\].py`:            "t/[b].py",
			"**/[a-c]_{x,{y,test}}*": "t/a_test.py",
			"*/.ci/*.py":             "t/.ci/a.py",
			"env/*.py":               "env/a.py",
			"**/missing.py":          "",
		} {
			got := strings.Join(f.Glob(pattern.Literal(root)+"/"+glob), " ")
			if got = strings.ReplaceAll(got, root+"/", ""); got != want {
				t.Fatalf("%s: got %q, want %q", glob, got, want)
			}
		}
	}
}

func TestASearchLooksOnlyAtLikelyPaths(t *testing.T) {
	files := &tree{searches: 100}
	for i := range 5000 {
		files.paths = append(files.paths, fmt.Sprintf("p%d/__tests__/m%d.js", i%50, i))
	}
	if got := files.candidates("**/__tests__/m77.*"); len(got) != 1 {
		t.Errorf("%d candidates", len(got))
	}
}
