package predict

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// trap is a command line that looks as if it were silent.
type trap struct {
	name   string
	line   string // for sh -c
	hook   string // the file ./hook
	env    string
	file   string // one more, which prints if it is run
	reason string // a part of it; if empty, the line really is silent
}

func underBash(name, script, reason string) trap {
	return trap{name: name, line: "bash hook", hook: script, reason: reason}
}

func underDash(name, script, reason string) trap {
	return trap{name: name, line: "dash hook", hook: script, reason: reason}
}

func traps() []trap {
	const extract = `x=$(python3 -c 'import json,sys; print(json.load(sys.stdin)["cwd"])')`
	return []trap{
		underDash("dash has no [[", `[[ a == a ]]`, "cannot find [["),
		underDash("dash has no pipefail", `set -o pipefail`, "pipefail"),
		underDash("dash has no &>", `echo a &>/dev/null`, "hook:1: "),
		underBash("flags of #! are ignored", "#!/bin/bash -e\nfalse\necho on", "hook:3: prints"),
		{name: "flags of #! apply", line: "./hook", hook: "#!/bin/bash -e\nfalse\ntrue\n", reason: "status 1"},
		{name: "no run bit", line: "./plain", reason: "not executable"},
		{name: "CRLF", line: "./hook", hook: "#!/bin/bash\r\nexit 0\r\n", reason: "line endings"},
		underBash("CRLF through bash", "exit 0\r\n", "line endings"),
		underBash("a syntax error in a branch not taken", "case a in @(b|c)) ;; esac", "syntax"),
		underBash("bash 5.2 garbles a substitution", "x=$(if :; then cat <<E\nE\n:; :; fi; :)", "here-document"),
		underBash("quotes lengthen a name", `[ "${x:-$y"_"}" = _ ]`, "default value"),
		underBash("a function sees a substitution's status", `f() { return; }; f "$(false)"`, "return"),
		underBash("and so does a case", `case $(false) in *) [ $? = 0 ];; esac`, "$?"),
		underBash("a group could end elsewhere", `[[ abc =~ (a|ab)(c|bc) && ${BASH_REMATCH[1]} = a ]]`, "group"),
		underBash("input hides a status", `if x=$(false) </dev/null; then exit 2; fi`, "redirection"),
		underBash("a trap sees locals", `trap '[ -z "$a" ] || exit 2' EXIT; f() { local a=x; exit 0; }; f`, "EXIT"),
		underBash("and redirections", `trap '! read -r a' EXIT; read -r all; { exit 0; } <<< a`, "EXIT"),
		underBash("braces in a declaration", `export a=x{1,3}; [ "$a" != x3 ]`, "brace"),
		underBash("a value becomes an array", `declare -a a="(x y)"; [ "${a[0]}" != x ]`, "array"),
		underDash("a declaration may be split", `a='x y'; export b=$a`, "split"),
		underBash("git in a file", `git -C hook rev-parse --git-dir`, "no directory"),
		underBash("a program in a file", `hook/x 2>/dev/null; [ $? = 127 ]`, "cannot find"),
		underBash("a slash in PATH", `PATH=/usr/bin/; [ "$(command -v cat)" != /usr/bin/cat ]`, "not known"),
		underBash("a keyword of jq", `jq -n --arg end x '$end' >/dev/null 2>&1`, "jq near"),
		underBash("and a redirected block", `false; { [ $? = 1 ]; } <<< "$(true)"`, "$?"),
		underBash("a setting of unknown value", `FUNCNEST=$(date +1); f() { :; }; g() { f; }; g`, "FUNCNEST"),
		underBash("a bracket that bash miscounts", `a=b; [ "${a/[^]]/c}" = c ]`, "replacement"),
		underBash("another name for /proc", `[ -e /usr/..//proc/./self/fd/9 ] || :`, "process to process"),
		underBash("a comment does not continue", "true # \\\necho on", "syntax"),

		underDash("echo expands", `[ "$(echo 'a\nb' | wc -l)" = 1 ]`, "status 1"),
		underDash(`echo stops at \c`, `[ "$(echo 'a\cb')" = 'a\cb' ]`, `\c`),
		underBash("echo swallows -n", `x=-n; [ -n "$(echo "$x")" ]`, "status 1"),

		underBash("anchors are per line", `! printf 'a\nb\n' | grep -q '^b'`, "status 1"),
		underBash("-v is per line", `! printf 'a\nb\n' | grep -qv a`, "status 1"),
		underBash("echo gives a line", `! echo "" | grep -q '^$'`, "status 1"),
		underBash("printf gives none", `! printf %s "" | grep -q '^$'`, ""),
		underBash("a newline separates patterns", `! echo b | grep -q $'a\nb'`, "status 1"),
		underBash("an empty pattern", `! echo b | grep -q ''`, "status 1"),

		underBash(`\d is d`, `! echo d | grep -qE '\d'`, "read differently"),
		underBash(`[\s] is s`, `! echo s | grep -qE '[\s]'`, "status 1"),
		underBash(`\s is a vertical tab`, `! printf '\v' | grep -q '\s'`, "status 1"),
		underBash(`\<`, `! echo 'a b' | grep -q '\<b'`, "status 1"),
		underBash(`\1`, `! echo aa | grep -qE '(a)\1'`, `\1`),
		underBash("basic +", `! echo a+ | grep -q '^a+$'`, "status 1"),
		underBash(`basic \|`, `! echo b | grep -q 'a\|b'`, "status 1"),
		underBash("-o is longest", `[ "$(echo ab | grep -oE 'a|ab')" = ab ]`, ""),

		underBash("an invalid pattern", `echo a | grep -qE 'b(' || true`, "unmatched"),
		underBash("a pattern like an option", `echo a | grep -q '--force' || true`, "--force"),
		underBash("a leading star", `echo a | grep -qE '*b' || true`, "nothing to repeat"),

		underBash("=~ sees all lines", `[[ ! $'a\nb' =~ a.b ]]`, "status 1"),
		underBash("=~ anchors at the ends", `[[ ! $'a\nb' =~ ^b ]]`, ""),
		underBash("quotes in =~", `[[ ab =~ "a." ]]`, "status 1"),
		underBash("quotes in ==", `[[ ab == "a*" ]]`, "status 1"),
		underBash(`\s in =~`, `[[ 'a b' =~ a\sb ]]`, "status 1"),
		underBash(`\s from a variable`, `re='a\sb'; [[ 'a b' =~ $re ]]`, ""),

		underBash(`locale and \s`, "! echo 'a\u2003b' | grep -q 'a\\sb'", "locale"),
		underBash(`locale and \b`, `echo 'éa' | grep -q '\ba'`, "locale"),
		underBash("locale and -i", "! echo '\u017f' | grep -qi s", "locale"),
		underBash("locale and length", `x=é; [ ${#x} = 1 ]`, "locale"),
		underBash("tr on bytes", `[ "$(echo é | tr é e)" = e ]`, "locale"),
		{name: "a missing locale", line: "bash hook", env: "LC_ALL=xx_XX.UTF-8", reason: "LC_ALL"},

		underBash("-e and an assignment", `set -e; x=$(false); true`, "status 1"),
		underBash("-e and ++", `set -e; n=0; ((n++)); true`, "status 1"),
		underBash("-e and local", `set -e; f() { local x=$(false); }; f`, ""),
		underBash("-e and a condition", `set -e; f() { false; echo on; }; if f; then :; fi`, "prints"),
		underBash("bash drops -e", `set -e; x=$(false; echo on); [ -z "$x" ]`, "status 1"),
		underDash("dash keeps -e", `set -e; x=$(false; echo on); true`, "status 1"),

		underBash("the last status", `[ a = b ] && exit 2`, "status 1"),
		underBash("-u", `set -u; x=$1`, "unset"),
		underBash("SIGPIPE", `set -o pipefail; printf 'a\nb\n' | grep -q a`, "pipe"),

		underBash("jq prints null", `[ -z "$(jq -r .x)" ]`, "status 1"),
		underBash("// replaces false", `[ "$(jq -r '.tool_input.flag // "d"')" = d ]`, ""),
		underBash(`// keeps ""`, `[ "$(jq -r '"" // "d"')" = d ]`, "status 1"),
		underBash("jq -e", `jq -e .x >/dev/null`, "status 1"),
		underBash("indexing a string", `x=$(jq -r '.cwd.x // empty')`, "fails"),
		underBash("arrays span lines", `[ "$(jq .tool_input.edits | wc -l)" = 1 ]`, "status 1"),
		underBash("numbers change", `[ "$(echo 1.0 | jq .)" = 1.0 ]`, "number"),

		underBash("None", `[ -z "$(python3 -c 'import json,sys; print(json.load(sys.stdin).get("x"))')" ]`, "status 1"),
		underBash("True", `[ "$(python3 -c 'print(True)')" = True ]`, ""),
		underBash("a lone surrogate", `echo '{"cwd":"\ud800"}' | { `+extract+`; }`, "surrogate"),
		underBash("the whole program", strings.Replace(extract, `])'`, `]); open("f","w")'`, 1), "open"),

		underBash("input is read once", `a=$(jq .cwd); [ -n "$(jq -r '.x // "d"')" ]`, "status 1"),

		underBash("splitting", `x='a b'; [ $x = 'a b' ]`, "test"),
		underBash("globbing", `x='h*'; [ $x != hook ]`, "file names"),
		underBash("-n alone", `x=; ! [ -n $x ]`, "status 1"),
		underBash("not a number", `[ abc -gt 1 ] || true`, "number"),
		underBash("a number that runs", `x='a[$(echo on >&2)]'; [[ $x -eq 0 ]]`, "number"),

		underBash("trailing newlines", `[ "$(printf 'a\n\n')" = a ]`, ""),
		underBash("NUL", `x=$(echo '"a\u0000"' | jq -r .)`, "not text"),
		underBash("<<< adds a newline", `[ "$(wc -c <<< "a")" = 2 ]`, ""),
		underBash("read eats backslashes", `read x <<< 'a\b'; [ "$x" = 'a\b' ]`, "backslash"),
		underBash("but keeps what follows", `read x <<< 'a\bc'; [ "$x" != abc ]`, "status 1"),
		underBash("read wants a newline", `read -r x`, "status 1"),

		underBash("stages keep assignments", `x=1; echo | { read -r _x; x=2; }; [ $x = 2 ]`, "status 1"),
		underBash("stages keep exit", `true | exit 0; echo on`, "prints"),

		underBash(">> creates", `true >>log`, "writes to log"),
		underBash("a trap on EXIT", `trap 'echo on' EXIT; exit 0`, "prints"),
		underBash("the background", `true &`, "background"),

		{name: "BASH_ENV", line: "bash hook", env: "BASH_ENV=x", reason: "BASH_ENV"},
		{name: "SHELLOPTS", line: "bash hook", env: "SHELLOPTS=xtrace", reason: "SHELLOPTS"},
		{name: "BASHOPTS", line: "bash hook", env: "BASHOPTS=nocasematch", reason: "BASHOPTS"},
		{name: "exported cat", line: "bash -c 'x=$(cat)'", env: "BASH_FUNC_cat%%=() { :; }", reason: "function"},
		{name: "an exported builtin", line: "bash -c true", env: "BASH_FUNC_true%%=() { echo; }", reason: "syntax"},
		{name: "a broken one", line: "bash hook", env: "BASH_FUNC_f%%=() { fi; }", reason: "parsed"},
		{name: "an unused one", line: "bash hook", env: "BASH_FUNC_f%%=() { echo; }"},
		{name: "CDPATH", line: "cd bin", env: "CDPATH=.", file: "bin/x", reason: "CDPATH"},
		{name: "~/.jq", line: "x=$(jq .cwd)", file: ".jq", reason: "~/.jq"},
		{name: "json.py", line: extract, file: "json.py", reason: "json.py"},
		{name: "a package named re", line: extract, file: "re/__init__.py", reason: "hides"},
		{name: "PYTHONINSPECT", line: extract, env: "PYTHONINSPECT=1", reason: "PYTHONINSPECT"},

		{name: "a missing jq", line: "x=$(jq .cwd); true", env: "PATH=/nowhere", reason: "cannot find jq"},
		{name: "no jq, unheard", line: `[ -n "$(jq .cwd 2>/dev/null)" ]`, env: "PATH=/nowhere", reason: "status 1"},
		{name: "shadowed", line: "x=$(jq .cwd)", env: "PATH=bin:" + systemPath, file: "bin/jq", reason: "prints"},
		underBash("shadowed by a link", `PATH=links:$PATH; x=$(grep -c x)`, "usual grep"),
		underBash("shadowed by a function", `jq() { echo on >&2; }; x=$(jq .cwd)`, "prints"),
	}
}

func TestTraps(t *testing.T) {
	for _, c := range traps() {
		t.Run(c.name, func(t *testing.T) {
			l := newLab(t, "jq", "python3")
			l.write("hook", c.hook)
			l.write("links/other", "")
			_ = os.WriteFile(filepath.Join(l.dir, "plain"), []byte("#!/bin/sh\n"), 0o644)
			_ = os.Symlink("/usr/bin/false", filepath.Join(l.dir, "links/grep"))
			if c.file != "" {
				l.write(c.file, "#!/bin/sh\necho on >&2\n")
			}
			if c.env != "" {
				l.env = append(l.env, c.env)
			}
			p := l.confirm(l.spec(bashCall, "/usr/bin/dash", "-c", c.line), c.line+"\n"+c.hook)
			if p.Silent != (c.reason == "") || !strings.Contains(p.String(), c.reason) {
				t.Errorf("got %q, want %q", p, c.reason)
			}
		})
	}
}

func TestLinksAreFollowedAsTheScriptWould(t *testing.T) {
	l := newLab(t, "realpath")
	l.write("dir/inner/file", "")
	for name, target := range map[string]string{
		"deep": "dir/inner", "whole": l.dir + "/deep/", "dir/up": "..", "own": "/proc/self/cwd",
	} {
		if err := os.Symlink(target, l.dir+"/"+name); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range []string{"/", "/..", "deep/..", "whole/file", "dir/up//deep/./new"} {
		if got := l.compare("bash", "realpath "+path, ""); !got.Silent {
			t.Errorf("%s: %s", path, got)
		}
	}
	for _, path := range []string{"own", "own/dir", "deep/file/..", "deep/file/"} {
		if got := l.compare("bash", "realpath "+path, ""); got.Silent {
			t.Errorf("%s is followed", path)
		}
	}
}

func TestALinkToTheProcessItselfIsNotFollowed(t *testing.T) {
	l := newLab(t, "python3", "node", "jq")
	for name, target := range map[string]string{
		"own": "/proc/self/cwd", "in": "/dev/stdin", "fd": "/dev/fd", "all": "/proc", "root": "/",
		"second": "own", "lib.py": "own/x.py", "lib.js": "own/x.js", "loop": "loop",
	} {
		if err := os.Symlink(target, l.dir+"/"+name); err != nil {
			t.Fatal(err)
		}
	}
	l.write("flag", "")
	for _, line := range []string{
		`[ ! -e own/flag ]`, `[ ! -r second/flag ]`, `[ ! -L all/self/fd/9 ]`, `[ ! -e fd/9 ]`,
		`[ ! -e root/proc/self/cwd/flag ]`, `x=$(cat in)`, `read -r x <own/flag`, `cd own`, `. own/flag`,
		`PATH=own:$PATH; cat`, `HOME=own jq -n empty`,
		`python3 -c 'import os; assert not os.path.exists("own/flag")'`,
		`python3 -c 'open("own/flag").read()'`, `python3 -c 'import lib'`,
		`node -e 'fs.existsSync("own/flag")'`, `node -e 'fs.readdirSync("all")'`,
		`node -e 'try { require("./lib") } catch {}'`,
	} {
		l.expect(Predictor{}, line, "process to process")
	}
	l.expect(Predictor{}, `[ -e loop ] || :`, "cannot look at")
	l.expect(Predictor{}, `[ -e "root$PWD/flag" ] && [ ! -e root/missing/flag ]`, "silent")
	l.env = append(l.env, "PWD="+l.dir+"/own")
	l.expect(Predictor{}, `: "$PWD"`, "process to process")
}

func TestAnEditIsSeenAtOnce(t *testing.T) {
	l := newLab(t)
	l.write("hook", "#!/usr/bin/env bash\n. \"$(dirname \"$0\")/lib.sh\"\nguard\n")
	for library, want := range map[string]string{
		"guard() { :; }":            "silent",
		"guard() {\n  echo no\n}":   "./lib.sh:2: prints",
		"guard() {\n  return 2\n}":  "./lib.sh:2: exits with status 2",
		"guard() {\n\n  touch x\n}": "./lib.sh:3: runs touch",
	} {
		l.write("lib.sh", library)
		if got := l.confirm(l.spec(bashCall, "/bin/sh", "-c", "./hook"), library).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	l := newLab(t, "jq")
	for _, script := range []string{
		`while :; do :; done`,
		`f() { f; }; f`,
		`. ./hook`,
		`x=a; while :; do x=$x$x; done`,
		`a=(1); while :; do a+=("${a[@]}"); done`,
		`x=$(cat); y=${x//*a*b/c}`,
		`jq -n '"aaaaaaaa"` + strings.Repeat(" | . + .", 60) + `' >/dev/null`,
		`jq -n '1` + strings.Repeat(" | (., .)", 60) + `' >/dev/null`,
		strings.Repeat("( ", 50000),
	} {
		l.write("hook", script)
		spec := l.spec(strings.Repeat("a", 50000), "/usr/bin/bash", "hook")
		if p := Of(spec); p.Silent || !strings.Contains(p.Reason, " too ") {
			t.Errorf("%.60s: %s", script, p)
		}
	}
}

func TestGit(t *testing.T) {
	questions := []string{
		"branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD",
		"rev-parse --show-toplevel", "-C sub rev-parse --is-inside-work-tree", "rev-parse --git-dir",
	}
	l := newLab(t, "git")
	l.write("sub/file", "")
	for _, step := range []struct {
		command  string
		answered int
	}{
		{"version", 6},
		{"init -qb main", 5},
		{"-c user.name=t -c user.email=t@example.com commit -qm first --allow-empty", 6},
		{"checkout -qb topic/one", 6},
		{"pack-refs --all", 6},
		{"tag topic/one", 3},
		{"checkout -q --detach", 3},
		{"config core.bare true", 0},
	} {
		git := exec.Command("/usr/bin/git", strings.Fields(step.command)...)
		git.Dir, git.Env = l.dir, l.env
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", step.command, output)
		}
		answered := 0
		for _, question := range questions {
			if l.compare("dash", "git "+question+" 2>/dev/null", "").Silent {
				answered++
			}
		}
		// Whether the scratch directory lies outside any repository is known only within one file system.
		if answered != step.answered && step.command != "version" {
			t.Errorf("after git %s, %d questions were answered, want %d", step.command, answered, step.answered)
		}
	}
}

func TestGitNamesItsFolders(t *testing.T) {
	l := newLab(t, "git")
	const setUp = `git init -q main && cd main &&
		git -c user.name=t -c user.email=t@example.com commit -qm first --allow-empty &&
		git worktree add -q ../linked && mkdir sub ../linked/sub &&
		git init -q --separate-git-dir=../apart.git ../apart &&
		mkdir ../alias && ln -s ../main/.git ../alias/.git`
	shell := exec.Command("/usr/bin/dash", "-c", setUp)
	shell.Dir, shell.Env = l.dir, l.env
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%s", output)
	}
	questions := []string{
		"--show-prefix", "--git-dir", "--git-common-dir", "--absolute-git-dir",
		"--path-format=absolute --git-dir", "--path-format=absolute --git-common-dir",
	}
	for dir, want := range map[string]int{
		"main": 6, "main/sub": 4, "linked": 6, "linked/sub": 6, "apart": 1, "alias": 1,
	} {
		answered := 0
		for _, question := range questions {
			if l.compare("dash", "git -C "+dir+" rev-parse "+question, "").Silent {
				answered++
			}
		}
		if answered != want {
			t.Errorf("in %s, %d questions were answered, want %d", dir, answered, want)
		}
	}
}

func TestGitBelowACeiling(t *testing.T) {
	l := newLab(t, "git")
	l.write("sub/file", "")
	if output, err := exec.Command("/usr/bin/git", "init", "-q", l.dir).CombinedOutput(); err != nil {
		t.Fatalf("%s", output)
	}
	for ceiling, known := range map[string]bool{filepath.Dir(l.dir): true, l.dir: false} {
		l.env = append(l.env[:3], "GIT_CEILING_DIRECTORIES="+ceiling)
		if p := l.compare("dash", "git -C sub rev-parse --show-toplevel", ""); p.Silent != known {
			t.Errorf("below %s: %s", ceiling, p)
		}
	}
}
