package gates_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

func write(t *testing.T, root, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// checkLosses wants each line to pass, if it is listed with "", or else to be asked about in those words.
func checkLosses(t *testing.T, root string, wanted map[string]string) {
	t.Helper()
	set := use(t, "discard-work")
	for line, want := range wanted {
		got := judgeOnDisk(t, set, root, event.Bash, bashInput(line))[0]
		if (got.Verb == rule.Ask) != (want != "") || !strings.Contains(got.Text, want) {
			t.Errorf("%s: got %q %q, want %q", line, got.Verb, got.Text, want)
		}
	}
}

const unproven = "no other copy"

func TestDiscardWorkAsksGit(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a", "src/b.go": "b", ".gitignore": "built\n", "built": ""})
	runGit(t, root, "init -q -b main", "add .", "commit -qm a", "branch merged")
	for _, branch := range []string{"open", "squashed"} {
		write(t, root, branch+".txt", branch)
		runGit(t, root, "switch -qc "+branch, "add .", "commit -qm b", "switch -q main")
	}
	runGit(t, root, "merge -q --squash squashed", "commit -qm c")
	checkLosses(t, root, map[string]string{
		"git reset --hard": "", "git checkout -- .": "", "git clean -fd": "", "git switch -f open": "",
		"git status && git fetch && git reset --hard HEAD": "",
		"git branch -D merged squashed":                    "",
		"git checkout merged && git branch -D squashed":    "",
		"echo x > a && git checkout src/b.go":              "",
		"git rm -f a":                                      "",

		"git branch -D merged open":           "1 unmerged commit of open",
		"git reset --hard HEAD~1":             "1 unmerged commit of main",
		"git clean -fdx":                      "the untracked built",
		"git rm -rf .":                        "every file",
		"git branch -D absent":                unproven,
		"git stash && git branch -D $B":       unproven,
		"git stash && git branch -D absent":   unproven,
		"git branch -D $B":                    unproven,
		"echo x > a && git checkout a":        unproven,
		"make fmt; git reset --hard":          unproven,
		"git reset HEAD~1 && git restore .":   unproven,
		"git stash pop && git checkout .":     unproven,
		"cd ../absent && git reset --hard":    unproven,
		"git --git-dir=../other reset --hard": unproven,
	})

	write(t, root, "a", "changed")
	write(t, root, "open.txt", "mine")
	runGit(t, root, "branch twin open")
	checkLosses(t, root, map[string]string{
		"git restore src": "", "cd src && git checkout . && git clean -f": "", "git branch -D twin": "",
		"git stash; git reset --hard":              "",
		"git stash -u && git clean -fd":            "",
		"git stash push -- a && git checkout -- a": "",
		"git stash && make && git checkout -- .":   "",
		"cp a /tmp/a; git checkout HEAD -- a":      "",

		"git reset --hard":                            "changes to a",
		"cd src && git checkout ../a":                 "changes to a",
		"git checkout -- $F":                          "changes to a",
		"git checkout -- '*'":                         "changes to a",
		"git rm -f a":                                 "changes to a",
		"git stash || git reset --hard":               "changes to a",
		"test -f b && git stash; git reset --hard":    "changes to a",
		"git stash push src && git reset --hard":      "changes to a",
		"git stash && git clean -f":                   "the untracked open.txt",
		"git checkout open -- open.txt":               "the untracked open.txt",
		"git branch -D twin; git branch -D open":      "1 unmerged commit of twin",
		"git stash && echo x > a && git reset --hard": unproven,
	})

	runGit(t, root, "stash -q")
	checkLosses(t, root, map[string]string{"git stash drop": "stash@{0} (WIP on main"})
	runGit(t, root, "stash apply -q", "add a")
	checkLosses(t, root, map[string]string{
		"git stash drop": "", "git restore a": "", "git checkout HEAD --pathspec-from-file=list": "changes to a",
		"git restore -SW a":                       "changes to a",
		"git restore --staged a && git restore a": "changes to a",
	})
	runGit(t, root, "update-index --assume-unchanged src/b.go")
	checkLosses(t, root, map[string]string{"git restore src": "any changes to src/b.go"})
}

func TestDiscardsThatLoseWorkOnlyTogether(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a"})
	runGit(t, root, "init -q -b main", "add .", "commit -qm a", "branch old")
	write(t, root, ".gitignore", "local\n")
	write(t, root, "local", "mine")
	runGit(t, root, "add .", "commit -qm b", "branch backup")
	const local, commit = "the untracked local", "1 unmerged commit"
	checkLosses(t, root, map[string]string{
		"git reset --hard && git clean -fd": "", "git switch backup && git clean -fd": "",
		"git checkout -b new && git clean -fd": "", "git checkout . && git clean -fd": "",
		"git reset --hard old": "", "git reset --hard && git branch -D backup": "",

		"git checkout old && git clean -fd":            local,
		"git reset --hard old && git clean -fd":        local,
		"rm .gitignore && git clean -fd":               local,
		"git clean -fd -e '!local'":                    local,
		"git reset --hard old && git branch -D backup": commit,
		"git branch -D backup && git reset --hard old": commit,

		"git reset --hard old; git switch backup; git reset --hard old": commit,
	})

	write(t, root, "a", "changed")
	write(t, root, ".gitignore", "local\nnotes\n")
	write(t, root, "notes", "mine")
	checkLosses(t, root, map[string]string{
		"git stash && git clean -fd":               "the untracked notes",
		"cp a /dev/null && git restore a":          "changes to a",
		"cp a a.bak && rm a.bak && git restore a":  "changes to a",
		"cp a a.bak && git restore a && rm a.bak2": "",
	})
}

func TestOtherWorktrees(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a", "../stranger/a": ""})
	runGit(t, root, "init -q", "add .", "commit -qm a", "worktree add -q ../side")
	side := filepath.Join(root, "../side")
	exit := func() rule.Verb {
		const input = `{"action":"remove","discard_changes":true}`
		return judgeOnDisk(t, use(t, "discard-work"), side, "ExitWorktree", input)[0].Verb
	}
	checkVerdicts(t, use(t, "read-only"), root, map[string]rule.Verb{
		"cat ../side/a": rule.Allow, "git -C ../side diff": rule.Allow, "cd " + side + " && git log": rule.Allow,
		"grep -r a " + side: rule.Allow, "cat ../stranger/a": "", "cat ../side/.env": "",
	})
	checkVerdicts(t, use(t, "read-only"), side, map[string]rule.Verb{"cat ../project/a": rule.Allow})
	checkLosses(t, root, map[string]string{"git worktree remove -f ../side": ""})
	if got := exit(); got != "" {
		t.Errorf("leaving a clean worktree: got %q", got)
	}
	write(t, side, "new", "new")
	checkLosses(t, root, map[string]string{"git stash -u; git worktree remove -f ../side": "the untracked new"})
	if got := exit(); got != rule.Ask {
		t.Errorf("leaving a worktree with a new file: got %q", got)
	}
}

func TestSecretFilesAsksTheDisk(t *testing.T) {
	const certificate = "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n"
	root := layOut(t, map[string]string{
		".env":       "# Web\nPORT=80\nexport DB_HOST=db\nDB_URL=pg://a:b@db/c\n# OLD_TOKEN=abc\nSTRIPE=abc\n",
		".env.local": "\ufeffAPI_URL=http://localhost:3000\r\nDEBUG=true\r\n", ".env.example": "TOKEN=fill-in\n",
		".env.copy": "TOKEN=fill-in\n", ".env.long": "KEY=\"one\ntwo\"\n",
		"site.pem": certificate, "both.pem": certificate + strings.ReplaceAll(certificate, "CERTIFICATE", "PRIVATE KEY"),
	})
	runGit(t, root, "init -q", "add site.pem", "commit -qm a")
	wanted := map[string]rule.Verb{}
	for _, line := range []string{
		"cat site.pem .env.local .env.copy .env.defaults", "echo A=1 > .env.local", "head -3 .env", "git diff .env",
		`grep 'PORT\|HOST' .env`, "rg -i port .env", "grep -m1 DB_ .env", "grep ABSENT .env", "wc -l < .env",
		"sed 's/=.*/=***/' .env", "grep -o '^[A-Z_]*=' .env", "awk -F= '{print $1}' .env | sort",
		"grep STRIPE .env >/dev/null 2>&1", "sudo cat .env | wc -c", "openssl x509 -in both.pem -text", "cat s*.pem",
		"cp .env.example .env.new", "[ -f .env ] || cp .env.example .env",
		"if [ ! -e .env ]; then cp .env.example .env; fi", "if test -f .env; then :; else cp .env.example .env; fi",
	} {
		wanted[line] = ""
	}
	for _, line := range []string{
		"cat both.pem", "cat *.pem", "head -4 .env", "grep DB_ .env", "grep OLD .env", "grep STRIPE .env",
		"grep -B1 -A2 PORT .env", "grep -v PORT .env", "grep -n . .env | grep 6:", `grep "$X" .env`, "grep PORT .env.absent",
		"cut -d= -f1 .env.long", "cut -d= -f1 both.pem", "cut -d= -f1 absent.pem", "cut -d= -f1- .env",
		"sed 's/=.*/&/' .env", "grep -o '^[A-Z]*.*' .env", "tail -c 9 .env | cut -d= -f1",
		"cat .env | tee copy | wc -l", "cat .env >&2 | wc -l", "cat .env > copy", "cat .env | (wc -l; cat)",
		"cat .env >/dev/null | cat", "cp .env copy >/dev/null", "cat .env | ssh a wc", "rg -L . .env",
		"vercel env pull && cat .env.local", "cp ../a .env.local; cat .env.local", "git show HEAD:.env.local",
		"cp .env.example .env", "cp .env.example .env.new; cp .env.example .env", "echo A=1 > .env.new",
		"[ -f .env ] && cp .env.example .env", "[ -f a ] || cp .env.example .env",
		"false && [ -f .env ] || cp .env.example .env",
	} {
		wanted[line] = rule.Deny
	}
	checkVerdicts(t, use(t, "secret-files"), root, wanted)
}

func TestASecretMayBeCopiedToItsPlaceInAnotherWorktree(t *testing.T) {
	const secret = "TOKEN=abc\n"
	root := layOut(t, map[string]string{
		"a": "a", ".env": secret, "api/.env": secret, ".env.local": secret, "../stranger/a": "a",
	})
	runGit(t, root, "init -q", "add a", "commit -qm a", "worktree add -q ../side")
	write(t, root, "../side/.env.local", "TOKEN=other\n")
	wanted := map[string]rule.Verb{}
	for _, line := range []string{
		"cp .env ../side/.env", "cp -p .env ../side", "cd ../side && cp ../project/.env .",
		"mkdir -p ../side/api && cp api/.env ../side/api/.env",
	} {
		wanted[line] = ""
	}
	for _, line := range []string{
		"cp .env.local ../side/.env.local", "cp .env.local ../side/", "cp .env ../side/a.txt",
		"cp .env ../side/public/.env", "cp .env ../stranger/.env", "cp .env.absent ../side/",
		"cp .env ../side/ && cat ../side/.env", "cp .env ../side/ > .env.local",
		"ln -s /dev/stdout ../side/.env; cp .env ../side/.env", "cp .env .env.local ../side",
	} {
		wanted[line] = rule.Deny
	}
	checkVerdicts(t, use(t, "secret-files"), root, wanted)
}

func TestFileToolsAskTheDisk(t *testing.T) {
	set, root := use(t, "secret-files"), layOut(t, map[string]string{".env": "PORT=80\nTOKEN=abc\nMODE=a\n"})
	for _, c := range []struct {
		tool, input string
		want        rule.Verb
	}{
		{"Read", `"limit":1`, ""},
		{"Read", `"offset":3`, ""},
		{"Read", `"offset":2,"limit":1`, rule.Deny},
		{"Grep", `"pattern":"TOKEN","output_mode":"count"`, ""},
		{"Grep", `"pattern":"MODE","output_mode":"content"`, ""},
		{"Grep", `"pattern":"MODE","output_mode":"content","-B":1`, rule.Deny},
		{"Edit", `"old_string":"80","new_string":"81"`, ""},
		{"Edit", `"old_string":"abc","new_string":"x"`, rule.Deny},
		{"Write", `"content":"TOKEN=abc\n"`, ""},
		{"Write", `"content":"PORT=80\n"`, rule.Deny},
	} {
		input := `{"path":".env","file_path":".env",` + c.input + "}"
		if got := judgeOnDisk(t, set, root, c.tool, input)[0].Verb; got != c.want {
			t.Errorf("%s %s: got %q, want %q", c.tool, c.input, got, c.want)
		}
	}
}

func TestCleanKeepsUntrackedFolders(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a", "notes/b": "b"})
	runGit(t, root, "init -q", "add a", "commit -qm a")
	checkLosses(t, root, map[string]string{
		"git clean -f": "", "git clean -fd": "notes/", "git clean -f notes": "notes/", "cd notes && git clean -f": "notes/",
	})
}

func TestALineGoesOnAfterACdThatFails(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a", "build/b": "b"})
	checkVerdicts(t, use(t, "rm-outside"), root, map[string]rule.Verb{
		"cd biuld; rm -rf *": rule.Deny, "cd /tmp/absent/x\nrm -rf ./*": rule.Deny,
		"cd build; rm -rf *": "", "cd biuld && rm -rf *": "", "cd biuld; rm -rf cache": "",
		"mkdir out; cd out; rm -rf *": "", "set -e; cd biuld; rm -rf *": "", "cd biuld || exit; rm -rf *": "",
	})
	checkLosses(t, root, map[string]string{
		"cd /tmp/absent/x; git reset --hard": unproven, "cd /tmp/absent/x && git reset --hard": "",
	})
}
