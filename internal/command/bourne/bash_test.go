package bourne

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookmux/internal/command"
)

// probe is a stand-in program that reports its directory and its arguments.
const probe = `#!/bin/sh
line=$PWD
for arg; do line="$line <$arg>"; done
printf '%s\n' "$line" >&3
`

// confirm runs harmless lines in a real shell, and checks that the reading for
// that shell has every call of probe, and that Analyze has them all.
func confirm(t *testing.T, shell string, lines []string) {
	program, err := exec.LookPath(shell)
	if err != nil {
		t.Skip(shell + " is not installed")
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.MkdirAll(dir+"/a/b", 0o700)
	}
	if err == nil {
		err = os.WriteFile(dir+"/probe", []byte(probe), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		cmd := exec.Command(program, "-c", "exec 3>&1 >/dev/null\n"+line)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + dir + ":/usr/bin:/bin", "HOME=" + dir + "/a"}
		want, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		at := command.Place{Dir: dir, Home: dir + "/a"}
		script, err := command.Analyze(line, command.Bash, at, readers)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		alone, _ := readOnce(t, line, at, shell == "zsh")
		if got := probeCalls(alone); got != string(want) {
			t.Errorf("%s\nanalysis: %s%8s: %s", line, got, shell, want)
		}
		for call := range strings.Lines(string(want)) {
			if !strings.Contains(probeCalls(script), call) {
				t.Errorf("%s\nAnalyze lacks %s", line, call)
			}
		}
	}
}

func probeCalls(script *command.Line) string {
	var calls strings.Builder
	for _, c := range script.Commands {
		if c.Program == "probe" {
			calls.WriteString(c.Dir)
			for _, arg := range c.Args {
				calls.WriteString(" <" + arg.Text + ">")
			}
			calls.WriteByte('\n')
		}
	}
	return calls.String()
}

func TestAgreesWithBash(t *testing.T) {
	confirm(t, "bash", []string{
		`probe a\ b "c\"\d\$" 'e\' $'f\tg\x41\'' "" ''x \~ ~ ~/x "~" x~ \\`,
		`probe a{b,c{d,e}}f {1..3} {a..c} {x} {} "{a,b}" {a,"b c"} {,a} \{a,b}`,
		`a='1  2'; b=; probe $a "$a" x$a"y" $b "$b" ${b:-d} ${a:+e} "${a}s"`,
		`a=x/y.tar.gz; probe ${a%.*} ${a%%.*} ${a#*.} ${a##*.} ${a#x/} ${a/a/b} ${a//./_}`,
		`a=(1 "2 3"); a+=(4); s=a; s+=b; probe "${a[@]}" ${a[@]} "${a[1]}" $a $s "${a[*]}"`,
		`a=~/x; b="~"; probe $a $b $PWD; HOME=/x probe ~; HOME=/y; probe ~`,
		`set -- 1 "2 3" 4; shift; probe "$@" $1 "$*"; for x; do probe "$x"; done`,
		`f() { probe "$@" "$2"; cd a; }; f; probe`,
		`a=1; f() { local a=2; probe $a; }; f; probe $a`,
		`cd a; probe; (cd b; probe); cd b | cat; probe; cd -; probe; cd; probe; pushd b; probe; popd; probe`,
		`probe "$(echo a; echo b)" $(printf '%s-' a b) $(basename a/b.c .c) $(dirname a/b) "$(cd a && pwd)"`,
		"probe `echo a \\`echo b\\``",
		"a=1; probe \"$(cat <<E\n$a \\$a \"b\" \\x\nE\n)\" \"$(cat <<'E'\n$a \\$a\nE\n)\"",
		"cat <<'E'\n$(probe no)\nE\ncat <<E\n$(probe yes)\nE",
		"probe a \\\n b # c \\\nprobe d#e",
		"true \\\r\nprobe a",
		"sh <<E\nprobe 1\ncd a\nprobe 2\nE\nprobe 3",
		`a=1; export b=2; c=3 bash -c 'probe "$0" $1 $b $c' x y; eval "probe \$a" "'b c'"`,
		`env -u X A=1 nice -n 1 nohup probe a; command probe b; time probe c; exec probe d`,
		`echo a b | xargs probe c; printf '%s\n' a 'b c' | xargs -I % probe x%; echo 'probe d' | sh`,
		`printf 'a\nb c\n' | while read -r l; do probe "$l"; done`,
		`trap 'probe $a' EXIT; a=1; probe 0`,
	})
}

func TestWordsAgreeWithBash(t *testing.T) {
	pieces := []string{
		"a", " ", "/", "=", ",", `\ `, `\\`, `\"`, `''`, `'$v '`, `""`, `"$v"`, `"\a"`, "${v}",
		"${e}", `"${e}"`, "{x,y}", "{1..2}",
		`"${l[@]}"`, "${l[@]}", "$(echo p q)", `"$(echo p q)"`, "${e:-z}", `$'\x41'`,
	}
	word := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6)
	var calls []string
	for seed := range 100 {
		calls = append(calls, "probe "+strings.Join(word.Example(seed), ""))
	}
	var lines []string
	for batch := range slices.Chunk(calls, 10) {
		lines = append(lines, "v=' 1 2'; e=; l=(m 'n o')\n"+strings.Join(batch, "\n"))
	}
	confirm(t, "bash", lines)
}
