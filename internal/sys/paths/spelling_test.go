package paths

import "testing"

func TestWindowsSpellings(t *testing.T) {
	for spelt, want := range map[string]string{
		`C:\p\db\a.sql`:           "C:/p/db/a.sql",
		`c:/p\db`:                 "C:/p/db",
		`db\..\a`:                 "C:/p/a",
		`/c/p/a`:                  "C:/p/a",
		`/d`:                      "D:/",
		`/cygdrive/d/a`:           "D:/a",
		`\c\a`:                    "C:/c/a",
		`/etc/a`:                  "C:/etc/a",
		`/dev/null`:               "/dev/null",
		`c:a`:                     "C:/p/a",
		`D:a`:                     "D:/a",
		`\\?\c:\p\a`:              "C:/p/a",
		`\\.\C:\p\a`:              "C:/p/a",
		`\??\C:\p\a`:              "C:/p/a",
		`\\?\unc\srv\share\a`:     "//srv/share/a",
		`\\srv\share\..\a`:        "//srv/share/a",
		`.env.`:                   "C:/p/.env",
		`.env . `:                 "C:/p/.env",
		`db.\a`:                   "C:/p/db/a",
		`.env::$DATA`:             "C:/p/.env",
		`db::$INDEX_ALLOCATION\a`: "C:/p/db/a",
		`./...`:                   "C:/p/...",
	} {
		if got := windows.from("C:/p", spelt); got != want {
			t.Errorf("%s is %s, want %s", spelt, got, want)
		}
		if got := unix.form(spelt); got != spelt {
			t.Errorf("%s became %s where it is a name like any other", spelt, got)
		}
	}
}

func TestOnlyWindowsIgnoresLetterCase(t *testing.T) {
	if rel, inside := windows.below("C:/Users/Dev", "c:/users/DEV/Db/a"); rel != "Db/a" || !inside {
		t.Errorf("got %q, %t", rel, inside)
	}
	if got := windows.rel("C:/P/a", "c:/p/b"); got != "../b" {
		t.Errorf("got %q", got)
	}
	if _, inside := unix.below("/home/Dev", "/home/dev/a"); inside {
		t.Error("/home/dev is inside /home/Dev")
	}
}

func TestProgram(t *testing.T) {
	for _, c := range []struct {
		system     system
		path, want string
	}{
		{windows, `C:\bin\hookmux.EXE`, "hookmux"},
		{windows, "hookmux", "hookmux"},
		{windows, "a/guard.py", "guard.py"},
		{unix, "/bin/hookmux.exe", "hookmux.exe"},
	} {
		if got := c.system.program(c.path); got != c.want {
			t.Errorf("%s is typed %s, want %s", c.path, got, c.want)
		}
	}
}

func TestEverySpellingLeadsBack(t *testing.T) {
	for path, count := range map[string]int{"C:/Users/dev": 4, "//srv/share/a": 1} {
		spellings := windows.spellings(path)
		for _, spelt := range spellings {
			if got := windows.form(spelt); got != path {
				t.Errorf("%s is %s, want %s", spelt, got, path)
			}
		}
		if len(spellings) != count {
			t.Errorf("%s is spelt %q", path, spellings)
		}
	}
}
