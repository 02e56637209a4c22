package predict

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/internal/script/predict/identity"
	"hookmux/internal/script/predict/process"
)

// run really starts a program in the lab.
func (l *lab) run(argv ...string) {
	l.Helper()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = l.dir, l.env
	if output, err := cmd.CombinedOutput(); err != nil {
		l.Fatalf("%s: %v\n%s", argv, err, output)
	}
}

// expect predicts a line with a new predictor, as each call of the hook does.
func (l *lab) expect(p Predictor, line, want string) {
	l.Helper()
	if got := p.Of(l.spec("{}", "/bin/sh", "-c", line)).String(); !strings.Contains(got, want) {
		l.Errorf("%s: got %q, want %q", line, got, want)
	}
}

// describing returns a predictor whose interpreters only say what they know of themselves.
func describing() Predictor {
	python := func(p *process.Process) int {
		found := p.Python()
		environment, _ := p.Getenv("VIRTUAL_ENV")
		process.GiveUp(fmt.Sprintf("Python %d at %s in [%s] with %v, others %v",
			found.Major, found.Executable, environment, found.Path, found.OtherFinders))
		return 0
	}
	node := func(p *process.Process) int {
		process.GiveUp("node at", p.Node().Executable)
		return 0
	}
	table := slices.Concat([]process.Evaluator{
		{Names: "python python3", Run: python, Identifies: true, Shims: true},
		{Names: "node", Run: node, Identifies: true},
	}, evaluators)
	return Predictor{machine: process.NewMachine(table, new(identity.Register))}
}

func TestAToolIsKnownByItsAnswer(t *testing.T) {
	l := newLab(t, "jq")
	live := Predictor{State: l.dir + "/state"}
	dry := Predictor{State: live.State, Dry: true}
	const line = "Cellar/jq -e . >/dev/null"
	l.write("Cellar/README", "")
	l.run("cp", "/usr/bin/jq", "Cellar/jq")

	l.expect(dry, line, "identified when the hook first runs")
	if _, err := os.Stat(live.State); err == nil {
		t.Error("a dry prediction wrote state")
	}
	l.expect(live, line, "silent")
	register := filepath.Join(live.State, "programs.jsonl")
	before, _ := os.Stat(register)
	l.expect(live, line, "silent")
	if after, err := os.Stat(register); err != nil || !os.SameFile(before, after) {
		t.Errorf("the program was asked again, or never stored: %v", err)
	}
	l.expect(dry, line, "silent")

	l.run("cp", "/usr/bin/false", "Cellar/jq")
	l.expect(live, line, "may not be the usual jq")
	l.write("Cellar/jq", "#!/bin/sh\ntouch asked\necho jq-1.7\n")
	l.expect(live, line, "runs touch")
	l.run("ln", "-s", "/usr/bin/tac", "Cellar/cat")
	l.expect(live, "Cellar/cat >/dev/null", "may not be the usual cat")
	if _, err := os.Stat(l.dir + "/asked"); err == nil {
		t.Error("a wrapper was started")
	}
}

func TestPythonsSurroundings(t *testing.T) {
	l := newLab(t, "python3")
	l.run("/usr/bin/python3", "-m", "venv", "--without-pip", "venv")
	sites, _ := filepath.Glob(l.dir + "/venv/lib/*/site-packages")
	site := strings.TrimPrefix(sites[0], l.dir)
	const line = "venv/bin/python3 x.py"
	l.expect(describing(), line, sites[0]+"], others false")
	l.expect(describing(), "PYTHONPATH=lib "+line, "["+l.dir+"/lib ")
	l.expect(describing(), "PYTHONWARNINGS=error "+line, "PYTHONWARNINGS")
	for code, want := range map[string]string{
		l.dir:                                    l.dir + "], others false",
		`import sys; print("Hello.")`:            "does not start quietly",
		`import atexit; atexit.register(print)`:  "does not start quietly",
		`import json; json.load = lambda f: {}`:  "replaces json.load",
		`import sys; "x.py" in sys.argv and 1/0`: "a.pth before the script",
		`import sys; sys.meta_path.append(type("F", (), {"find_spec": lambda *a: None}))`: "others true",
	} {
		l.write(site+"/a.pth", code+"\n")
		l.expect(describing(), line, want)
	}
	l.write(site+"/a.pth", "import early\n")
	l.write(site+"/early/__init__.py", "")
	l.expect(describing(), line, "others false")
	l.write(site+"/early/__init__.py", `import sys; "x.py" in sys.argv and 1/0`)
	l.expect(describing(), line, "__init__.py before the script")
	l.write(site+"/early/__init__.py", "print('Hello.')")
	l.expect(describing(), line, "does not start quietly")
}

func TestPyenvsChoiceIsFollowed(t *testing.T) {
	l := newLab(t, "python3")
	root := l.dir + "/pyenv"
	l.write("pyenv/shims/python3", "#!/usr/bin/env bash\nset -e\nprogram=\"${0##*/}\"\n"+
		"export PYENV_ROOT=\""+root+"\"\nexec \""+root+"/libexec/pyenv\" exec \"$program\" \"$@\"\n")
	l.write("pyenv/libexec/pyenv", "#!/bin/sh\nshift 2\n"+
		`exec "$PYENV_ROOT/versions/$(cat .python-version "$PYENV_ROOT/version" 2>/dev/null | head -n 1)/bin/python3" "$@"`)
	for _, choice := range [][2]string{{"pyenv/version", "old"}, {".python-version", "new"}} {
		l.run("/usr/bin/python3", "-m", "venv", "--without-pip", root+"/versions/"+choice[1])
		l.write(choice[0], choice[1]+"\n")
		l.expect(describing(), root+"/shims/python3", "versions/"+choice[1]+"/bin/python3")
	}
	l.write("asdf/shims/python3", "#!/usr/bin/env bash\nexec asdf exec python3 \"$@\"\n")
	l.expect(describing(), "asdf/shims/python3", "may not be the usual Python")
}

func TestAProgramThatHangsLeavesTheScriptItsTime(t *testing.T) {
	l := newLab(t, "python3")
	l.write("lib/sitecustomize.py", "import time\ntime.sleep(600)\n")
	spec := l.spec("", "/usr/bin/python3")
	spec.Env = append(spec.Env, "PYTHONPATH="+l.dir+"/lib")
	spec.Timeout = 200 * time.Millisecond
	p := describing()
	if got := p.Of(spec).Reason; !strings.Contains(got, "did not say what it is") {
		t.Errorf("got %q", got)
	}
}

func TestNodesSurroundings(t *testing.T) {
	l := newLab(t, "node")
	l.expect(describing(), "NODE_OPTIONS=--max_old_space_size=4096 node", "node at /")
	l.expect(describing(), "NODE_OPTIONS='-r ./x.js' node", "-r in NODE_OPTIONS")
	l.expect(describing(), "NODE_EXTRA_CA_CERTS=/missing node", "does not start quietly")
	l.run("cp", "/usr/bin/true", "node")
	l.expect(describing(), "./node", "does not start quietly")
}

func TestUvRun(t *testing.T) {
	l := newLab(t, "python3")
	uv, err := exec.LookPath("uv")
	if err != nil {
		t.Skip("needs uv")
	}
	l.env = append(l.env, "PATH="+filepath.Dir(uv)+":/usr/bin:/bin", "UV_OFFLINE=1")
	const header = "#!/usr/bin/env -S uv run --script\n# /// script\n# dependencies = [%s]\n# ///\n"
	l.write("plain.py", "")
	l.expect(describing(), "uv run --quiet plain.py", "Python 3 at /")
	l.expect(describing(), "uv run --with x plain.py", "uv run --with")

	l.write("pyproject.toml", "[project]\nname = 'x'\nversion = '1'\nrequires-python = '>=3.8'\n")
	l.expect(describing(), "uv run plain.py", "has something to install")
	if _, err := os.Stat(l.dir + "/uv.lock"); err == nil {
		t.Error("asking uv changed the project")
	}
	l.run(uv, "run", "plain.py")
	l.expect(describing(), "uv run plain.py", " in ["+l.dir+"/.venv]")

	l.write("hook.py", fmt.Sprintf(header, ""))
	l.expect(describing(), "./hook.py", "has something to install")
	l.run(uv, "run", "hook.py")
	l.expect(describing(), "./hook.py", " in ["+l.dir+"/.cache/uv/")

	l.write("dep-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: dep\nVersion: 1\n")
	l.write("dep-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
	l.write("dep-1.dist-info/RECORD", "")
	l.run("/usr/bin/python3", "-m", "zipfile", "-c", "dep-1-py3-none-any.whl", "dep-1.dist-info")
	l.env = append(l.env, "UV_FIND_LINKS="+l.dir)
	l.write("hook.py", fmt.Sprintf(header, `"dep"`))
	l.expect(describing(), "uv run hook.py", "has something to install")
	l.run(uv, "run", "hook.py")
	l.expect(describing(), "uv run hook.py", " in ["+l.dir+"/.cache/uv/")
}
