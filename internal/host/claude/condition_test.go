package claude

import (
	"os"
	"path/filepath"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
)

// starts returns, for each "if", 1 if its hook is started on a call and a dot if not.
func starts(t *testing.T, conditions []string, s event.Sketch) string {
	t.Helper()
	return startsIn(t, "/project", conditions, s)
}

func startsIn(t *testing.T, project string, conditions []string, s event.Sketch) (marks string) {
	t.Helper()
	s.Event = event.PreToolUse
	e, err := Host{}.Parse(Host{}.Payload(&s, project), "/home")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range conditions {
		c, reproducible := parseCondition(text)
		switch {
		case !reproducible:
			t.Fatalf("%s is not taken", text)
		case c.Fits(e) == settings.Misses:
			marks += "."
		default:
			marks += "1"
		}
	}
	return marks
}

// The expectations are the hooks that client 2.1.358 started.
func TestIfOnCommands(t *testing.T) {
	conditions := []string{"Bash(zap *)", "Bash(zap go*)", "Bash(zap go:*)", "Bash(zap go)"}
	for want, lines := range map[string][]string{
		"....": {
			`ls`, `/bin/zap go`, `sh -c 'zap go'`,
			`echo zap go`, `ls *.go`, `ls a?b [ab]`,
			`ls ~/x`, `ls ~root`, `ls a\;`,
			`grep "a\|b" f`, `grep 'a{1,2}' "x#y" f`, `find . -name x -exec ls {} \;`,
			`ls HEAD@{1} HEAD~2 HEAD^`, `ls > out 2>&1`, `ls 2>/dev/null | head -3; ls || true`,
			`ls &> f`, `ls < f`, `ls &`,
			`(cd x && ls)`, `! ls`, `time ls`,
			`ls # zap go`, "ls\n# note\nls", "ls \\\n -l",
			"echo \"a\nb\"", "echo \"a\n# b\"", `echo 'é — 🚀'`,
			`echo $HOME`, `echo "$HOME/x"`, `echo "exit: $?"`,
			`X=1; echo $X`, `X=a; echo "$X"`, `X=1`,
			`export X=1; ls`, `unset X; ls`, `echo "at $(date)"`,
			`echo $((1+2))`, "cat <<'EOF'\nzap go $x\nEOF", `cat <<< "a"`,
			"echo -m \"$(cat <<'EOF'\nzap go\n\nit's\nEOF\n)\"", `for f in a b; do ls; done`,
			`while true; do ls; done`,
			`if true; then ls; fi`, `[ -f a ] && ls`, `[[ -f a ]] && ls`,
			`eval ls`, `source x`, `cd x; ls`,
			`echo '{"a":1,"b":2}'`, `echo a{b}c`, `echo "a$"`,
			`echo a\$b "\$c"`, "echo \"\\`a\\`\"", `PATH=/x ls`,
			"python3 -c \"\nimport x\nprint({'a':1, 'b':2})\n\"", `find . -exec zap go \;`,
			"ls && cat <<'EOF'\na\nEOF",
			`for f in *.go; do ls; done`, `ls a..b`, `if [ -f a ]; then ls; fi`,
			`test -f a && ls`, `ls |& cat`,
		},
		".111": {
			`echo $FOO`, `echo $?`, `echo $(date)`,
			`echo "$(date)"`, "echo `date`", `echo "$(ls)" "b"`,
			`echo "a$(date)"`, `echo "$(date) "`, `echo "--a=$(date)"`,
		},
		"1...": {
			`zap`, "zap -m \"$(cat <<'EOF'\nmsg\nEOF\n)\"", `zap -C x go`,
			`X=go; zap "a $X"`,
		},
		"11..": {
			`zap gone`,
		},
		"111.": {
			`zap  go   on`,
		},
		"1111": {
			`zap go`, `zap "go"`, `true && X=1 zap go`,
			`env zap go`, `timeout 5 zap go`, `ls | xargs zap go`,
			`ls | xargs -n1 zap go`, `ls src/**/*.{a,b}`, `ls a\ b`,
			`{ ls; }`, `echo ${HOME}`, `echo "$FOO"`,
			`echo "x $FOO"`, `echo "$PWD"`, `X=zap; $X go`,
			`X=$(date); echo "$X"`, `X=$(zap go)`, `echo "at $(zap go)"`,
			`echo $'a'`, `cat <(ls)`, "cat <<EOF\nplain\nEOF",
			"cat > f <<'EOF'\n{\"a\": 1}\nEOF", "cat <<'EOF' | wc\na\nEOF", `for f in a b; do echo $f; done`,
			`for f in a b; do echo "x $f"; done`, `if [ -f a ]; then zap go; fi`, `case a in a) ls;; esac`,
			`f() { ls; }`, `echo "unclosed`, `echo =a`,
			`IFS=a ls`, `sudo zap go`, `nice -n 3 zap go`,
			`command zap go`, `exec zap go`, `nohup zap go`,
			`watch zap go`, `X=go; zap $X`, `zap $FOO`,
			`zap $(echo go)`, `zap g"o"`, `z\ap go`,
			`echo $FOO; zap x`, `echo "$FOO"; zap go`, "cat <<'EOF' && ls\na\nEOF",
			`ls {a..c}`, `cd "$(pwd)" && ls`, `cd $(pwd) && ls 'a'`,
			`export X=$(zap go)`, `ls >$FOO`, `zap go "$(date)"`,
			`X=a; read X; zap $X`, `true || X=a; zap $X`, `(X=a); zap $X`,
			`X=a true; zap $X`, `X=a | cat; echo $X`, `X=a; printf -v X b; echo $X`,
			`X=a; while true; do echo $X; X=b; done`, `X=a; unset X; echo $X`, `X=~/a; echo $X`,
			`PATH=a; echo b`, `echo a 2> f b`, `echo a 2>&1 <<< b`,
			`(echo a) > f`, `echo a >&-`, `echo a <> f`,
			`echo $((X+1))`, `[[ $X == a ]]`, `[ "$(date)" = a ]`,
			"echo a\\\nb", `echo $"a"`, `echo "ab $(< f)"`,
		},
	} {
		for _, line := range lines {
			if got := starts(t, conditions, event.Sketch{Tool: event.Bash, Command: line}); got != want {
				t.Errorf("%q: got %s, want %s", line, got, want)
			}
		}
	}
}

// The expectations are the hooks that client 2.1.358 started.
func TestIfOnCommandsAsWritten(t *testing.T) {
	conditions := []string{"Bash(*KEY=*)", "Bash(echo  a:*)", "Bash(export A)", "Bash(time *)", "Bash(*~*)"}
	for line, want := range map[string]string{
		`KEY=1`:                           ".....",
		`KEY=1 echo a`:                    "11...",
		"echo \"a\n# b\"":                 ".1...",
		"echo \"$(cat <<'E'\na b\nE\n)\"": ".1...",
		`export A`:                        "..1..",
		`time echo a`:                     ".1.1.",
		`[[ a =~ b ]]`:                    "....1",
	} {
		if got := starts(t, conditions, event.Sketch{Tool: event.Bash, Command: line}); got != want {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}

// The expectations are the hooks that client 2.1.358 started.
func TestIfFollowsLinks(t *testing.T) {
	dir := t.TempDir()
	links := map[string]string{"alias": ".env", "top": "alias", "lnk": "src", "code": dir + "/src/x.ts"}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	conditions := []string{"Read(.env)", "Read(alias)", "Read(src/**)", "Read(*.ts)"}
	for name, want := range map[string]string{
		"alias": "11..", "top": "11..", "lnk/b/new.txt": "..1.", "code": "..11", "other": "....",
	} {
		call := event.Sketch{Tool: "Read", Path: filepath.Join(dir, name)}
		if got := startsIn(t, dir, conditions, call); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

// The expectations are the hooks that client 2.1.358 started.
func TestIfOnPaths(t *testing.T) {
	conditions := []string{
		"Write", "Write(*)", "Write()", "Write(*.ts)", "Write(src/**)", "Write(src/*.ts)",
		"Write(**/*.ts)",
		"Write(.env*)", "Edit(*.ts)", "Write(src/**/*.ts)", "Write(*.TS)", "Write(src)",
	}
	for path, want := range map[string]string{
		"a.ts":          "1111..1...1.",
		"src/b.ts":      "1111111..111",
		"src/d/c.ts":    "11111.1..111",
		"x/src/e.ts":    "1111..1...11",
		".env.local":    "111....1....",
		"x/.env":        "111....1....",
		"A.TS":          "1111..1...1.",
		"d.ts/f.md":     "1111..1...1.",
		"/out/a.ts":     "1111..1.....",
		"/out/src/.env": "111.........",
		"/out/A.TS":     "111.......1.",
	} {
		if got := starts(t, conditions, event.Sketch{Tool: "Write", Path: path}); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestIfThatOnlyTheHostCanJudge(t *testing.T) {
	for _, text := range []string{
		"", "Bash|Edit", "Bash(git", "mcp__notes", "mcp__notes__*", `Bash(ls \*)`,
		"WebFetch(domain:example.com)",
		"Edit(/src/**)", "Edit(./a.ts)", "Read(~/.ssh/**)", "Edit(*.{ts,js})", "Edit(src/)",
		`Bash(git commit -m "*)`, "Bash(*$HOME*)", "Bash(cat <<*)", "Bash([ *)",
	} {
		if _, reproducible := parseCondition(text); reproducible {
			t.Errorf("%q is taken", text)
		}
	}
}
