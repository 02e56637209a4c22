package scope

import (
	"strings"
	"testing"

	"hookmux/internal/sys/disk"
)

// tree makes empty files in a new directory, of which "home" is the home.
func tree(t *testing.T, files string) string {
	t.Helper()
	top := disk.Resolve(t.TempDir())
	t.Setenv("HOME", top+"/home")
	t.Setenv("HOOKMUX_STATE_DIR", top+"/state")
	for file := range strings.FieldsSeq(files) {
		if err := disk.Touch(top + "/" + file); err != nil {
			t.Fatal(err)
		}
	}
	return top
}

func TestFindPicksTheRoot(t *testing.T) {
	for name, c := range map[string]struct{ files, root string }{
		"rules at the start":    {".git/HEAD .hookmux.yaml a/b/.claude/hookmux.yaml", "/a/b"},
		"the nearest rules":     {".git/HEAD .hookmux.yaml a/.claude/hookmux.yml", "/a"},
		"only personal rules":   {".git/HEAD a/.claude/hookmux.local.yaml", "/a"},
		"no rules":              {".git/HEAD", ""},
		"none beyond the top":   {".hookmux.yaml a/.git/HEAD", "/a"},
		"no search without git": {"a/.hookmux.yaml", "/a/b"},
	} {
		t.Run(name, func(t *testing.T) {
			top := tree(t, c.files)
			if got := (Client{}).Find(false, top+"/a/b").Root; got != top+c.root {
				t.Errorf("got %q, want %q", got, top+c.root)
			}
		})
	}
}

func TestShow(t *testing.T) {
	for _, c := range []struct {
		user       bool
		path, want string
	}{
		{false, "/home/me/app/a.go", "a.go"},
		{false, "/home/me/app", "."},
		{false, "/home/me/app2/a.go", "~/app2/a.go"},
		{false, "/etc/hosts", "/etc/hosts"},
		{true, "/home/me/app/a.go", "~/app/a.go"},
	} {
		s := Scope{User: c.user, Root: "/home/me/app", Home: "/home/me"}
		if got := s.Show(c.path); got != c.want {
			t.Errorf("%s is shown as %s, want %s", c.path, got, c.want)
		}
	}
}

func TestName(t *testing.T) {
	long := strings.Repeat("a", 65)
	for id, want := range map[string]string{
		"7f3-A": "7f3-A",
		"../a":  "a_" + Hash("../a"),
		"a_b":   "ab_" + Hash("a_b"),
		"":      "_" + Hash(""),
		long:    long[:32] + "_" + Hash(long),
	} {
		if got := Name(id); got != want {
			t.Errorf("%q became %q, want %q", id, got, want)
		}
	}
}
