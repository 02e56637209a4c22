package paths

import (
	"slices"
	"strings"
	"testing"
)

func TestRootCleanAndUpward(t *testing.T) {
	for _, c := range []struct {
		system            system
		path, root, clean string
		above             string // the directories above the clean path
	}{
		{unix, "/", "/", "/", ""},
		{unix, "/a//b/./c/../", "/", "/a/b", "/a /"},
		{unix, "/../a", "/", "/a", "/"},
		{unix, "//server/share/a", "/", "/server/share/a", "/server/share /server /"},
		{unix, "C:/a", "", "C:/a", "C: ."},
		{unix, "../a", "", "../a", ".. ."},
		{unix, "", "", ".", ""},
		{windows, "C:/", "C:/", "C:/", ""},
		{windows, "c:/a//b/", "c:/", "c:/a/b", "c:/a c:/"},
		{windows, "C:/a/../../b", "C:/", "C:/b", "C:/"},
		{windows, "//server/share", "//server/share", "//server/share", ""},
		{windows, "//server/share/..", "//server/share", "//server/share", ""},
		{windows, "//srv/share/a/b", "//srv/share", "//srv/share/a/b", "//srv/share/a //srv/share"},
		{windows, "//server", "/", "/server", "/"},
		{windows, "/dev/null", "/", "/dev/null", "/dev /"},
		{windows, "C:a", "", "C:a", "."},
		{windows, "1:/a", "", "1:/a", "1: ."},
	} {
		if got := c.system.root(c.path); got != c.root {
			t.Errorf("the root of %q is %q, want %q", c.path, got, c.root)
		}
		if got := c.system.clean(c.path); got != c.clean {
			t.Errorf("%q is cleaned to %q, want %q", c.path, got, c.clean)
		}
		if got := c.system.isRoot(c.clean); got != (c.clean == c.root) {
			t.Errorf("isRoot(%q) is %t", c.clean, got)
		}
		want := append([]string{c.clean}, strings.Fields(c.above)...)
		if got := slices.Collect(c.system.upward(c.clean)); !slices.Equal(got, want) {
			t.Errorf("upward from %q: got %q, want %q", c.clean, got, want)
		}
	}
}

func TestFromAndJoin(t *testing.T) {
	for _, c := range []struct {
		system                  system
		dir, name, from, joined string
	}{
		{unix, "/p", "a/../b", "/p/b", "/p/b"},
		{unix, "/p", "/a/", "/a", "/p/a"},
		{unix, "/p", "C:/a", "/p/C:/a", "/p/C:/a"},
		{unix, "/p", "", "/p", "/p"},
		{unix, "", "", "", ""},
		{windows, "C:/", "a", "C:/a", "C:/a"},
		{windows, "C:/p", "../../a", "C:/a", "C:/a"},
		{windows, "C:/p", "D:/a", "D:/a", "C:/p/D:/a"},
		{windows, "", "//srv/share/a", "//srv/share/a", "//srv/share/a"},
		{windows, "//srv/share", "../a", "//srv/share/a", "//srv/share/a"},
		{windows, "/", "a/b", "/a/b", "/a/b"},
	} {
		if got := c.system.from(c.dir, c.name); got != c.from {
			t.Errorf("%q from %q is %q, want %q", c.name, c.dir, got, c.from)
		}
		if got := c.system.join([]string{c.dir, c.name}); got != c.joined {
			t.Errorf("%q joined to %q is %q, want %q", c.name, c.dir, got, c.joined)
		}
	}
}

func TestBelowAndRel(t *testing.T) {
	for _, c := range []struct {
		dir, path, rel string
		inside         bool
	}{
		{"/p", "/p", ".", true},
		{"/p", "/p/a/b", "a/b", true},
		{"/p", "/p2/a", "../p2/a", false},
		{"/p/a/b", "/p", "../..", false},
		{"/", "/a", "a", true},
		{"", "/a", "/a", false},
		{"C:/", "C:/a", "a", true},
		{"C:/p/a", "C:/q", "../../q", false},
		{"C:/p", "D:/p/a", "D:/p/a", false},
		{"//srv/share", "//srv/share/a", "a", true},
		{"//srv/share", "//srv/shared/a", "//srv/shared/a", false},
	} {
		if got := windows.rel(c.dir, c.path); got != c.rel {
			t.Errorf("from %q to %q is %q, want %q", c.dir, c.path, got, c.rel)
		}
		want := ""
		if c.inside {
			want = c.rel
		}
		if got, inside := Below(c.dir, c.path); got != want || inside != c.inside {
			t.Errorf("Below(%q, %q) = %q, %t", c.dir, c.path, got, inside)
		}
	}
}

func TestUpToAndNearest(t *testing.T) {
	for top, want := range map[string]string{
		"/p/a/b": "/p/a/b", "/p": "/p/a/b /p/a /p", "/": "/p/a/b /p/a /p /", "/q": "", "": "",
	} {
		if got := strings.Join(slices.Collect(UpTo("/p/a/b", top)), " "); got != want {
			t.Errorf("up to %q: got %q, want %q", top, got, want)
		}
	}
	for name, want := range map[string]string{"a": "/a/p/a", "p": "/a/p", "z": ""} {
		named := func(dir string) bool { return Base(dir) == name }
		if got := Nearest(Upward("/a/p/a/b"), named); got != want {
			t.Errorf("nearest %q: got %q, want %q", name, got, want)
		}
	}
}
