package child

import (
	"strings"
	"testing"
)

func TestGitBash(t *testing.T) {
	const usual = "C:/Program Files/Git/bin/bash.exe"
	for _, c := range []struct{ variable, git, present, want string }{
		{"D:/b.exe", "", "D:/b.exe " + usual, "D:/b.exe"},
		{"D:/gone.exe", "", usual, usual},
		{"", "D:/git/cmd/git.exe", "D:/git/bin/bash.exe", "D:/git/bin/bash.exe"},
		{"", "D:/git/mingw64/bin/git.exe", "D:/git/bin/bash.exe", "D:/git/bin/bash.exe"},
		{"", "", "C:/Windows/System32/bash.exe", ""},
	} {
		got, exists := gitBash(
			c.variable,
			func(string) string { return c.git },
			func(path string) bool { return strings.Contains(c.present, path) })
		if exists != (c.want != "") || (exists && got != c.want) {
			t.Errorf("%+v: got %s, %t", c, got, exists)
		}
	}
}

func TestCommandLine(t *testing.T) {
	for _, c := range []struct{ program, arg, want string }{
		{`C:\go\go.exe`, "a b", ""},
		{"C:/p/jest.cmd", "src/a.ts", `"C:\p\jest.cmd" src/a.ts`},
		{"C:/p/jest.CMD", "a&b.ts", `"C:\p\jest.CMD" "a&b.ts"`},
		{"x.bat", `a b\`, `"x.bat" "a b\\"`},
		{"x.bat", "", `"x.bat" ""`},
		{"x.cmd", "%PATH%.ts", "refused"},
		{"x.cmd", `a"&b`, "refused"},
		{"x.cmd", strings.Repeat("a", 8000), "refused"},
		{`C:\Git\bash.exe`, `*'a'"\\`, `"C:\Git\bash.exe" "*'a'\"\\\\"`},
	} {
		got, err := commandLine(c.program, []string{c.arg})
		if err != nil {
			got = "refused"
		}
		if got != c.want {
			t.Errorf("%s %.20s: got %s, want %s", c.program, c.arg, got, c.want)
		}
	}
}
