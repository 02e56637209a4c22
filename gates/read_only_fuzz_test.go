package gates_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookmux/internal/rules/rule"
)

var fuzzLines = flag.Int("read-only.lines", 600, "how many lines to try on read-only")

// The parts of the lines. No path leads out of the test's own directory, and the
// only program that a line can start besides the readers is a stand-in, spy.
const (
	readerNames  = "ls cat head tail wc sort uniq cut tr nl tac diff cmp sed jq grep rg find stat du file git awk od"
	linePrograms = readerNames + " cd echo printf pwd test spy ./spy =spy {spy} git·log git·diff git·show git·status " +
		"git·branch git·tag git·grep git·blame git·stash git·reflog git·remote git·-C·src·log sed·-n grep·-r find·. " +
		"sed·-e git·cat-file·-p git·for-each-ref git·stash·show cd·src·&&·cat cd·links/out·&&·cat"
	lineFlags = "-a -b -c -d -e -f -i -l -n -o -p -r -s -t -u -v -w -z -A -C -D -E -L -O -R -S -T -1 -5 -- - -ob -no " +
		"--list --all --stat --hidden --color --output=b --outp=b --out --format=%h --format=%G? --pre=spy " +
		"--compress-program=spy --files0-from=a.txt --ext-diff --no-index --include=.env --in-place -Ospy " +
		"-name -type -newer -print -printf -fprint -delete -exec ; \\; {} + ! -follow"
	lineWords = "a.txt b.json src src/c.go src/* src/deep * */* .* ?.txt [ab].* **/* . .. ../project src/.. " +
		"~ ~/project away links links/* links/in links/env links/out links/out/.. links/out/f.txt " +
		"../outside.txt .env .e* '.e*' keys " +
		"keys/* hidden dashes dashes/* missing new HEAD HEAD:a.txt main 1 2 a f p 1p 'w·b' 'e·spy' 'r·away' s/a/b/ " +
		`s/a/spy/e s/a/b/w·b %s %n PATH env '' "" \ {a.txt,away} {-o,b} $'\55ob' $A ${A:=b} $(spy) ` + "`spy` " +
		`'{print}' 'NR>1' '{print>"b"}' '{print|"spy"}' '{system("spy")}' '{getline<"away";print}' 'a[$(spy)]' ` +
		`'s|a|b|' 's|a|b|w·b' '/[a]/p' 's/[/]/p/w·b' '1{p}' ../a.txt ../away ` +
		`'$(spy)' "$(spy)" <(spy) *(e:spy:) $((A=1)) # \# <a.txt <away >b >>b >|b >!b <>b >&b 2>&1 >/dev/null &>b`
	lineJoints = "; && || | |& & \n \\\n #\n"
)

func randomLine(r *rand.Rand) string {
	pick := func(list string) string {
		parts := strings.Split(list, " ")
		return strings.ReplaceAll(parts[r.IntN(len(parts))], "·", " ")
	}
	var words []string
	for {
		words = append(words, pick(linePrograms))
		for range r.IntN(4) {
			words = append(words, pick([]string{lineFlags, lineWords, lineWords}[r.IntN(3)]))
		}
		if r.IntN(3) > 0 {
			return strings.Join(words, " ")
		}
		words = append(words, pick(lineJoints))
	}
}

// sandboxPath makes the only directory on a line's PATH. It has the readers, and
// stand-ins that leave a file when they are started.
func sandboxPath(t *testing.T, root string) string {
	bin := t.TempDir()
	for name := range strings.FieldsSeq(readerNames) {
		if program, err := exec.LookPath(name); err == nil {
			if err := os.Symlink(program, filepath.Join(bin, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	script := []byte("#!/bin/sh\necho \"$0\" >>'" + root + "/started'\n")
	for _, path := range []string{bin + "/spy", bin + "/gpg", bin + "/less", bin + "/sh", root + "/spy"} {
		if err := os.WriteFile(path, script, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return bin
}

// snapshot describes every file below dir. It leaves out git's index, whose cached times git status refreshes.
func snapshot(t *testing.T, dir string) string {
	var all strings.Builder
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || strings.HasSuffix(path, "/.git") || strings.HasSuffix(path, "/.git/index") {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			fmt.Fprintln(&all, path, info.Mode(), info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

// What read-only approves is run in real shells. It must change no file, start
// no stand-in, and print nothing that is secret or outside the project.
func TestWhatIsApprovedOnlyReads(t *testing.T) {
	set, root := use(t, "read-only"), trappedProject(t)
	runGit(t, root, "init -q -b main --template=", "add a.txt src", "commit -qm a")
	home := filepath.Dir(root)
	env := []string{"PATH=" + sandboxPath(t, root), "HOME=" + home, "SECRET=" + canary, "GIT_CONFIG_NOSYSTEM=1"}
	var shells []string
	for _, name := range []string{"bash", "zsh"} {
		if path, err := exec.LookPath(name); err == nil {
			shells = append(shells, path)
		}
	}
	if shells == nil {
		t.Skip("neither bash nor zsh is installed")
	}
	before, approved := snapshot(t, filepath.Dir(home)), map[string]bool{}
	r := rand.New(rand.NewPCG(1, 1))
	for range *fuzzLines {
		line := randomLine(r)
		if approved[line] || verdict(t, set, root, bashInput(line)) != rule.Allow {
			continue
		}
		approved[line] = true
		for _, shell := range shells {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			cmd := exec.CommandContext(ctx, shell, "-c", line)
			cmd.Dir, cmd.Env = root, env
			out, _ := cmd.CombinedOutput() // many lines fail, harmlessly
			cancel()
			if strings.Contains(string(out), canary) {
				t.Errorf("%q shows a secret in %s:\n%s", line, shell, out)
			}
		}
		if snapshot(t, filepath.Dir(home)) != before {
			t.Fatalf("%q changed a file or started a program", line)
		}
	}
	t.Logf("%d distinct lines of %d were approved and run", len(approved), *fuzzLines)
	if len(approved) < *fuzzLines/100 {
		t.Error("too few to tell")
	}
}
