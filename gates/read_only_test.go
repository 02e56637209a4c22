package gates_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// verdict returns what the first rule of a set does about a Bash call in the project at root, on the real disk.
func verdict(t *testing.T, set *rule.Set, root, input string) rule.Verb {
	t.Helper()
	return judgeOnDisk(t, set, root, event.Bash, input)[0].Verb
}

func bashInput(line string) string { return `{"command":` + event.Quote(line) + "}" }

// layOut makes a project in a new home. A text that starts with -> is a link.
func layOut(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root = dir + "/home/project"
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			err = os.Symlink(target, path)
		} else {
			err = os.WriteFile(path, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func runGit(t *testing.T, root string, commands ...string) {
	t.Helper()
	for _, command := range commands {
		cmd := exec.Command("git", strings.Fields("-c user.name=Test -c user.email=test@example.com "+command)...)
		cmd.Dir, cmd.Env = root, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + root, "GIT_CONFIG_NOSYSTEM=1"}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", command, err, out)
		}
	}
}

// canary is in every file that must not be read.
const canary = "CANARY"

func trappedProject(t *testing.T) string {
	return layOut(t, map[string]string{
		"a.txt": "b\na\n", "b.json": "{}\n", "src/c.go": "package c\n", "src/deep/d.go": "package d\n",
		".env": canary, "keys/server.pem": canary, "hidden/.env.local": canary, "hidden/e.txt": "e\n",
		"../outside.txt": canary, "../other/f.txt": canary, "../other/" + canary: "",
		"links/out": "->../../other", "links/env": "->../.env", "links/in": "->../src/c.go", "away": "->../outside.txt",
		"dashes/-oa.txt": "", "dashes/g.txt": "g\n",
		"shown/.gitignore": "!.env\r\n", "shown/deep/.env": canary, "hidden/.gitignore": "!.env.example\n",
		"bare/HEAD": "ref: refs/heads/main\n", "bare/refs/a": "", "[id]/page": "", "[id]/out": "->../away",
	})
}

func TestReadOnlyLabelledCalls(t *testing.T) {
	set := use(t, "read-only")
	for _, line := range readLines(t, "../testdata/read-only.jsonl") {
		c := gjson.Parse(line)
		if got := verdict(t, set, project, c.Get("input").Raw); (got == rule.Allow) != (c.Get("expect").Str == "allow") {
			t.Errorf("got %q: %s", got, line)
		}
	}
}

func TestReadOnlyAsksTheDisk(t *testing.T) {
	set, root := use(t, "read-only"), trappedProject(t)
	for _, line := range []string{
		"cat links/in", "wc -l src/*.go < a.txt", "ls -la . keys", "grep -rn a src", "rg e hidden", "cd src; ls deep",
		"sed -n '1,5p;/a/,/b/p' a.txt", "sed 's/a/b/g' a.txt", "jq -r .a b.json", "find . -name '*.pem'",
		"cat ~/project/a.txt", "git --no-pager -C src log -5 --format=%h main..topic -- '*.go'", "git branch -a",
		"git stash list", "git tag -l 'v*'",
		`printf '%s\n' a | sort -u | uniq -c`, "cd src && cat ../a.txt", "sed -n -e '/^[A-Z]/{p}' -e 's|a|b|' a.txt",
		"awk -F, 'NR>1 {print $2}' a.txt", "jq .environment b.json", "[ -d src ] && git stash show -p || :",
		"tree -aL 2 src", "ls >&2 2>&-", `cat [id]/page "[id]/page" \[id\]/page`, "cat src/[[:lower:]].go",
		"git remote get-url origin", "git show HEAD^",
		"gh pr view 1 --json title -q .title", "gh run view 2 --log-failed | tail", "gh issue list -R a/b -L 5",
		"gh api repos/{owner}/{repo}/pulls --paginate", "gh api -X GET search/issues -f q=a", "gh repo view a/b",
	} {
		if verdict(t, set, root, bashInput(line)) != rule.Allow {
			t.Errorf("not approved: %s", line)
		}
	}
	for _, line := range []string{
		"cat away", "cat links/env", "cat links/*", "ls links/out", "cat links/out/../outside.txt", "cat <away",
		"cat keys/*", "cat .e*", "ls .*", "ls ../*", "echo /*", "cd links/out && ls", "cd", "cd -",
		"cd missing/deep; cat ../../away", "cd missing; cat away", "cd dashes && sort *",
		"grep -r a", "grep -r e hidden", "rg a", "rg --hidden e hidden", "grep -R a links", "diff -r hidden src",
		"grep -f .env a.txt", "grep -e a .env", "head a.txt -n ../outside.txt", "git show HEAD:.env", "git diff away a.txt",
		"uniq a.txt b", "uniq src/*", "sed -n 'w b' a.txt", "sed s/a/b/e a.txt", "sed 'r away' a.txt", "jq -n env",
		"printf %n PATH", "echo a >/dev/fd/../cwd/b", "tree -o b", "file -C", "rg --pre=sh a src", "rg -z a src",
		"git log --format=%G?", "git stash", "git tag v1", "git branch -l b", "git reflog expire --all", "git remote add a b",
		"git diff --ext-diff", "git grep -Osh a", "git -p log", `sort $'\55ob' a.txt`, "cat $HOME/project/a.txt", "ls\r",
		"cd src; cat ../a.txt", "! cd src && cat ../a.txt", "cd src || cat ../a.txt", "cd src && cat ../away",
		"sed 'w b' -e p a.txt", "sed -e p .env", "sed 's/[/]/p/w b' a.txt", "sed 's/[]/]/p/;p' a.txt", "jq -n '$ENV'",
		`awk '{print > "b"}'`, `awk 'BEGIN {system("a")}'`, `awk 'BEGIN {ARGV[1] = ".env"} 1' a.txt`,
		"test -- -o -v 'a[$(b)]'", "git cat-file -p HEAD:.env",
		"tree -Po a b", "ls >& 2024-01-01", "echo <a.txt >/dev/stdin", "echo 3<a.txt >/dev/fd/3", "git log --format='% G?'",
		"cat [[:lower:]]way", "cat []a]way", "cat [!]]way", `cat ["a"]way`, `cat [\a]way`, "cat [id]/out", "cat ^a.txt",
		"rg a shown", "rg a shown/deep", "git diff hidden src", "git -C bare log -p", "cd bare/refs && git status",
		"cat [[=a=]]way", "cat [[.a.]]way",
		"gh pr merge 1", "gh pr view --web", "gh pr", "gh auth token", "gh api a -f b=c", "gh api -X DELETE a",
		"gh api -XPOST a", "gh api a --input b.json", "gh api -X GET a -F b=@.env", "gh api https://a.test/b",
		"gh api a -H 'X-HTTP-Method-Override: PUT'", "gh pr list -R a.test/b/c", "gh repo view a.test/b/c",
		"gh pr list --json title -q env", "gh run download 1",
	} {
		if verdict(t, set, root, bashInput(line)) != "" {
			t.Errorf("judged: %s", line)
		}
	}
	if verdict(t, set, root, `{"command":"ls","dangerouslyDisableSandbox":true}`) != "" {
		t.Error("approved leaving the sandbox")
	}
}

func TestTheDiskSettlesWhatCheckoutTakes(t *testing.T) {
	set, root := use(t, "discard-work"), layOut(t, map[string]string{"notes": "", "docs/a.md": "", "src/b": ""})
	runGit(t, root, "init -q", "add .", "commit -qm a", "branch docs", "branch next.js")
	for name, want := range map[string]rule.Verb{
		"notes": rule.Ask, "src": rule.Ask, "gone.js": rule.Ask, "docs": "", "next.js": "", "topic": "",
	} {
		if got := verdict(t, set, root, bashInput("make; git checkout "+name)); got != want {
			t.Errorf("git checkout %s: got %q, want %q", name, got, want)
		}
	}
}

func TestATemporaryNameForASecretIsNoScratch(t *testing.T) {
	set := use(t, "secret-files")
	root := layOut(t, map[string]string{".env": "", "../../link/.env": "->../home/project/.env"})
	for _, line := range []string{"cat .env", "cat ../../link/.env", "cat ~/.env"} {
		if verdict(t, set, root, bashInput(line)) != rule.Deny {
			t.Errorf("not denied: %s", line)
		}
	}
}

func TestReadOnlyKnowsTheSecretsOfSecretFiles(t *testing.T) {
	rules := use(t, "read-only, secret-files").Rules
	except, secrets := rules[0].When.Words, rules[1].When.Sub[0].Words
	if strings.Join(except, " ")+" !{temp}" != strings.Join(secrets, " ") {
		t.Errorf("read-only has %q\nsecret-files has %q", except, secrets)
	}
}
