package predict

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// link makes a symbolic link, or points it elsewhere.
func (l *lab) link(name, target string) {
	l.Helper()
	l.run("mkdir", "-p", filepath.Dir(name))
	l.run("ln", "-sfn", target, name)
}

// skips requires that a line is predicted to be silent, and really is.
func (l *lab) skips(line string) Prediction {
	l.Helper()
	p := l.confirm(l.spec("{}", "/bin/sh", "-c", line), line)
	if !p.Silent {
		l.Errorf("%s: %s", line, p)
	}
	return p
}

func TestAnUpgradeByRelinkingIsNoticed(t *testing.T) {
	l := newLab(t, "jq")
	l.run("mkdir", "-p", "store/1", "store/2", "store/3")
	l.run("cp", "/usr/bin/jq", "store/1/jq")
	l.run("ln", "store/1/jq", "store/2/jq") // as a store does with equal files
	l.run("cp", "/usr/bin/false", "store/3/jq")
	l.run("touch", "-d", "@1", "store/1/jq", "store/3/jq")
	l.link("bin/jq", "../profile/jq")
	const line = "bin/jq -e . >/dev/null"

	l.link("profile", "store/1")
	before := l.skips(line)
	l.link("profile", "store/2")
	if after := l.skips(line); slices.Equal(before.Programs, after.Programs) {
		t.Error("the skip would not be confirmed again")
	}
	l.link("profile", "store/3")
	l.expect(Predictor{}, line, "may not be the usual jq")
}

func TestAWrapperIsFollowed(t *testing.T) {
	l := newLab(t, "jq", "python3")
	const start = "#! /usr/bin/bash -e\nexport MODE=${MODE-'strict'}\n"
	l.link("bin/.jq-wrapped", "/usr/bin/jq")
	l.write("bin/jq", start+`exec -a "$0" "`+l.dir+`/bin/.jq-wrapped" "$@"`)
	l.skips("bin/jq -e . >/dev/null")
	l.write("bin/jq", start+`exec -a cat /usr/bin/jq "$@"`)
	l.expect(Predictor{}, "bin/jq -e . >/dev/null", "this form of exec")

	const guard = `python3 -c 'import os; assert os.environ["MODE"] == "strict"'`
	l.write("bin/python3", start+`exec "/usr/bin/python3" "$@"`)
	l.skips("bin/" + guard)
	l.expect(Predictor{}, "MODE=lax bin/"+guard, "raises AssertionError")

	// Python finds its environment by the name that it is given.
	l.link("bin/.python3-wrapped", "/usr/bin/python3")
	l.write("bin/python3", start+`exec -a "$0" "`+l.dir+`/bin/.python3-wrapped" "$@"`)
	l.expect(Predictor{}, "bin/"+guard, "may not be the usual Python")
}

func TestALinkToAVersionManagerIsNotAsked(t *testing.T) {
	l := newLab(t, "jq")
	l.write("x.py", "")
	l.run("cp", "/usr/bin/jq", "manager") // it answers as jq does
	for _, name := range []string{"jq", "uv"} {
		l.link("shims/"+name, "../manager")
		l.expect(Predictor{}, "shims/"+name+" run x.py", "may not be the usual "+name)
	}
}

func TestVariablesThatPythonsStartUpChanges(t *testing.T) {
	l := newLab(t, "python3")
	l.run("/usr/bin/python3", "-m", "venv", "--without-pip", "venv")
	sites, _ := filepath.Glob(l.dir + "/venv/lib/*/site-packages")
	l.write(strings.TrimPrefix(sites[0], l.dir)+"/a.pth",
		`import os; os.environ.update(NEW="1", CHANGED="2"); os.environ.pop("GONE", 0)`+"\n")
	l.env = append(l.env, "CHANGED=1", "GONE=1", "KEPT=a secret\né")
	python := func(code string) string {
		return "venv/bin/python3 -c 'import os, subprocess; " + code + "'"
	}
	for _, name := range []string{"NEW", "CHANGED", "GONE"} {
		l.expect(Predictor{State: l.dir}, python(`os.getenv("`+name+`")`), "the variable "+name)
	}
	l.expect(Predictor{}, python(`subprocess.check_output(["uname"])`), "that changes CHANGED")
	l.skips(python(`assert os.getenv("KEPT") and not os.getenv("OTHER")`))
	if stored, err := os.ReadFile(l.dir + "/programs.jsonl"); err != nil ||
		strings.Contains(string(stored), "secret") {
		t.Errorf("a value was stored, or no answer: %v", err)
	}
}
