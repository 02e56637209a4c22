package bourne

import (
	"strings"
	"testing"
)

func TestAgreesWithZsh(t *testing.T) {
	confirm(t, "zsh", []string{
		`repeat 1 probe a; repeat 1 { probe b }; repeat 1 do probe c; done; repeat 1; do probe d; done`,
		`{probe a b}`, `true && {probe a;probe b}`, `{ probe a }`, `{ probe a } always { probe b }`,
		`for d (a b) probe $d; for d (c) { probe $d }; for d in e f; probe $d; for d (g); do probe $d; done`,
		"for d (a b)\n probe $d && probe 1\nfor d in c; { probe $d }",
		"foreach d (a b)\nprobe $d\nend; foreach d (c) probe $d; end",
		`for ((i=0;i<1;i++)) probe a`,
		`if [[ -n a ]] probe a; if (( 1 )) { probe b } else { true }; if (true) probe c`,
		`if [[ -z a ]] { true } elif [[ a == "]]" || -n a ]] { probe a }; true`,
		`while [[ -z $q ]] { q=1; probe a }`,
		`case a { (b|c) true;; a) probe a ;; }`,
		`() { probe $1 } a; function { probe $2 } b c; function f g { probe $1 }; g d; h() { probe e }; h`,
		`=probe a`, `nocorrect noglob - probe a`, `emulate sh -c 'probe a'`,
		`a=(1 "2 3" 4); probe $a "$a" $a[1] ${a[2]} ${a[-1]} $a[@] "${a[@]}" ${a[0]} ${a[1,2]}`,
		`a="probe x"; $=a; ${=a} y; ${(z)a} z; probe $a`,
		`a="probe x"; $=a`, `a=(1 2); probe $a`, `a=(1 2); probe $a[2]`, `a='1 2'; probe $a`,
		`a=/x/y.z; probe $a:h ${a:t} ${a:r} $a:e ${a:h:t} "$a:t"`, `a=/x/y; probe $a:h`,
		`a=/x/y; probe "${a:h}"`,
		`true | cd a; probe`, `echo a | read v; probe $v`, `chdir a; probe`, `cd a/b; cd a/b a; probe`,
		`print -r -- probe a | sh`, `echo 'probe a\nprobe b' | sh`,
		`probe a >! f; probe b >>! f; probe c &>! f; probe d >&! f; probe e >>| f`,
		`: =(probe a)`, `: prob*(e:'probe a':)`, `probe probe(N.)`,
		"for d (a) cat <<E # it's\n{ $(for e (b) probe $d $e)\nE\nprobe c",
		`eval 'repeat 1 probe a'; bash -c 'a=(1 2); probe $a'`,
	})
}

func TestEitherShell(t *testing.T) {
	check(t, files, [][2]string{
		{"echo a >! b", ">/p/!; >/p/b"},
		{"cat (a|b).c d(N) **/e", "</p/a.c </p/b.c </p/d </p/**/e"},
		{"true | cd a; cat b", "</p/b; </p/a/b"},
		{"zsh -c 'cat a(N)'", "</p/a"},
	})
	for _, line := range []string{"for f (*.c(N)) ls $f", "ls ${a,,}"} {
		if script := analyze(t, line); script.Unparsed != nil || script.Plain {
			t.Errorf("%q: unparsed %q, plain %v", line, script.Unparsed, script.Plain)
		}
	}
	for _, line := range []string{"{ls}", "repeat 2 ls", "=ls", "cat =ls", "ls *(e:a:)", "ls $=a", "ls &!"} {
		if analyze(t, line).Plain {
			t.Errorf("%q is plain", line)
		}
	}
}

func TestACommonLineIsReadOnce(t *testing.T) {
	for _, line := range []string{
		`cd web && git add -A && git commit -m "Fix: the build" 2>&1 | tail -5`,
		`for f in *.go; do echo "== $f: $(wc -l <$f)"; done; echo ===; grep 'a$' b | while read l; do echo $l; done`,
	} {
		if _, twice := readOnce(t, line, here, false); twice {
			t.Errorf("%q is read twice", line)
		}
	}
}

func TestLongFormsKeepTheirMeaning(t *testing.T) {
	for _, line := range []string{
		"if a; then b; elif c\nthen d; else e; fi >f; while a; do b & done; until a\ndo b\ndone",
		"for a in b c; do d \"$a\" ${e:-f} 'g;' \\; $((1+(2))); done; for a; do b; done",
		"case $a in b|c) d;; (e) f;& *) ;; esac; [[ a =~ (b|c) && d < e ]] || ! time f 2>&1 |& g",
		"f() { a=(b\n c); }; function g { f; }; g <<-'E' | h <(i) {j,k}\n\t} done\n\tE\nfind . -exec l {} +",
	} {
		var readings [2]string
		for i, zsh := range []bool{false, true} {
			a, _ := readOnce(t, line, here, zsh)
			for _, c := range a.Commands {
				readings[i] += words(c) + "; "
			}
			readings[i] += strings.Join(a.Unparsed, "")
		}
		if readings[0] != readings[1] {
			t.Errorf("%s\nbash: %s\n zsh: %s", line, readings[0], readings[1])
		}
	}
}
