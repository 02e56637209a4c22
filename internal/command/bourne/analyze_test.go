package bourne

import (
	"fmt"
	"slices"
	"testing"

	"hookmux/internal/command"
)

func TestStructure(t *testing.T) {
	check(t, words, [][2]string{
		{"a && b || c; d | e &", "a; b; c; d; e"},
		{"(a; { b; }) # c", "a; b"},
		{"if a; then b; elif c; then d; else e; fi", "a; b; c; d; e"},
		{"case $(a) in x) b;; *) c;; esac", "a; b; c"},
		{"until a; do b; done", "a; b"},
		{"for x in 1 2; do a $x; done", "a 1; a 2"},
		{"for ((i=$(a); i<3; i++)); do b $i; done", "a; b *?"},
		{"x $(a) `b` <(c) >(d)", "a; b; c; x *? *? /dev/fd/63 /dev/fd/63; d"},
		{"[[ -n $(a) ]]; (( $(b) )); : ${x:$(c)} ${y[$(d)]}", "a; b; c; d; : *? *?"},
		{"f() { a \"$1\"; shift; b \"$@\"; }; f 1 2 3", "a 1; shift; b 2 3"},
		{"f() { a; }", ""},
		{"git() { git -C x \"$@\"; }; git push", "git push"},
		{"cat <<E\n$(a)\nE", "a; cat"},
		{"cat <<'E'\n$(a)\nE", "cat"},
		{"cat <<\\E\n$(a)\nE", "cat"},
		{"echo '$(a)' \"\\`b\\`\"", "echo $(a) `b`"},
		{"a\r\nb 1\r\n", "a; b 1"},
		{"trap 'a $x' EXIT; x=1", "trap a $x EXIT; a 1"},
		{"export A=$(a)", "export A; a"},
	})
}

func TestWrappers(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Program != "x" {
			return ""
		}
		return words(c)
	}, [][2]string{
		{"sudo -u root -E A=1 x -f", "sudo>x [-f]"},
		{"sudo -l x", ""},
		{"env -i -u A B=1 /usr/bin/x 1", "env>x 1"},
		{"env -S 'x 1' 2", "env>x 1 2"},
		{"timeout -k 5 --signal=KILL 9 nice -n 5 nohup x", "timeout>nice>nohup>x"},
		{"nice -10 x", "nice>x"},
		{"time -p command -- x", "time>command>x"},
		{"command -v x", ""},
		{"uv run --with a --no-sync x -q", "uv>x [-q]"},
		{"uv add x", ""},
		{"npx -y @scope/x@1.2 a", "npx>x a"},
		{"pnpm --filter web exec x", "pnpm>x"},
		{"python3.12 -u -m x a", "python3.12>x a"},
		{"mise exec node@22 -- x", "mise>x"},
		{"flock /tmp/l -c 'x 1'", "flock>x 1"},
		{"bash -euo pipefail -c 'x \"$1\"' _ a", "bash>x a"},
		{"bash -n -c x", ""},
		{"bash script.sh -c x", ""},
		{"sh <<'E'\nx 1\nE", "sh>x 1"},
		{"cat <<E | sudo bash -s a\nx \\$1\nE", "sudo>bash>x a"},
		{"sh <<< 'x 1'", "sh>x 1"},
		{"printf '%s\\n' 'x 1' 'x 2' | sh", "sh>x 1; sh>x 2"},
		{"echo x | sudo -u a -i", "sudo>x"},
		{"eval x \"'a b'\"", "eval>x a b"},
		{"su - a -c x", "su>x"},
		{"watch -n 5 x -f", "watch>x [-f]"},
		{"echo a b | xargs -n 1 x", "xargs>x a b"},
		{"a | xargs -I % x %.bak", "xargs>x *.bak?"},
		{"find a -name '*.go' -exec x {} \\; -exec x 2 \\;", "find>x a/**/*.go; find>x 2"},
		{"git submodule foreach --recursive 'x 1'", "git>x 1"},
		{"git rebase -x x main", "git>x"},
		{"ssh host x", "ssh>x"},
		{"\\x; 'x'; $(which x)", "x; x; x"},
	})
}

func TestFlags(t *testing.T) {
	check(t, words, [][2]string{
		{"rm a -rf b", "rm [-r -f] a b"},
		{"rm --recur -- -f", "rm [--recursive --] -f"},
		{"git commit -anm x", "git [-a -n -m] commit"},
		{"git commit -mnote -m --no-verify", "git [-m -m] commit"},
		{"git commit -uno --no-veri", "git [-u --no-verify] commit"},
		{"git push --force-w=a --mir --f", "git [--force-with-lease --mirror --f] push"},
		{"git -c a=b --git-dir x --no-pager push", "git [--git-dir --no-pager] push"},
		{"git checkout main --", "git checkout main"},
		{"head -20 -n5 a", "head [-20 -n] a"},
		{"go test -run X -v ./...", "go [-run -v] test ./..."},
		{"kubectl -n prod delete pod", "kubectl [-n] delete pod"},
		{"tar czf a.tgz b", "tar [-c -z -f] b"},
		{"other -ab -j4 -dry-run --k=v", "other [-ab -a -b -j4 -j -dry-run --k]"},
	})
}

func TestExpansion(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Program != "x" {
			return ""
		}
		return words(c)
	}, [][2]string{
		{`x ~ ~/a "~" ./~ ~dev $HOME $PWD $PROJECT_DIR`, "x /home/dev /home/dev/a ~ ./~ /home/dev /home/dev /p /p"},
		{`x $A "a$A" $((1+1))`, "x *? a*? *?"},
		{`mkdir -p a/b && x $_`, "x a/b"},
		{`parallel -j 2 x -f ::: a 'b c'`, "parallel>x [-f] a; parallel>x [-f] b c"},
		{
			`echo a | parallel 'x {}.o; y'; parallel ::: 'x b'; parallel x :::: list`,
			"parallel>x a.o; parallel>x b; parallel>x *?",
		},
		{`fd -e go . a -x x -f; x $(git grep -l a)`, "fd>x [-f] a/**/*?; x **/*?"},
		{`x {1..100}`, "x *?"},
		{`A=1 true; x $A`, "x *?"},
		{`(A=1); A=2 | true; x $A`, "x *?"},
		{`A=1; sh -c 'x $A'`, "sh>x *?"},
		{`export A=1; B=2 sh -c 'x $A $B'`, "sh>x 1 2"},
		{`x ${A:-b} ${A:-}`, "x b *?"},
		{`A=/tmp/a; if c; then A=/tmp/b; fi; x $A`, "x /tmp/*?"},
		{`if c; then A=/; else A=b; fi; x $A`, "x *?"},
		{`A=a; c || { A=b; exit; }; x $A`, "x a"},
		{`A=a; read A; x $A`, "x *?"},
		{
			`x $(mktemp -d) $(mktemp a.XXXX) $(mktemp -p /var/tmp)`,
			"x /tmp/tmp.XXXXXXXXXX a.XXXX /var/tmp/tmp.XXXXXXXXXX",
		},
		{`x $(cd a && pwd) $(git rev-parse --show-toplevel) $(dirname /a/b)`, "x /p/a /p /a"},
		{`find a -name b -o -name c | sort | while IFS= read -r f; do x "$f"; done`, "x a/**/b; x a/**/c"},
	})
}

func TestDirectories(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Program != "x" && c.Program != "git" {
			return ""
		}
		return "in " + c.Dir
	}, [][2]string{
		{"cd a && x; cd ../b; x; cd -; x; cd; x", "in /p/a; in /p/b; in /p/a; in /home/dev"},
		{"(cd a; x); cd b | true; cd c & x", "in /p/a; in /p"},
		{"{ cd a; }; x", "in /p/a"},
		{"pushd /a; x; popd; x", "in /a; in /p"},
		{"cd a || exit; x", "in /p/a"},
		{"cd $A; x; cd /a; x", "in ; in /a"},
		{"if c; then cd a; x; else x; fi; x", "in /p/a; in /p; in "},
		{"git -C /q -C r status; x", "in /q/r; in /p"},
		{"git --git-dir /q/.git status; GIT_DIR=r/.git git status", "in /q; in /p/r"},
		{"env -C a x; sh -c 'cd b'; x", "in /p/a; in /p"},
		{"command cd a; eval cd b; f() { cd c; }; f; x", "in /p/a/b/c"},
	})
}

func TestFiles(t *testing.T) {
	check(t, files, [][2]string{
		{"x <a >b 2>>c &>d 2>&1 >/dev/null", "</p/a >/p/b >/p/c >/p/d"},
		{"{ x; } >a; >b; x $(<c)", ">/p/a; >/p/b; </p/c"},
		{"git -C /q show main:a >b", "</q/a >/p/b"},
		{"cat a/../b - '*' *.[ch]", "</p/b </p/* </p/*.?"},
		{`cat $A "$A/b" a/$A $A.c $A/../d`, "<**/*? <**/b? </p/a/*? <**/*.c? <**/d?"},
		{"cd $A; cat b ../../c", "<**/b? <**/c?"},
		{"grep -A 3 a b; grep -e a b; grep -f a b", "</p/b; </p/b; </p/a </p/b"},
		{"sed -n p a; sed -i.bak s/a/b/ c; sed -i '' -e p d", "</p/a; >/p/c; >/p/d"},
		{"perl -0pi -e s/a/b/ c; awk -i inplace 1 d", ">/p/c; >/p/d"},
		{"cp a.c b.c; cp a b d; cp -t d a", ">/p/b.c </p/a.c; </p/a >/p/d/a </p/b >/p/d/b; </p/a >/p/d/a"},
		{"mv a.c d", ">/p/d </p/a.c >/p/a.c >/p/d/a.c"},
		{"scp -i k a host:b; ln -s /a/b", "</p/a; >/p/b"},
		{"dd if=a of=b; tee -a c", "</p/a >/p/b; >/p/c"},
		{"tar -czf a --exclude b c; tar xf a b", ">/p/a </p/c; </p/a"},
		{"zip -r a b -x c d", ">/p/a </p/b"},
		{"curl -d @a -F f=@b -d c@d -o e https://example.com/f", "</p/a </p/b >/p/e"},
		{"jq --arg a b --rawfile c d . e", "</p/d </p/e"},
		{"find . -delete; find a -name '*.o' ! -name b -delete", ">/p >/p/**/*; >/p/a/**/*.o"},
		{"find . -name a -prune -o -name b -exec rm {} +", ">/p/**/b"},
		{"find . -not \\( -name a -o -name b \\) -name c | xargs cat", "</p/**/c"},
		{"git checkout a; git checkout a b; git checkout -- c; git restore -S d", ">/p/b; >/p/c"},
		{"git checkout a/b.go; git checkout fix/node.js; git checkout v1.2; git checkout -b a up/b.js", ">/p/a/b.go"},
		{"rsync -a a/ b/; docker cp c d:/e; awk -i lib.awk 1 f", "</p/a >/p/b/*; </p/c; </p/f"},
		{"git diff a..b -- c.go ':!d.go'; git rm --cached e", "</p/c.go"},
		{"ls a; test -f a; echo a; stat a; git check-ignore a", ""},
		{"other build a.txt --exclude b.txt 'some text.' https://example.com", "</p/a.txt"},
	})
}

func TestSwitches(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Program != "x" {
			return ""
		}
		var after []string
		for _, s := range c.After {
			after = append(after, "{"+s.Dir+" "+s.Branch+"}")
		}
		return fmt.Sprint(after)
	}, [][2]string{
		{"x; git checkout -b a main && x; (git -C /q switch b); x", "[]; [{/p a}]; [{/p a} {/q b}]"},
		{`git -c k=v switch -c "a/$N"; git checkout -t origin/b; git checkout -; x`, "[{/p a/*} {/p b} {/p -}]"},
		{"git switch a || x; x", "[]; [{/p a}]"},
		{"if c; then git switch a; x; else x; fi; x", "[{/p a}]; []; [{/p a}]"},
		{"git diff --quiet || git switch a; x", "[{/p a}]"},
		{`git checkout a -- b; git checkout a.go; git checkout -p a; git checkout HEAD; x`, "[]"},
		{`git checkout "$B"; git symbolic-ref HEAD refs/heads/a; git stash branch b; x`, "[{/p *} {/p a} {/p b}]"},
	})
}

func TestFedBy(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Program != "x" {
			return ""
		}
		return "by " + programs(c.FedBy)
	}, [][2]string{
		{"a | b | x; x", "by a,b; by "},
		{"a | { b | sudo x; }", "by a,b"},
		{"x < <(a); x <<< $(b); c | x < f", "by a; by b; by "},
		{"a | tee >(x)", "by a,tee"},
	})
}

func TestExecutes(t *testing.T) {
	check(t, func(c *command.Command) string { return programs(c.Executes) }, [][2]string{
		{"a | tee f | sudo bash -", "a,tee"},
		{`sh -c "$(a)"; eval "$(b)"; bash <(c); . <(d); sh < <(e); $(f)`, "a; b; c; d; e; f"},
		{`s=$(a); echo "$s" | sh; eval "$s"`, "a,echo; a"},
		{`sh -c "set -e; $(a)"`, "a"},
		{`a | source /dev/stdin`, "a"},
		{`a | sh -c cat; a | bash f.sh; a | sh -n; sh -c "echo $(a)"; sh f.sh "$(a)"`, ""},
	})
}

func TestUnparsed(t *testing.T) {
	for line, want := range map[string][]string{
		"a\nb 'c":        {"a\nb 'c"},
		"a; sh -c 'b ('": {"b ("},
		"a 'b ('":        nil,
	} {
		script := analyze(t, line)
		if !slices.Equal(script.Unparsed, want) || script.Commands[0].Program != "a" {
			t.Errorf("%q: unparsed %q, commands %s", line, script.Unparsed, programs(script.Commands))
		}
	}
}

func TestPlain(t *testing.T) {
	for _, line := range []string{
		"git log --oneline | head -5", "git status && git diff 2>&1 >/dev/null", "ls ~/a *.go {b,c}",
		"head <a",
		"sed -n 1,5p a", "awk '{print $1}' a", "find . -name a", "grep -o a b", "cd a; ls",
		"cat <<E\na\nE",
	} {
		if !analyze(t, line).Plain {
			t.Errorf("%q is not plain", line)
		}
	}
	for _, line := range []string{
		"git diff $(a)", "git diff $A", "git diff > a", "sudo git status", "./git status",
		"A=1 git status", "A=1; ls",
		"git -c a=b status", "git -C a status", "git diff --output=a", "git diff --outp a",
		"git diff --ext-diff",
		"git fetch --upload-pack=a", "git grep -Oa b", "ls &", "(ls)", "f() { ls; }", "ls 'a",
		"cat <(ls)", "time ls",
		"sort -o a", "uniq a b", "ls; ls $_", "parallel ls ::: a", "sed -i p a", "sed 'w a' b",
		"awk 'BEGIN{system(\"a\")}'", "find . -delete", "find . -exec ls \\;",
		"find . -fprint a", "rg --pre a b", "go test -exec a", "other --output a", "ls ${A:-b}",
		"ls $TMPDIR",
		"cat <<E\n$A\nE", "head </dev/tcp/a/1", "printf -v PATH a", "ls @(a)", "ls >&a", "ls <$A",
		"ls {A}>/dev/null",
	} {
		if analyze(t, line).Plain {
			t.Errorf("%q is plain", line)
		}
	}
}
