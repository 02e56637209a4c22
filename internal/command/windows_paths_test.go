package command

import "testing"

func TestWindowsPathsGetOneForm(t *testing.T) {
	for _, c := range []struct{ spelt, onWindows, elsewhere string }{
		{`..\a\b`, "../a/b", "../a/b"},
		{`C:\Users\dev`, "C:/Users/dev", "/mnt/c/Users/dev"},
		{`d:/a`, "D:/a", "/mnt/d/a"},
		{`C:\`, "C:/", "/mnt/c/"},
		{`c:a`, "a", "/mnt/c/a"},
		{`D:a`, "D:/a", "/mnt/d/a"},
		{`\`, "C:/", "/"},
		{`\c\a`, "C:/c/a", "/c/a"},
		{`/d/a`, "D:/a", "/d/a"},
		{`\\nas\share\a`, "//nas/share/a", "//nas/share/a"},
		{`\\?\C:\a`, "C:/a", "/mnt/c/a"},
		{`\\?\UNC\nas\share`, "//nas/share", "//nas/share"},
		{`\\` + question + `\C:\a`, "C:/a", "/mnt/c/a"},
		{`\\.\PhysicalDrive0`, "//./PhysicalDrive0", "//./PhysicalDrive0"},
		{`C:\db.\.env::$DATA`, "C:/db/.env", "/mnt/c/db/.env"},
		{`..\.env. `, "../.env", "../.env"},
		{`\\.\nul`, "/dev/null", "/dev/null"},
		{`NUL`, "/dev/null", "/dev/null"},
		{`/dev/null`, "/dev/null", "/dev/null"},
		{Unknown + `\a`, Unknown + "/a", Unknown + "/a"},
	} {
		for dir, want := range map[string]string{"C:/p": c.onWindows, "/p": c.elsewhere} {
			if got := windowsPath(c.spelt, dir); got != want {
				t.Errorf("%s in %s is %s, want %s", c.spelt, dir, got, want)
			}
		}
	}
}

func TestOnlyPathsLoseTheirBackslashes(t *testing.T) {
	for text, want := range map[string]bool{
		`src\a.go`: true, `..\a b`: true, `C:\Program Files (x86)`: true, `\\nas\a`: true,
		`a\|b`: false, `\d`: false, `fix a\b`: false, `(a\.b)+`: false, `a:b`: false,
	} {
		if got := isWindowsPath(text); got != want {
			t.Errorf("%s: %t", text, got)
		}
	}
}
